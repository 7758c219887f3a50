"""How well my rack and the scores fit the tiles that were laid between two readings.

Screenshots may be missing, so the test is lenient: the new tiles may have come in any number of
plays, by either player, with passes and swaps between them.
"""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, product

from feudbot.games.move_search import PLAYERS, Account, MoveSearch, Play, new_tiles
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Reading
from feudbot.steps import finish

# As limits of a move search: two plays with any words, or more plays with known words.
_ONE_ROUND, _PIECEMEAL = (2, 2), (6, 0)

Rack = tuple[str, ...]


class RoundFit:
    """A round fit compares `after` with an `earlier` reading whose board it has grown from.

    A rack or scores that are not to be trusted must be left out of the positions.
    """

    def __init__(
        self, earlier: Reading, after: Position, my_turn: bool | None, words: Container[str]
    ) -> None:
        self._before, self._after, self._words = earlier.position, after, words
        self._moved_before = "me" if earlier.my_turn is False else "opponent"
        self._moves_next = "opponent" if my_turn is False else "me"

    @property
    def is_one_round(self) -> bool:
        """Two plays can have laid the new tiles. Over more of them, almost any scores fit."""
        return bool(self._rounds)

    def fits_scores(self, rack: Rack) -> bool:
        return any(self._gives_scores(account, rack) for account in self._accounts())

    def fits(self, rack: Rack) -> bool:
        """Return whether one account gives both the scores and this rack."""
        return 0 in self.rack_misfits(rack)

    def rack_misfits(self, rack: Rack) -> Iterator[int]:
        """Yield how many of my tiles are wrong, for each account that gives the scores."""
        for account in self._accounts():
            if self._gives_scores(account, rack):
                yield 0 if self._could_swap(account) else self._wrong_tiles(account, rack)

    @cached_property
    def _rounds(self) -> set[tuple[Move, ...]]:
        return self._plays(_ONE_ROUND)

    @cached_property
    def _piecemeal(self) -> set[tuple[Move, ...]]:
        return self._plays(_PIECEMEAL) - self._rounds

    def _plays(self, limit: tuple[int, int]) -> set[tuple[Move, ...]]:
        unbound = replace(self._before, rack=(), scores=None)
        search = MoveSearch(unbound, self._after, self._words, my_turn=False)
        return {tuple(play.move for play in found) for found in finish(search.accounts((limit,)))}

    def _accounts(self) -> Iterator[Account]:
        """The longer accounts are searched for only when a caller is not content with the rest."""
        yield from _by_either_player(self._rounds)
        yield from _by_either_player(self._piecemeal)

    def _gives_scores(self, account: Account, rack: Rack) -> bool:
        before, after = self._before.scores, self._after.scores
        if not before or not after:
            return True
        mine, theirs = (
            start + sum(move.score for player, move in account if player == who) - end
            for who, start, end in zip(PLAYERS, before, after, strict=True)
        )
        return mine == theirs == 0 or _are_leftovers(replace(self._after, rack=rack), mine, theirs)

    def _could_swap(self, account: Account) -> bool:
        players = [self._moved_before, *(play.player for play in account), self._moves_next]
        had_idle_turn = not account or ("opponent", "opponent") in pairwise(players)
        return had_idle_turn and self._before.in_bag >= RACK_SIZE

    def _wrong_tiles(self, account: Account, rack: Rack) -> int:
        held = Counter(self._before.rack)
        if not held or (not rack and self._after.in_bag):  # so one of the racks was not seen
            return 0
        mine = [move.tiles for player, move in account if player == "me"]
        since = Counter(sum(mine, rack))
        # My first play comes from the earlier rack, and with nothing to draw, so does the rest.
        undrawn = Counter(sum(mine[:1], ())) if self._before.in_bag else since
        return max((held - since).total(), (undrawn - held).total())


def is_rack_possible(before: Position, after: Position) -> bool:
    """Return whether my tiles can be accounted for, however many turns have gone by."""
    if not before.rack or before.in_bag >= RACK_SIZE:
        return True
    held, rack = Counter(before.rack), Counter(after.rack)
    played = Counter(rack_tile(tile) for _, _, tile in new_tiles(before, after))
    return held <= rack + played and (before.in_bag > 0 or rack <= held)


def _by_either_player(series: set[tuple[Move, ...]]) -> Iterator[Account]:
    for moves in series:
        for players in product(PLAYERS, repeat=len(moves)):
            yield tuple(map(Play, players, moves))


def _are_leftovers(position: Position, my_loss: int, their_loss: int) -> bool:
    """Return whether the end of the game would take just these points from the players."""
    mine, theirs = position.tiles.total(position.rack), position.tiles.total(position.unseen)
    if position.in_bag:  # so it ended by passes, and their rack is not known
        return my_loss == mine and 0 < their_loss <= theirs
    gone_out = (mine if position.rack else -theirs), (theirs if position.unseen else -mine)
    return (my_loss, their_loss) in (gone_out, (mine, theirs))
