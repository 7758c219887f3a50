"""Driving the endgame search: iterative deepening and proofs by turns, within a budget."""

import math
import random
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Annotated

import numpy as np

from feudbot.engine.board import board_of, check_going_on
from feudbot.engine.endgame import ROOM, Search, negamax, set_root, step
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Records, compile_kernels, kernel
from feudbot.engine.notation import Notation
from feudbot.engine.plays import Plays
from feudbot.engine.rack import rack_codes
from feudbot.engine.transpositions import INFINITY, PROOF, UNKNOWN, empty_table
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Game, Move, Position
from feudbot.steps import Steps
from feudbot.threads import alongside, cores
from feudbot.words import Lexicon

WORK_A_SECOND = 700_000  # roughly
_STRETCH = 0.1  # seconds between looks at the clock, and at Ctrl-C
_LAST_MOMENT = 0.001  # seconds: too few to begin a stretch in
_LEAST_WORK = 400  # in a stretch, so that it gets further than the one before
_CALL = 25  # the work of one call from Python
_DEPTHS = (0, 4, 8, 12, 16, 22, 28, 36, 46, 58, 72, 90, 120)
_FIRST_PROOF = 12  # the depth after which it is first tried
_PROOF_SHARE = 4  # times the work of the guesses
_ALONE = 4000  # the work before other threads are worth starting
_LETTERS = sum(31 << shift for shift in range(0, 42, 6))  # a play's tiles, blank or not


@dataclass(frozen=True)
class Solution:
    move: Move
    spread: int  # what the player to move gains by the end, leftovers included
    exact: bool  # proven: no move that is not barred gains more against the best answers
    decided: bool = False  # proven: this move wins, or all that are not barred lose


class _Findings:
    """What is known of one turn. A play is given by its place in the search's list."""

    def __init__(self, lead: int | None) -> None:
        self.to_win = INFINITY if lead is None else 1 - lead
        self.to_draw = -INFINITY if lead is None else -lead
        self.least, self.most = -INFINITY, INFINITY  # proven, for the best play
        self.proven_play = self.guessed = -1  # the one that gains `least`, and the hash move
        self.guess = 0
        self.winner, self.winners_guess = -1, 0  # the best that is proven to win
        self.tried = set[int]()  # for a win

    def note(self, play: int, spread: int, proven: bool, cut: bool) -> None:
        """This play has beaten those before it. If it `cut` the search off, it may gain more."""
        if not cut or play != self.guessed:
            self.guessed, self.guess = play, spread
        if proven and spread > self.least:
            self.proven_play, self.least = play, spread
        if play == self.winner or (proven and spread >= self.to_win):
            self.winner, self.winners_guess = play, max(self.guess, self.to_win)

    def window(self) -> tuple[int, int]:
        """Return the next window to prove: who wins, then the guess, then the exact spread."""
        if self.to_win <= min(self.guess, self.most) and self.guessed not in self.tried:
            return self.to_win - 1, self.to_win
        # A loss is no easier to prove with a margin, and without one it is half the spread's proof.
        if (likely := max(self.guess, self.least)) < self.to_draw <= self.most:
            return likely, likely + 1
        if self.least <= self.guess <= self.most:
            return self.guess - 1, self.guess + 1
        return self.least, self.most

    def best(self) -> tuple[int, int]:
        """A play and its spread. A proven win is never given up for a guess."""
        play, spread = self.guessed, self.guess
        if self.winner >= 0:
            play, spread = self.winner, self.winners_guess
        spread = min(spread, self.most)
        return (self.proven_play, self.least) if self.least >= spread else (play, spread)


class Solver:
    """A solver searches an endgame. Work is counted in the seconds that it usually takes.

    On one thread the same calls give the same solutions, but for a deadline or `stop`.
    """

    def __init__(
        self, game: Game, lexicon: Lexicon, seconds: float, stop: Event, threads: int = 1
    ) -> None:
        """`seconds` is the work of each thread to make room for."""
        if game.bag:
            raise FeudbotError(Message("engine_no_endgame"))
        position, self._threads = game.position, min(threads, cores())
        check_going_on(position, all(game.racks))
        self._index, self._stop, self._pace = index_for(position, lexicon), stop, WORK_A_SECOND
        racks = [rack_codes(game.racks[game.player ^ p], position.tiles) for p in (0, 1)]
        self._start = board_of(position, self._index), np.array(racks), position.passes_left
        self._table = empty_table(seconds * WORK_A_SECOND * self._threads)
        self._search, self._helpers = self._new_search(), list[Search]()
        self._state = self._search.state[0]
        self._move_to(game, position)
        self.compile()

    @staticmethod
    def compile() -> None:
        """Call this before a clock starts, since a first run takes long."""
        compile_kernels(negamax, _load, _follow)

    def bar(self, unwanted: Callable[[Move], bool] | None) -> bool:
        """Rule out these first moves and no others. Return whether there are any."""
        self._search.barred[:] = False
        if not unwanted:
            return False
        while self._stretch(0, -INFINITY, INFINITY, 0) == UNKNOWN:  # which lists them
            pass
        plays, own = self._search.plays[self._own], self._own
        moves = map(partial(self._notation.move, plays), range(len(plays)))
        self._search.barred[own] = [*map(unwanted, moves)]
        return bool(self._search.barred[own].any())

    def bar_best(self) -> bool:
        """Rule out the latest solution too, wherever its blanks lie. False if no move is left."""
        plays, best = self._search.plays[self._own], self._best
        same = (plays["line"] == best["line"]) & (plays["places"] == best["places"])
        self._search.barred[self._own] |= same & ((plays["tiles"] ^ best["tiles"]) & _LETTERS == 0)
        return not self._search.barred[self._own].all()

    def follow(self, move: Move) -> None:
        """Make a move that `solve` has given for this turn."""
        game = self.game.after(move, random.Random(0))
        if not game.over:
            _follow(self._search, self._found[move], game.rules.pass_limit - game.passes)
        self._threads = 1  # the others stay at the first turn
        self._move_to(game, game.position)

    def solve(
        self,
        seconds: float,
        deadline: float = math.inf,
        lead: int | None = None,
        won: bool = False,
    ) -> Steps[Solution]:
        """Search until the best move is proven, or the work or the time is spent.

        It always finds a legal move, if need be by a guess. With the mover's `lead` in the game, it
        first proves who wins. If an earlier turn has proven that it is `won`, a move that wins
        is found whatever that costs: the table holds most of the proof.
        """
        if self.game.over:
            check_going_on(self.game.position, all(self.game.racks))
        found = _Findings(lead)
        if won:
            yield from self._search_root(
                found, PROOF, found.to_draw, found.to_win, math.inf, math.inf
            )
        start, guessing = self._work, 0
        limit = start + seconds * WORK_A_SECOND
        for depth in _DEPTHS:
            before = self._work
            if not (
                yield from self._search_root(found, depth, -INFINITY, INFINITY, limit, deadline)
            ):
                break
            guessing += self._work - before
            yield self._solution(found)
            pause = start + (1 + _PROOF_SHARE) * guessing if depth < _DEPTHS[-1] else limit
            while depth >= _FIRST_PROOF and found.least < found.most:
                play, (alpha, beta) = found.guessed, found.window()
                if not (
                    yield from self._search_root(
                        found, PROOF, alpha, beta, min(pause, limit), deadline
                    )
                ):
                    break
                if beta == found.to_win:
                    found.tried |= {play, found.guessed}
            if found.least == found.most:
                yield from self._prefer_play_to_pass(found, limit, deadline)
                break
        return self._solution(found)

    def _prefer_play_to_pass(
        self, found: _Findings, limit: float, deadline: float
    ) -> Generator[None, None, None]:
        """Replace a best pass by an equally good play, since a pass often only delays that."""
        if self._search.plays[found.proven_play]["places"]:
            return
        passing, plays = found.proven_play, _Findings(None)
        self._search.barred[passing] = True
        yield from self._search_root(plays, PROOF, found.least - 1, found.least, limit, deadline)
        self._search.barred[passing] = False
        if plays.least == found.least:
            found.proven_play = plays.proven_play

    def _search_root(
        self, found: _Findings, depth: int, alpha: int, beta: int, limit: float, deadline: float
    ) -> Generator[None, None, bool]:
        """Search the root once, in short stretches. Return False if it had to stop short."""
        # A search that gave up goes on where it stopped, since the table has what it finished.
        while True:
            began = time.monotonic()
            left, work = deadline - began, self._work
            if depth and (left <= _LAST_MOMENT or work >= limit or self._stop.is_set()):
                return False
            seconds = min(_STRETCH, left / 2)
            self._state["hash_move"], self._state["best"] = found.guessed, -1
            result = self._stretch(depth, alpha, beta, min(limit - work, seconds * self._pace))
            if deadline < math.inf and (took := time.monotonic() - began) > 0.005:
                self._pace = int(min(WORK_A_SECOND, (self._work - work) / took))  # a slow machine
            if self._state["best"] >= 0:
                spread, proven = divmod(int(self._state["gained"]), 2)
                found.note(int(self._state["best"]), spread, bool(proven), spread >= beta)
            if result != UNKNOWN:
                if result & 1 and result >> 1 < beta:
                    found.most = min(found.most, result >> 1)
                return True
            yield None

    def _stretch(self, depth: int, alpha: int, beta: int, work: float) -> int:
        def run(search: Search) -> int:
            state = search.state[0]
            state["limit"] = state["work"] + int(max(work, _LEAST_WORK))
            return negamax(search, int(state["root"]), depth, alpha, beta)

        def halt() -> None:
            for helper in helpers:
                helper.state["halted"] = True

        helpers = self._ready_helpers() if depth and self._work > _ALONE else []
        with alongside([partial(run, helper) for helper in helpers], halt):
            result = run(self._search)
        self._state["work"] += _CALL
        self._search, *self._helpers = (s.with_room() for s in (self._search, *self._helpers))
        return result

    def _ready_helpers(self) -> list[Search]:
        """Return the other threads' searches, which help only by filling the shared table."""
        while len(self._helpers) < self._threads - 1:
            self._helpers.append(self._new_search()._replace(searching=self._search.searching))
        helpers, own = self._helpers[: self._threads - 1], self._own
        for helper in helpers:
            helper.state["halted"], helper.state["hash_move"] = False, self._state["hash_move"]
            if own.stop <= len(helper.barred):
                helper.barred[own] = self._search.barred[own]
        return helpers

    def _new_search(self) -> Search:
        search, (board, racks, passes_left) = (
            Search.new(self._index, self._table, ROOM),
            self._start,
        )
        search.plies["board"][:1] = board
        _load(search, racks, passes_left)
        return search

    def _solution(self, found: _Findings) -> Solution:
        at, spread = found.best()
        self._best = self._search.plays[at : at + 1].copy()
        move = self._notation.move(self._best)
        self._found[move] = self._best
        decided = found.least >= found.to_win or found.most < found.to_draw
        return Solution(move, spread, found.least == found.most, decided)

    def _move_to(self, game: Game, position: Position) -> None:
        self.game, self._notation, self._found = game, Notation(position), dict[Move, Plays]()
        self._search.barred[:] = False

    @property
    def _work(self) -> int:
        return int(self._state["work"])

    @property
    def _own(self) -> slice:
        root = self._state["root"]
        ply = self._search.plies[root]
        return slice(ply["starts"][root & 1], ply["ends"][root & 1])


@kernel
def _load(search: Search, racks: Annotated[Records, np.int8, 2], passes_left: int) -> None:
    set_root(search, racks, passes_left)


@kernel
def _follow(search: Search, play: Plays, passes_left: int) -> None:
    state = search.state[0]
    step(search.keys, search.plies, state.root, play[0])
    state.root += 1
    search.plies[state.root].passes_left = passes_left
