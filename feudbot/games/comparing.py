"""What two shots say about each other, with no search for the moves between them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import comb, prod

from feudbot.games.move_search import holds, new_tiles
from feudbot.games.record import Scores, Shot
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, STANDARD_BONUSES, Position, Square, TileSet
from feudbot.rules.position import rack_tile

TELLING = 8  # tiles on the board: fewer may be the same in two games by chance
LONG_OPENING = 4  # tiles: another game's rack seldom holds so many of a first word
MOST_SLIPS = 2
_TILES_A_SLIP = 20  # one tile in so many may be misread without breaking a game in two
_RARE = 0.006  # as `_chance_on_a_rack` counts: it takes about four tiles that are not all common
_RARE_IF_ADVISED = 0.05


class Sight:
    """A sight is a shot that is ready to be compared with others."""

    def __init__(self, shot: Shot) -> None:
        self.shot, self.reading, self.position = shot, shot.reading, shot.position
        self.doubted = {doubt.square for doubt in shot.reading.doubts}
        self.tiles = {(row, column, tile.upper()) for row, column, tile in shot.position.placed}

    @cached_property
    def is_opening(self) -> bool:
        """Whether two plays could have laid the board, so that another game may share it."""
        row, column = self.position.rules.centre
        for axis, middle in enumerate((row, column)):
            rest = [tile for tile in self.tiles if tile[axis] != middle]
            if len({tile[0] for tile in rest}) <= 1 or len({tile[1] for tile in rest}) <= 1:
                return True
        return False

    @property
    def slips(self) -> int:
        return min(len(self.tiles) // _TILES_A_SLIP, MOST_SLIPS)

    def grows_into(self, other: "Sight", slips: int | None = None) -> bool:
        """Whether the other board may be this one, at the same time or later."""
        is_other_board = self.position.rules.size != other.position.rules.size
        if is_other_board or len(self.tiles) > len(other.tiles):
            return False
        slips = self.slips if slips is None else slips
        lost = self.tiles - other.tiles
        if len(lost) > max(slips, len(self.tiles) // 4):
            return False
        doubted = self.doubted | other.doubted
        differing = {tile[:2] for tile in lost} | _other_bonuses(self.position, other.position)
        return len(differing - doubted) <= slips

    def overlaps(self, other: "Sight") -> bool:
        return self.grows_into(other) or other.grows_into(self)

    def is_later_than(self, other: "Sight") -> bool:
        """Whether this shows turns without a play that the other, of the same board, does not."""
        mine, theirs = self.position, other.position
        if is_ended_by_passes(mine.scores, theirs):
            return False
        if is_ended_by_passes(theirs.scores, mine) or (
            self.reading.ended and not other.reading.ended
        ):
            return True
        return mine.passes > theirs.passes or (self.reading.unmarked and bool(theirs.last_move))


def continues_rack(before: Position, after: Position) -> bool:
    """Return whether each tile of the earlier rack is still held, or has reached the board."""
    played = tuple(rack_tile(tile) for _, _, tile in new_tiles(before, after))
    return holds(played + after.rack, before.rack)


def scores_grow(before: Position, after: Position) -> bool:
    return all(a <= b for a, b in zip(before.scores or (), after.scores or (), strict=False))


def is_ended_by_passes(scores: Scores | None, end: Position) -> bool:
    """Return whether these scores, less each player's own leftovers, are those in `end`."""
    if not (scores and end.scores and end.rack and end.unseen) or scores == end.scores:
        return False
    values = sorted(map(end.tiles.value, end.unseen))
    least, most = sum(values[:RACK_SIZE]), sum(values[-RACK_SIZE:])
    mine, theirs = scores[0] - end.scores[0], scores[1] - end.scores[1]
    return mine == end.tiles.total(end.rack) and least <= theirs <= most


def is_one_word(position: Position) -> bool:
    return any(len({tile[axis] for tile in position.placed}) == 1 for axis in (0, 1))


def is_opponents_opening(position: Position) -> bool:
    return is_one_word(position) and position.scores is not None and position.scores[0] == 0


def shares_random_layout(before: Position, after: Position) -> bool:
    return before.bonuses != STANDARD_BONUSES and not _other_bonuses(before, after)


def shared_tiles(before: Position, after: Position) -> Counter[str]:
    return Counter(before.rack) & Counter(after.rack)


def looks_swapped(before: Position, after: Position) -> bool:
    """Return whether two racks have more in common than those of two games are likely to."""
    return _chance_on_a_rack(shared_tiles(before, after).elements(), before.tiles) <= _RARE


def follows_advised_swap(before: Shot, after: Position) -> bool:
    """Return whether the later rack has what an advised swap kept, and hardly by chance."""
    position = before.position
    leaves = (position.rack_without(move.tiles) for move in before.advised if move.kind == "swap")
    return any(
        holds(after.rack, kept)
        and (
            _chance_on_a_rack(kept, position.tiles) <= _RARE_IF_ADVISED
            or shares_random_layout(position, after)
        )
        for kept in leaves
    )


def in_tiles(shot: Shot, tiles: TileSet) -> Shot | None:
    """Return the shot in this language, or None if it is surely or plainly in another."""
    position, reading = shot.position, shot.reading
    if position.language == tiles.language:
        return shot
    shown = {tile.upper() for _, _, tile in position.placed} | set(position.rack)
    if not reading.language_guessed or not all(tile in tiles for tile in shown - {BLANK}):
        return None
    changed = replace(position, rules=replace(position.rules, tiles=tiles))
    return shot._replace(reading=replace(reading, position=changed))


def without_guess(shot: Shot) -> Shot:
    """Return the shot with its language taken as sure."""
    doubts = tuple(doubt for doubt in shot.reading.doubts if doubt.kind != "language")
    return shot._replace(reading=replace(shot.reading, doubts=doubts, language_guessed=False))


def in_one_language(shots: Sequence[Shot]) -> list[Shot]:
    """Give a game's guessed languages that of its last sure shot, or else of its last shot."""
    sure = [shot for shot in shots if not shot.reading.language_guessed]
    tiles = (sure or shots)[-1].position.tiles
    settled = []
    for shot in shots:
        changed = in_tiles(shot, tiles)
        if changed and sure and shot.reading.language_guessed:
            changed = without_guess(changed)
        settled.append(changed or shot)
    return settled


def _chance_on_a_rack(tiles: Iterable[str], tile_set: TileSet) -> float:
    """Return how many ways a fresh rack has to give these tiles, on average."""
    wanted, bag = Counter(tiles), tile_set.bag()
    ways = prod(comb(bag[tile], count) for tile, count in wanted.items())
    return ways * comb(RACK_SIZE, wanted.total()) / max(comb(bag.total(), wanted.total()), 1)


def _other_bonuses(first: Position, second: Position) -> set[Square]:
    if first.bonuses == second.bonuses:
        return set()
    return {
        (row, column)
        for row, line in enumerate(first.bonuses)
        for column, bonus in enumerate(line)
        if bonus != second.bonuses[row][column]
        and first.board[row][column] == second.board[row][column] == EMPTY
    }
