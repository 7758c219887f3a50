"""With an empty bag both racks are known, and the rest of the game can be searched."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from feudbot.engine.board import board_of
from feudbot.engine.kernel import Records
from feudbot.engine.notation import Notation
from feudbot.engine.rack import rack_codes
from feudbot.engine.solver import WORK_A_SECOND, Solution, Solver
from feudbot.engine.store import index_for
from feudbot.errors import FeudbotError
from feudbot.rules import Game, Move, Position
from feudbot.strategy.advice import Advice, Candidate, Endgame
from feudbot.strategy.budget import Budget
from feudbot.strategy.noise import short_of_certain
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

_LETTERS = sum(31 << shift for shift in range(0, 42, 6))  # a play's tiles, blank or not
_RUNNERS_UP = 0.25  # the share of the budget for the other candidates
_QUICK = 0.002  # seconds of work for each later move of a line that is not proven
_GUESSING_ERROR = 10  # points, about, in a spread that is not proven


def solve_endgame(
    position: Position, lexicon: Lexicon, seconds: float | None = 5, threads: int | None = 1
) -> Endgame:
    """The best line for both players, or the best found in `seconds`. It uses one core."""
    options = Options(seconds=seconds, threads=1 if threads is None else threads)
    if position.in_bag:
        raise FeudbotError(
            f"This is no endgame yet: {len(position.unseen)} tiles are unseen, so the bag is not "
            "empty. Ask for advice instead."
        )
    if not position.rack or not position.unseen:
        raise FeudbotError("The game is over: a player has no tiles left.")
    solver, budget = _solver(position, lexicon, options), Budget(options)
    verdict = solver.solve(*budget.limits(budget.seconds, WORK_A_SECOND))
    return _line(position, lexicon, solver, verdict)


def by_search(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    """The best move, then the best of the rest, and so on."""
    solver, budget = _solver(position, lexicon, options), Budget(options)
    plays = solver.plays()
    unwanted = _unwanted(position, plays, options.accepts)
    barred, verdicts = unwanted.copy(), list[Solution]()
    while len(verdicts) < (options.k if options.explain else 1) and not barred.all():
        solver.bar(barred)
        share = _RUNNERS_UP / options.k if verdicts else 1 - _RUNNERS_UP
        verdicts.append(solver.solve(*budget.limits(share * budget.seconds, WORK_A_SECOND)))
        found = verdicts[-1].play
        same_squares = (plays["line"] == found["line"]) & (plays["places"] == found["places"])
        barred |= same_squares & ((plays["tiles"] ^ found["tiles"]) & _LETTERS == 0)
    endgame = _line(position, lexicon, solver, verdicts[0])
    if unwanted.any():  # a better move may be among them
        endgame = replace(endgame, exact=False)
    # A runner-up had less thought, so it cannot overtake the move that beat it.
    spreads = np.minimum.accumulate([endgame.spread, *(v.spread for v in verdicts[1:])]).tolist()
    notation = Notation(position)
    found_moves = (notation.move(verdict.play) for verdict in verdicts)
    results = dict(
        zip(found_moves, zip(spreads, [v.exact for v in verdicts], strict=True), strict=True)
    )
    for move in options.include:
        if move not in results:
            results[move] = _spread_after(position, lexicon, options, move)
    best, *rest = (
        Candidate(
            move, result[0], win_chance=position.scores and chance_after(position.scores, *result)
        )
        for move, result in results.items()
    )
    return Advice("strong", (best, *sorted(rest, key=lambda c: -c.value)), endgame=endgame)


def _spread_after(
    position: Position, lexicon: Lexicon, options: Options, move: Move
) -> tuple[int, bool]:
    """A move's spread, and whether it is proven. Its words need not be in the list."""
    game = _game(replace(position, scores=None)).after(move, random.Random(0))
    if game.over:
        return game.final_scores[0] - game.final_scores[1], True
    budget = Budget(options)
    limits = budget.limits(_RUNNERS_UP * budget.seconds, WORK_A_SECOND)
    answer = _solver(game.position, lexicon, options).solve(*limits)
    return move.score - answer.spread, answer.exact


def _game(position: Position) -> Game:
    racks, scores = (position.rack, position.unseen), position.scores or (0, 0)
    return Game(position.rules, position.board, (), racks, scores, passes=position.passes)


def chance_after(scores: tuple[int, int], spread: int, exact: bool) -> float:
    """A draw counts as half a win."""
    lead = scores[0] - scores[1] + spread
    if exact:
        return 0.5 + 0.5 * float(np.sign(lead))
    return short_of_certain(0.5 + 0.5 * math.tanh(lead / _GUESSING_ERROR))


def _solver(position: Position, lexicon: Lexicon, options: Options) -> Solver:
    index = index_for(position, lexicon)
    solver = Solver(index, Budget(options).seconds * WORK_A_SECOND, options.stop)
    mine, theirs = (rack_codes(rack, position.tiles) for rack in (position.rack, position.unseen))
    solver.load(board_of(position, index), mine, theirs, position.passes)
    return solver


def _unwanted(position: Position, plays: Records, accepts: Callable[[str], bool] | None) -> Records:
    if not accepts:
        return np.zeros(len(plays), bool)
    moves = map(partial(Notation(position).move, plays), range(len(plays)))
    return np.array([not all(map(accepts, move.words)) for move in moves])


def _line(position: Position, lexicon: Lexicon, solver: Solver, first: Solution) -> Endgame:
    """Play the verdict out. The spread is always what the line itself comes to."""
    game, verdict, line = _game(position), first, []
    lead = game.scores[0] - game.scores[1]
    while True:
        line.append(Notation(game.position).move(verdict.play))
        game = game.after(line[-1], random.Random(0))
        if game.over:
            break
        solver.follow(verdict.play, game.passes)
        # The table holds most of a proof, so finding the rest of its line again is quick.
        verdict = solver.solve(math.inf if first.exact else _QUICK * WORK_A_SECOND)
    mine, theirs = game.final_scores
    words = dict.fromkeys(word for move in line for word in move.words)
    return Endgame(
        spread=mine - theirs - lead,
        exact=first.exact,
        line=tuple(line),
        opponent_rack=position.unseen,
        final_scores=position.scores and (mine, theirs),
        unsure=tuple(word for word in words if not lexicon.is_sure(word)),
    )
