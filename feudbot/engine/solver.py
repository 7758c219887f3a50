"""Driving the endgame search: deeper and deeper, within a budget."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from threading import Event

import numpy as np

from feudbot.engine.board import Boards, board_of, check_going_on
from feudbot.engine.endgame import Plies, Search, States, negamax, step
from feudbot.engine.kernel import Numbers, compile_kernels, kernel
from feudbot.engine.notation import Notation
from feudbot.engine.plays import Plays
from feudbot.engine.rack import Tiles, rack_codes, sort_rack
from feudbot.engine.store import index_for
from feudbot.engine.transpositions import INFINITY, UNKNOWN
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Game, Move, Position
from feudbot.steps import Steps
from feudbot.words import Lexicon

_WORK_A_SECOND = 700_000  # roughly
_STRETCH = 0.1  # seconds between looks at the clock, and at Ctrl-C
_CALL = 25  # the work of one call from Python
_ROOM = 1 << 16  # plays
_DEPTHS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 48)  # the last is beyond any line that is searched
_LETTERS = sum(31 << shift for shift in range(0, 42, 6))  # a play's tiles, blank or not


@dataclass(frozen=True)
class Solution:
    move: Move
    spread: int  # what the player to move gains by the end, leftovers included
    exact: bool  # proven: no move that is not barred gains more against the best answers


class Solver:
    """Searches endgames, one after the other. Work is counted in the seconds that it usually takes.

    The same calls give the same solutions, unless a deadline or `stop` cuts one short.
    """

    def __init__(self, game: Game, lexicon: Lexicon, seconds: float, stop: Event) -> None:
        """`seconds` is the work to make room for."""
        self._lexicon, self._stop, self._loaded = lexicon, stop, 0
        index = index_for(game.position, lexicon)
        self._search = Search.new(index, seconds * _WORK_A_SECOND, _ROOM)
        self._state = self._search.state[0]
        self.load(game)
        self.compile()

    @staticmethod
    def compile() -> None:
        """Call this before a clock starts, since a first run takes long."""
        compile_kernels(negamax, _load, _follow)

    def load(self, game: Game) -> None:
        """Begin another endgame."""
        if game.bag:
            raise FeudbotError(Message("engine_no_endgame"))
        position, search = game.position, self._search
        check_going_on(position, all(game.racks))
        board = board_of(position, index_for(position, self._lexicon))
        mine, theirs = (rack_codes(game.racks[game.player ^ p], position.tiles) for p in (0, 1))
        self._loaded += 1
        key = hash((self._loaded, 0.5)) % 2**63  # so that the table's old entries match nothing
        _load(search.state, search.plies, board, mine, theirs, key, position.passes_left)
        self._move_to(game, position)

    def bar(self, unwanted: Callable[[Move], bool] | None) -> bool:
        """Rule out these first moves and no others. Returns whether there are any."""
        while self._negamax(0, math.inf, math.inf) == UNKNOWN:  # which lists them
            pass
        plays, own = self._search.plays[self._own], self._own
        moves = map(partial(self._notation.move, plays), range(len(plays)))
        self._search.barred[own] = [*map(unwanted, moves)] if unwanted else False
        return bool(self._search.barred[own].any())

    def bar_best(self) -> bool:
        """Rule out the latest solution too, wherever its blanks lie. False if no move is left."""
        plays, best = self._search.plays[self._own], self._best
        same = (plays["line"] == best["line"]) & (plays["places"] == best["places"])
        self._search.barred[self._own] |= same & ((plays["tiles"] ^ best["tiles"]) & _LETTERS == 0)
        return not self._search.barred[self._own].all()

    def follow(self, move: Move) -> None:
        """Make a move that `solve` has given for this turn."""
        game, search = self.game.after(move, random.Random(0)), self._search
        play = self._found[move]
        if not game.over:
            passes_left = game.rules.pass_limit - game.passes
            _follow(search.keys, search.state, search.plies, play, passes_left)
        self._move_to(game, game.position)

    def solve(self, seconds: float, deadline: float = math.inf) -> Steps[Solution]:
        """Deepen until the best move is proven, or the work or the time is spent.

        It always finds a legal move, if need be by a guess one ply deep.
        """
        limit, solution = self._work + seconds * _WORK_A_SECOND, None
        for depth in _DEPTHS:
            # A search that gave up goes on where it stopped, since the table has what it finished.
            while (result := self._negamax(depth, limit, deadline)) == UNKNOWN:
                yield solution
            if result is None:
                break
            play = self._best.copy()
            solution = Solution(self._notation.move(play), result >> 1, bool(result & 1))
            self._found[solution.move] = play
            yield solution
            if solution.exact:
                break
        assert solution, "depth 0 never gives up"
        return solution

    def _move_to(self, game: Game, position: Position) -> None:
        self.game, self._notation, self._found = game, Notation(position), dict[Move, Plays]()
        self._search.barred[:] = False

    @property
    def _work(self) -> int:
        return int(self._state["work"])

    @property
    def _best(self) -> Plays:
        return self._search.plies["best"][self._state["root"] :][:1]

    @property
    def _own(self) -> slice:
        root = self._state["root"]
        ply = self._search.plies[root]
        return slice(ply["starts"][root & 1], ply["ends"][root & 1])

    def _negamax(self, depth: int, limit: float, deadline: float) -> int | None:
        """One stretch of search: its result, UNKNOWN if it must go on, or None if it may not."""
        if self.game.over:
            check_going_on(self.game.position, all(self.game.racks))
        seconds = min(_STRETCH, (deadline - time.monotonic()) / 2)
        if depth and (seconds <= 0 or self._work >= limit or self._stop.is_set()):
            return None
        self._state["limit"] = min(limit, self._work + max(seconds, 0.002) * _WORK_A_SECOND)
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
    states: States,
    plies: Plies,
    boards: Boards,
    mine: Tiles,
    theirs: Tiles,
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
def _follow(keys: Numbers, states: States, plies: Plies, play: Plays, passes_left: int) -> None:
    step(keys, plies, states[0].root, play[0])
    states[0].root += 1
    plies[states[0].root].passes_left = passes_left
