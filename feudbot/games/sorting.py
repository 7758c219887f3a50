"""Sorting screenshots into games, and each game into order, by what they show."""

from collections import Counter
from collections.abc import Callable, Container, Generator, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from feudbot.games.move_search import MORE_ROUNDS, ONE_ROUND, Limits, MoveSearch, holds, new_tiles
from feudbot.games.record import Shot
from feudbot.rules import BLANK, EMPTY, Position
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, mapped

Words = Callable[[str], Container[str]]  # a language's word list

TELLING = 8  # tiles on the board: fewer may be the same in two games by chance
_TILES_A_SLIP = 20  # one tile in so many may be misread without breaking a game in two
_MOST_SLIPS = 2


class _Node:
    """A shot with its neighbours in its game."""

    def __init__(self, shot: Shot) -> None:
        self.shot, self.position = shot, shot.position
        self.doubted = {doubt.square for doubt in shot.reading.doubts}
        self.tiles = {(row, column, tile.upper()) for row, column, tile in shot.position.placed}
        self.earlier: _Node | None = None
        self.later: _Node | None = None

    def is_free_for(self, later: "_Node") -> bool:
        return self.later is None and later.earlier is None

    def link(self, later: "_Node") -> None:
        self.later, later.earlier = later, self

    def onwards(self) -> Iterator["_Node"]:
        node: _Node | None = self
        while node:
            yield node
            node = node.later

    def grows_into(self, other: "_Node") -> bool:
        """Whether the other board may be this one, at the same time or later."""
        is_other_board = self.position.rules.size != other.position.rules.size
        if is_other_board or len(self.tiles) > len(other.tiles):
            return False
        slips = min(len(self.tiles) // _TILES_A_SLIP, _MOST_SLIPS)
        lost = self.tiles - other.tiles
        if len(lost) > max(slips, len(self.tiles) // 4):
            return False
        doubted = self.doubted | other.doubted
        differing = {tile[:2] for tile in lost} | _other_bonuses(self.position, other.position)
        return len(differing - doubted) <= slips


def without_duplicates(shots: Sequence[Shot]) -> tuple[list[Shot], list[tuple[str, str]]]:
    """Return the clearest shot of each position, and each other's name with its twin's."""
    clearest: dict[object, Shot] = {}
    duplicates = []
    for shot in sorted(_with_languages_settled(shots), key=_unclearness):
        position = shot.position
        key = position.language, position.board, _open_bonuses(position), *sorted(position.rack)
        if clearest.setdefault(key, shot) is not shot:
            duplicates.append((shot.name, clearest[key].name))
    return list(clearest.values()), sorted(duplicates)


def sorting_steps(
    shots: Sequence[Shot], words: Words, *, quick: bool = False
) -> Steps[list[list[Shot]]]:
    """Sort shots into games, those with most shots first. Their given order does not matter.

    `quick` lets a telling board link across several rounds without searching for the moves.
    """
    nodes = [_Node(shot) for shot in sorted(shots, key=lambda shot: str(shot.position))]
    pairs = [
        (a, b)
        for a, b in permutations(nodes, 2)
        if a.position.language == b.position.language and a.grows_into(b)
    ]
    pairs.sort(key=lambda pair: len(pair[1].tiles) - len(pair[0].tiles))
    growing = [(a, b) for a, b in pairs if len(a.tiles) < len(b.tiles)]
    # The best evidence goes first, which is what keeps apart games that begin alike.
    yield from _link(growing, words, ONE_ROUND[:1])
    yield from _link(growing, words, ONE_ROUND[1:2])
    twins = [(a, b) for a, b in pairs if 0 < len(a.tiles) == len(b.tiles)]
    rivals = Counter(a for a, _ in twins)
    for a, b in twins:
        if rivals[a] == 1:  # three racks on one board are not all from one game
            _link_after_swap(a, b)
    searched = [(a, b) for a, b in growing if not quick or len(a.tiles) < TELLING]
    yield from _link(searched, words, MORE_ROUNDS)
    for a, b in growing:
        if a.is_free_for(b) and (len(a.tiles) >= TELLING or _is_likely(a, b)):
            a.link(b)
    games = [[p.shot for p in node.onwards()] for node in nodes if node.earlier is None]
    return sorted(games, key=lambda game: (-len(game), game[0].name))


def games_with_twins(shots: Sequence[Shot], words: Words) -> Steps[list[list[Shot]]]:
    """Sort quickly and keep every shot. A duplicate comes after the one that it repeats."""
    clearest, duplicates = without_duplicates(shots)
    by_name = {shot.name: shot for shot in shots}

    def with_twins(shot: Shot) -> list[Shot]:
        return [shot, *(by_name[name] for name, twin in duplicates if twin == shot.name)]

    return mapped(
        sorting_steps(clearest, words, quick=True),
        lambda games: [[each for shot in game for each in with_twins(shot)] for game in games],
    )


def are_of_one_game(first: Position, second: Position) -> bool:
    """Judge by the two positions alone, with no search for the moves between them."""
    if first.language != second.language:
        return False
    nodes = (_Node(Shot("", Reading(position))) for position in (first, second))
    a, b = sorted(nodes, key=lambda node: len(node.tiles))
    return a.grows_into(b) and (len(a.tiles) >= TELLING or _is_likely(a, b))


def _link(pairs: list[tuple[_Node, _Node]], words: Words, limits: Limits) -> Iterator[None]:
    for a, b in pairs:
        if a.is_free_for(b) and (yield from _is_explained(words, limits, a, b)):
            a.link(b)


def _is_explained(words: Words, limits: Limits, a: _Node, b: _Node) -> Generator[None, None, bool]:
    # An empty board fits any game, so its rack must be seen to carry on.
    if not a.tiles and not _continues_rack(a.position, b.position):
        return False
    accounts = yield from MoveSearch(a.position, b.position, words(a.position.language)).accounts(
        limits
    )
    if len(a.tiles) >= TELLING or _continues_rack(a.position, b.position):
        return bool(accounts)
    return bool(accounts and a.position.scores and b.position.scores)


def _is_likely(a: _Node, b: _Node) -> bool:
    """Judge a board of a word or two by its rack and scores, when the moves cannot be found."""
    scores = zip(a.position.scores or (), b.position.scores or (), strict=False)
    return (
        bool(a.tiles) and _continues_rack(a.position, b.position) and all(x <= y for x, y in scores)
    )


def _link_after_swap(a: _Node, b: _Node) -> None:
    """Order two racks on one board. The one from which the game goes on is the later."""
    if a.later is not None or b in _backwards(a):
        return
    if b.earlier is None:
        a.link(b)
    elif a.earlier is None and b.later is not None and len(a.tiles) >= TELLING:
        b.earlier.link(a)
        a.link(b)


def _backwards(node: _Node | None) -> Iterator[_Node]:
    while node:
        yield node
        node = node.earlier


def _continues_rack(before: Position, after: Position) -> bool:
    played = tuple(rack_tile(tile) for _, _, tile in new_tiles(before, after))
    return holds(played + after.rack, before.rack)


def _open_bonuses(position: Position) -> str:
    """Return the bonuses on empty squares, since a screenshot hides those under tiles."""
    rows = zip(position.board, position.bonuses, strict=True)
    return "".join(b for row in rows for tile, b in zip(*row, strict=True) if tile == EMPTY)


def _other_bonuses(first: Position, second: Position) -> set[tuple[int, int]]:
    if first.bonuses == second.bonuses:
        return set()
    return {
        (row, column)
        for row, line in enumerate(first.bonuses)
        for column, bonus in enumerate(line)
        if bonus != second.bonuses[row][column]
        and first.board[row][column] == second.board[row][column] == EMPTY
    }


def _unclearness(shot: Shot) -> tuple[int, bool, bool, str]:
    return (
        len(shot.reading.doubts),
        not shot.position.scores,
        not shot.position.last_move,
        shot.name,
    )


def _with_languages_settled(shots: Sequence[Shot]) -> Iterator[Shot]:
    """Give an early board that fits several languages that of the rest of its game."""
    settled = [_Node(shot) for shot in shots if not shot.reading.language_guessed]
    for shot in shots:
        yield _in_language_of_game(_Node(shot), settled) if shot.reading.language_guessed else shot


def _in_language_of_game(node: _Node, settled: list[_Node]) -> Shot:
    position = node.position
    shown = ({rack_tile(tile) for _, _, tile in position.placed} | set(position.rack)) - {BLANK}
    letters = shown | {tile for _, _, tile in node.tiles}
    votes = Counter(
        other.position.tiles
        for other in settled
        if (node.grows_into(other) and _continues_rack(position, other.position))
        or (min(len(node.tiles), len(other.tiles)) >= TELLING and _overlap(node, other))
    )
    for tiles, _ in votes.most_common():
        if all(letter in tiles for letter in letters):
            corrected = replace(position, rules=replace(position.rules, tiles=tiles))
            doubts = tuple(d for d in node.shot.reading.doubts if d.kind != "language")
            reading = replace(node.shot.reading, position=corrected, doubts=doubts)
            return node.shot._replace(reading=reading)
    return node.shot


def _overlap(a: _Node, b: _Node) -> bool:
    return a.grows_into(b) or b.grows_into(a)
