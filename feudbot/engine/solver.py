"""Driving the endgame search: deeper and deeper, within a budget."""

import math
import time
from dataclasses import dataclass
from threading import Event

import numpy as np

from feudbot.engine.endgame import MOST_PLIES, Search, negamax, step
from feudbot.engine.kernel import Numbers, Records, kernel
from feudbot.engine.rack import sort_rack
from feudbot.engine.transpositions import INFINITY, UNKNOWN
from feudbot.rules.game import LAST_PASS
from feudbot.steps import Steps

WORK_A_SECOND = 700_000  # roughly
_STRETCH = 0.1  # seconds between looks at the clock, and at Ctrl-C
_CALL = 25  # the work of one call from Python
_ROOM = 1 << 16  # plays
_DEPTHS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, MOST_PLIES)


@dataclass(frozen=True)
class Solution:
    play: Records  # of one element
    spread: int
    exact: bool


class Solver:
    """Searches the endgames of one word list, one after the other."""

    def __init__(self, index: Numbers, work: float, stop: Event) -> None:
        self._stop = stop
        self._search = Search.new(index, work, _ROOM)
        self._state = self._search.state[0]
        self._loaded = 0

    @property
    def work(self) -> int:
        return int(self._state["work"])

    def load(self, board: Records, mine: Records, theirs: Records, passes: int) -> None:
        """Begin a new endgame. The racks are tile codes."""
        self._loaded += 1
        self._search.barred[:] = False
        key = hash((self._loaded, 0.5)) % 2**63  # so that the table's old entries match nothing
        search = self._search
        _load(search.state, search.plies, board, mine, theirs, key, LAST_PASS - passes)

    def plays(self) -> Records:
        """The mover's plays and, last, the pass."""
        while self._negamax(0, math.inf, math.inf) == UNKNOWN:
            pass
        return self._search.plays[self._own].copy()

    def bar(self, barred: Records) -> None:
        """Rule out those of `plays` that a mask marks."""
        self._search.barred[self._own] = barred

    def follow(self, play: Records, passes: int) -> None:
        """Make a play that does not end the game. `passes` is the count after it."""
        self._search.barred[:] = False
        search = self._search
        _follow(search.keys, search.state, search.plies, play, LAST_PASS - passes)

    def solve(self, work: float, deadline: float = math.inf) -> Steps[Solution]:
        """The best play so far, until it is proven or the work or the time is spent."""
        limit, verdict = self.work + work, None
        for depth in _DEPTHS:
            # A search that gave up goes on where it stopped, since the table has what it finished.
            while (result := self._negamax(depth, limit, deadline)) == UNKNOWN:
                yield verdict
            if result is None:
                break
            root = self._state["root"]
            best = self._search.plies["best"][root : root + 1].copy()
            verdict = Solution(best, result >> 1, bool(result & 1))
            yield verdict
            if verdict.exact:
                break
        assert verdict, "depth 0 never gives up"
        return verdict

    @property
    def _own(self) -> slice:
        root = self._state["root"]
        ply = self._search.plies[root]
        return slice(ply["starts"][root & 1], ply["ends"][root & 1])

    def _negamax(self, depth: int, limit: float, deadline: float) -> int | None:
        """One stretch of search: its result, UNKNOWN if it must go on, or None if it may not."""
        seconds = min(_STRETCH, (deadline - time.monotonic()) / 2)
        if depth and (seconds <= 0 or self.work >= limit or self._stop.is_set()):
            return None
        self._state["limit"] = min(limit, self.work + max(seconds, 0.002) * WORK_A_SECOND)
        result = negamax(self._search, self._state["root"], depth, -INFINITY, INFINITY)
        self._state["work"] += _CALL
        if self._state["full"]:
            self._make_room()
            return UNKNOWN
        return result

    def _make_room(self) -> None:
        old, self._state["full"] = self._search, False
        plays, order, barred = (
            np.concatenate([stack, np.zeros_like(stack)])
            for stack in (old.plays, old.order, old.barred)
        )
        self._search = old._replace(plays=plays, order=order, barred=barred)


@kernel
def _load(
    states: Records,
    plies: Records,
    boards: Records,
    mine: Records,
    theirs: Records,
    key: int,
    passes_left: int,
) -> None:
    state, root = states[0], plies[0]
    state.root, root.board, root.key, root.passes_left = 0, boards[0], key, passes_left
    for line in range(32):
        root.board.changed[line] = -1
    for player in range(2):
        sort_rack(state.racks[player], root.board, theirs if player else mine)
        root.tallies[player] = state.racks[player].tally


@kernel
def _follow(
    keys: Numbers, states: Records, plies: Records, play: Records, passes_left: int
) -> None:
    step(keys, plies, states[0].root, play[0])
    states[0].root += 1
    plies[states[0].root].passes_left = passes_left
