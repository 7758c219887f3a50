"""With an empty bag both racks are known, and the rest of the game can be searched."""

import math
import random
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from threading import Event

import numpy as np

from feudbot.engine.board import board_of
from feudbot.engine.kernel import Records
from feudbot.engine.notation import Notation
from feudbot.engine.rack import rack_codes
from feudbot.engine.solver import WORK_A_SECOND, Solution, Solver
from feudbot.engine.store import index_for
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Game, Move, Position
from feudbot.steps import Steps, finish, unshown
from feudbot.strategy.advice import Advice, Candidate, Endgame
from feudbot.strategy.budget import Budget
from feudbot.strategy.drafts import Drafts, drafting, paced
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
    Options(seconds=seconds, threads=threads)
    return finish(endgame_steps(position, lexicon, seconds))


def endgame_steps(
    position: Position, lexicon: Lexicon, seconds: float | None, *, stop: Event | None = None
) -> Steps[Endgame]:
    """`solve_endgame`, step by step. Until the end, a line has only its first move."""
    options = Options(seconds=seconds, stop=stop or Event())
    if position.in_bag:
        raise FeudbotError(Message("no_endgame_yet", unseen=len(position.unseen)))
    if not position.rack or not position.unseen:
        raise FeudbotError(Message("over_by_going_out"))
    return (yield from paced(_solve(position, lexicon, options)))


def _solve(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Endgame]:
    solver, budget = _solver(position, lexicon, options), Budget(options)
    search = solver.solve(*budget.limits(budget.seconds, WORK_A_SECOND))
    verdict = yield from drafting(search, partial(_first_move, position, lexicon))
    return (yield from _line(position, lexicon, solver, verdict))


def by_search(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    """The best move, then the best of the rest, and so on."""

    def draft(earlier: tuple[Solution, ...], latest: Solution) -> Advice:
        found = [*earlier, latest]
        candidates = _candidates(position, found, found[0].spread)
        return Advice("strong", tuple(candidates))

    solver, budget = _solver(position, lexicon, options), Budget(options)
    plays = solver.plays()
    unwanted = _unwanted(position, plays, options.accepts)
    barred, verdicts = unwanted.copy(), list[Solution]()
    while len(verdicts) < (options.k if options.explain else 1) and not barred.all():
        solver.bar(barred)
        share = _RUNNERS_UP / options.k if verdicts else 1 - _RUNNERS_UP
        search = solver.solve(*budget.limits(share * budget.seconds, WORK_A_SECOND))
        verdicts.append((yield from drafting(search, partial(draft, tuple(verdicts)))))
        found = verdicts[-1].play
        same_squares = (plays["line"] == found["line"]) & (plays["places"] == found["places"])
        barred |= same_squares & ((plays["tiles"] ^ found["tiles"]) & _LETTERS == 0)
    endgame = yield from _line(position, lexicon, solver, verdicts[0])
    if unwanted.any():  # a better move may be among them
        endgame = replace(endgame, exact=False)
    best, *rest = _candidates(position, verdicts, endgame.spread)
    for move in options.include:
        if all(move != candidate.move for candidate in (best, *rest)):
            spread, exact = yield from _spread_after(position, lexicon, options, move)
            chance = position.scores and chance_after(position.scores, spread, exact)
            rest.append(Candidate(move, spread, win_chance=chance))
    return Advice("strong", (best, *sorted(rest, key=lambda c: -c.value)), endgame=endgame)


def _candidates(position: Position, verdicts: list[Solution], spread: int) -> list[Candidate]:
    """The first is worth `spread`. The rest had less thought, so none overtakes one before it."""
    notation, candidates = Notation(position), list[Candidate]()
    for verdict in verdicts:
        spread, chance = min(spread, verdict.spread) if candidates else spread, None
        if scores := position.scores:
            # A proof of another spread is a proof only if that ends the game the same way.
            same = chance_after(scores, spread, True) == chance_after(scores, verdict.spread, True)
            chance = chance_after(scores, spread, verdict.exact and same)
        candidates.append(Candidate(notation.move(verdict.play), spread, win_chance=chance))
    return candidates


def _spread_after(
    position: Position, lexicon: Lexicon, options: Options, move: Move
) -> Generator[None, None, tuple[int, bool]]:
    """A move's spread, and whether it is proven. Its words need not be in the list."""
    game = _game(replace(position, scores=None)).after(move, random.Random(0))
    if game.over:
        return game.final_scores[0] - game.final_scores[1], True
    budget = Budget(options)
    limits = budget.limits(_RUNNERS_UP * budget.seconds, WORK_A_SECOND)
    answer = yield from unshown(_solver(game.position, lexicon, options).solve(*limits))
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


def _first_move(position: Position, lexicon: Lexicon, verdict: Solution) -> Endgame:
    move = Notation(position).move(verdict.play)
    unsure = tuple(word for word in move.words if not lexicon.is_sure(word))
    return Endgame(verdict.spread, False, (move,), position.unseen, unsure=unsure)


def _line(
    position: Position, lexicon: Lexicon, solver: Solver, first: Solution
) -> Generator[None, None, Endgame]:
    """Play the verdict out. The spread is what the line comes to, and exact if each move is."""
    game, verdict, line, exact = _game(position), first, [], first.exact
    lead = game.scores[0] - game.scores[1]
    while True:
        line.append(Notation(game.position).move(verdict.play))
        game = game.after(line[-1], random.Random(0))
        if game.over:
            break
        solver.follow(verdict.play, game.passes)
        # The table holds most of a proof, so finding the rest of its line again is quick.
        verdict = yield from unshown(solver.solve(math.inf if exact else _QUICK * WORK_A_SECOND))
        exact &= verdict.exact  # `stop` may cut even that short
    mine, theirs = game.final_scores
    words = dict.fromkeys(word for move in line for word in move.words)
    return Endgame(
        spread=mine - theirs - lead,
        exact=exact,
        line=tuple(line),
        opponent_rack=position.unseen,
        final_scores=position.scores and (mine, theirs),
        unsure=tuple(word for word in words if not lexicon.is_sure(word)),
    )
