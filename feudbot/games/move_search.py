"""Which plays lead from one position to a later one, and whose they were.

An account is a series of legal plays that lays just the new tiles, and agrees with the scores,
the highlighted tiles and my racks. Of those, the shortest and least odd are believed.
"""

from collections import Counter
from collections.abc import Container, Generator, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from feudbot.errors import IllegalMoveError
from feudbot.games.record import Player
from feudbot.rules import EMPTY, RACK_SIZE, Move, Placement, Position, Square, judge, words_on
from feudbot.rules.board import neighbours
from feudbot.rules.position import rack_tile

Tiles = frozenset[Placement]
PLAYERS: tuple[Player, Player] = ("me", "opponent")  # in the order of a position's scores

# The most plays and the most oddities to try, in the order of likelihood. An oddity is a turn
# without a play, a word that is neither in the list nor still on the board, or a broken rack.
# Over more rounds the sums of two accounts agree more often, so odd ones count as rivals.
Limits = tuple[tuple[int, int], ...]
ONE_ROUND: Limits = ((2, 0), (2, 1), (2, 2))
MORE_ROUNDS: Limits = ((4, 2), (6, 2))
_SKIPS_ME: tuple[Player, Player] = ("opponent", "opponent")
_MOST_STEPS = 40_000  # in a search; what takes more has many accounts anyway
_STEPS_A_PAUSE = 1_000


class Play(NamedTuple):
    player: Player
    move: Move


Account = tuple[Play, ...]


class _TooManyError(Exception):
    """The search gave up, so what it has found may not be all."""


def new_tiles(before: Position, after: Position) -> Tiles:
    return frozenset(p for p in after.placed if before.board[p[0]][p[1]] == EMPTY)


def highlighted(before: Position, after: Position) -> Tiles:
    """Return the tiles of the last play, if they are marked and came after `before`."""
    marked = frozenset(p for p in new_tiles(before, after) if p[:2] in after.last_move)
    return marked if len(marked) == len(after.last_move) else frozenset()


def laid(position: Position, tiles: Tiles) -> Move | None:
    """Return the play of these tiles, from any rack and with any words, or None if illegal."""
    if len(tiles) > RACK_SIZE:
        return None
    try:
        return judge(replace(position, rack=tuple(rack_tile(p[2]) for p in tiles)), tiles)
    except IllegalMoveError:
        return None


def holds(rack: tuple[str, ...], tiles: tuple[str, ...]) -> bool:
    return Counter(tiles) <= Counter(rack)


def is_rack_continued(before: Position, account: Account, after: Position) -> bool:
    """Return whether the earlier rack has my first play, and the rest is played or still held."""
    mine = [play.move.tiles for play in account if play.player == "me"]
    if not before.rack or (not after.rack and after.in_bag):  # so it was not seen
        return True
    since = sum(mine, after.rack)
    if not before.in_bag and len(since) > len(before.rack):  # there was nothing to draw
        return False
    return holds(before.rack, sum(mine[:1], ())) and holds(since, before.rack)


def next_plays(before: Position, after: Position) -> list[Move]:
    """Return the plays of the new tiles that could have come first."""
    new = new_tiles(before, after)
    return [move for move, _ in _next_plays(before, new, highlighted(before, after), new)]


class MoveSearch:
    """A move search finds the accounts that lead from `before` to `after`.

    `my_turn` says that nothing speaks against its being my turn in `before`.
    """

    def __init__(
        self, before: Position, after: Position, words: Container[str], my_turn: bool = True
    ) -> None:
        self.before, self.after, self.my_turn = before, after, my_turn
        self.new = new_tiles(before, after)
        on_board = {word for word, _ in words_on(after)}
        self._is_known = cache(lambda word: word in on_board or word in words)
        # A cached method would be a cycle, which would keep the word list alive.
        self._plays = cache(partial(_next_plays, before, self.new, highlighted(before, after)))
        self._fewest = cache(_fewest_plays)
        self._steps = 0

    def accounts(self, limits: Limits) -> Generator[None, None, list[Account]]:
        """Return all the accounts within the first of these limits that has any."""
        gains = None
        if self.before.scores and self.after.scores:
            gains = tuple(b - a for a, b in zip(self.before.scores, self.after.scores, strict=True))
        try:
            for plays, oddities in limits:
                found: list[Account] = []
                yield from self._search(found, (), self.new, gains, plays, oddities)
                found = _in_likeliest_order(found)
                # Where several fit, the scores are a weak check, and a longer one may be true.
                if len(found) == 1 or (found and (plays, oddities) != MORE_ROUNDS[0]):
                    return found
        except _TooManyError:
            pass
        return []

    def _search(
        self,
        found: list[Account],
        so_far: Account,
        left: Tiles,
        gains: tuple[int, ...] | None,
        plays: int,
        spare: int,
    ) -> Iterator[None]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _TooManyError
        if self._steps % _STEPS_A_PAUSE == 1:
            yield None
        if spare < 0 or (gains and min(gains) < 0) or self._fewest(left) > plays:
            return
        if not left:
            if not (gains and any(gains)) and self._fits_racks(so_far, spare):
                found.append(so_far)
            return
        for move, rest in self._plays(left):
            if self._fewest(rest) >= plays:
                continue
            is_unheard_of = not all(map(self._is_known, move.words))
            for player in PLAYERS:
                if not so_far and player == "me" and not self._could_lay(move):
                    continue
                is_twice = bool(so_far) and so_far[-1].player == player
                scored = [move.score if other == player else 0 for other in PLAYERS]
                yield from self._search(
                    found,
                    (*so_far, Play(player, move)),
                    rest,
                    gains and (gains[0] - scored[0], gains[1] - scored[1]),
                    plays - 1,
                    spare - is_unheard_of - is_twice,
                )

    def _could_lay(self, move: Move) -> bool:
        return not self.before.rack or holds(self.before.rack, move.tiles)

    def _fits_racks(self, account: Account, spare: int) -> bool:
        """Check my racks. One that does not carry on needs a turn in which I could swap."""
        players = [play.player for play in account]
        starts_late = players[:1] != ["me"]
        is_odd_start = starts_late and "me" in players and self.my_turn
        if is_rack_continued(self.before, account, self.after):
            return spare >= is_odd_start
        if self.before.in_bag < RACK_SIZE:
            return False
        if _SKIPS_ME in pairwise(players):
            return spare >= is_odd_start
        # A swap between two plays that follow each other takes the opponent's pass as well.
        return spare >= (1 + is_odd_start if starts_late else 2)


def _next_plays(before: Position, new: Tiles, last: Tiles, left: Tiles) -> list[tuple[Move, Tiles]]:
    """Each play that may come next, with the tiles that are then still to come."""
    position = replace(before, board=before.board_with(new - left))
    choices = {left} if left == last else set(_stretches(position, left - last))
    plays = ((laid(position, tiles), left - tiles) for tiles in sorted(choices, key=sorted))
    return [(move, rest) for move, rest in plays if move]


def _in_likeliest_order(accounts: list[Account]) -> list[Account]:
    """Of accounts with the same plays, keep those whose order needs the fewest passes."""
    fewest: dict[frozenset[Play], int] = {}
    for account in sorted(accounts, key=_passes):
        fewest.setdefault(frozenset(account), _passes(account))
    return [account for account in accounts if _passes(account) == fewest[frozenset(account)]]


def _passes(account: Account) -> int:
    """Count the turns without a play, supposing that it runs from my turn to my turn."""
    players = ["opponent", *(play.player for play in account), "me"]
    return sum(first == second for first, second in pairwise(players))


def _stretches(position: Position, tiles: Tiles) -> Iterator[Tiles]:
    """The sets of these tiles that lie unbroken in a line, and touch what is on the board."""
    on_board = {p[:2] for p in position.placed}
    at = {p[:2]: p for p in tiles}
    anchors = {square for square in at if on_board & neighbours(square)} or {position.rules.centre}
    for start in at:
        for down, across in ((0, 1), (1, 0)):
            square, stretch = start, list[Square]()
            while (square in at or square in on_board) and len(stretch) < RACK_SIZE:
                if square in at:
                    stretch.append(square)
                    if not anchors.isdisjoint(stretch):
                        yield frozenset(at[s] for s in stretch)
                square = square[0] + down, square[1] + across


def _fewest_plays(tiles: Tiles) -> int:
    """A lower bound: tiles that share neither row nor column need a play each."""
    rows, columns = set(), set()
    for row, column, _ in sorted(tiles):
        if row not in rows and column not in columns:
            rows.add(row)
            columns.add(column)
    return max(len(rows), -(-len(tiles) // RACK_SIZE))
