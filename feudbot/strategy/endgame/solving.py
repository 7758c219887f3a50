"""With an empty bag both racks are known, and the rest of the game can be searched."""

import math
import random
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

import numpy as np

from feudbot.engine import Solution, Solver
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Game, Move, Position
from feudbot.steps import finish, unshown
from feudbot.strategy.advice import Advice, Candidate, Endgame
from feudbot.strategy.budget import Budget
from feudbot.strategy.drafts import Drafts, drafting
from feudbot.strategy.near_tie import is_near
from feudbot.strategy.noise import short_of_certain
from feudbot.strategy.options import Options, letters_laid
from feudbot.words import Lexicon

_RUNNERS_UP = 0.25  # the share of the budget for the other candidates
_QUICK = 0.002  # seconds of work for each later move of a line that is not proven
_GUESSING_ERROR = 10  # points, about, in a spread that is not proven


def solve_endgame(
    position: Position, lexicon: Lexicon, seconds: float | None = 5, threads: int | None = 1
) -> Endgame:
    """Return the best line for both players, or the best that is found in `seconds`.

    Without `seconds` it does a fixed amount of work, on one thread.
    """
    options = Options(seconds=seconds, threads=threads)
    if position.in_bag:
        raise FeudbotError(Message("no_endgame_yet", unseen=len(position.unseen)))
    solver, budget = solver_for(game_of(position), lexicon, options), Budget(options)
    first = finish(solver.solve(*budget.limits(budget.seconds), _lead(position)))
    return finish(_principal_variation(position, lexicon, solver, first, budget))


def by_search(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    """Search for the best move, then for the best of the rest, and so on (multi-PV)."""

    def draft(earlier: tuple[Solution, ...], latest: Solution) -> Advice:
        found = _winner_first(position, [*earlier, latest])
        sure = next((solution for solution in found if options.is_sure(solution.move)), None)
        order = _sure_first(position, found, sure)
        return Advice("strong", tuple(listed(order, found[0], order[0].spread)))

    def listed(order: list[Solution], best: Solution, spread: int) -> list[Candidate]:
        first, *rest = _candidates(position, order, spread)
        if order[0] is not best:
            first = replace(first, instead_of=rest[0])
        return [first, *rest][: options.k]

    def is_unwanted(move: Move) -> bool:
        return not options.allows(move)

    solver, budget = solver_for(game_of(position), lexicon, options), Budget(options)
    solutions, lead = list[Solution](), _lead(position)
    any_unwanted = solver.bar(is_unwanted if options.accepts else None)
    for _ in range(options.k if options.explain else 1):
        share = _RUNNERS_UP / options.k if solutions else 1 - _RUNNERS_UP
        search = solver.solve(*budget.limits(share * budget.seconds), lead)
        solutions.append((yield from drafting(search, partial(draft, tuple(solutions)))))
        if not solver.bar_best():
            break
    top, last = solutions[0], solutions[-1]
    sure = next((solution for solution in solutions if options.is_sure(solution.move)), None)
    is_known = sure.exact if sure else top.exact and last.exact and last.spread < top.spread
    if sure is not top and not is_known:
        solver.bar(lambda move: is_unwanted(move) or not options.is_sure(move))
        limits = budget.limits(_RUNNERS_UP * budget.seconds)
        sure = yield from unshown(solver.solve(*limits, lead))
    solutions = _winner_first(position, solutions)
    order = _sure_first(position, solutions, sure)
    avoided = _avoided(options)
    endgame = yield from _principal_variation(position, lexicon, solver, order[0], budget, avoided)
    if any_unwanted or not top.exact:  # a better move may be among those that were barred
        is_lost = top.decided and not any_unwanted
        decided = endgame.decided and (is_lost or _wins(position, order[0]))
        endgame = replace(endgame, exact=False, decided=decided)
    best, *rest = listed(order, solutions[0], endgame.spread)
    for move in options.include:
        if all(move != candidate.move for candidate in (best, *rest)):
            spread, exact, decided = yield from spread_after(position, lexicon, options, move)
            chance = position.scores and chance_after(position.scores, spread, exact or decided)
            noise = 0.0 if exact and top.exact else None
            rest.append(Candidate(move, spread, win_chance=chance, noise=noise))
    return Advice("strong", (best, *sorted(rest, key=lambda c: -c.value)), endgame=endgame)


def _lead(position: Position) -> int | None:
    return position.scores and position.scores[0] - position.scores[1]


def _wins(position: Position, solution: Solution) -> bool:
    """Return whether the solution is proven to win the game."""
    lead = _lead(position)
    return lead is not None and solution.decided and lead + solution.spread > 0


def _winner_first(position: Position, solutions: list[Solution]) -> list[Solution]:
    """Put a proven win first. A runner-up may have one where the best guess has not."""
    winner = next((solution for solution in solutions if _wins(position, solution)), solutions[0])
    return [winner, *(solution for solution in solutions if solution is not winner)]


def _sure_first(
    position: Position, solutions: list[Solution], sure: Solution | None
) -> list[Solution]:
    """Put a sure move first if it ties. A proven best move yields only to a proven equal."""
    best = solutions[0]
    if sure is None or sure is best:
        return solutions
    if _wins(position, best) != _wins(position, sure):
        is_tie = _wins(position, sure)
    elif best.exact:
        is_tie = sure.exact and sure.spread == best.spread
    else:
        [first], [second] = (_candidates(position, [v], v.spread) for v in (best, sure))
        is_tie = is_near(first, second)
    if not is_tie:
        return solutions
    return [sure, *(v for v in solutions if letters_laid(v.move) != letters_laid(sure.move))]


def _candidates(position: Position, solutions: list[Solution], spread: int) -> list[Candidate]:
    """Give the first `spread`. The rest had less search, so none may overtake one before it."""
    candidates = list[Candidate]()
    for solution in solutions:
        spread, chance = min(spread, solution.spread) if candidates else spread, None
        if scores := position.scores:
            # A proof of another spread is a proof only if that ends the game the same way.
            same = chance_after(scores, spread, True) == chance_after(scores, solution.spread, True)
            chance = chance_after(scores, spread, (solution.exact or solution.decided) and same)
            if candidates and candidates[-1].win_chance == 0:  # a better move is proven to lose
                chance = 0.0
        noise = 0.0 if not candidates or (solution.exact and solutions[0].exact) else None
        candidates.append(Candidate(solution.move, spread, win_chance=chance, noise=noise))
    return candidates


def spread_after(
    position: Position, lexicon: Lexicon, options: Options, move: Move
) -> Generator[None, None, tuple[int, bool, bool]]:
    """A move's spread, whether that is proven, and whether who wins is. Any words will do."""
    game = game_of(position).after(move, random.Random(0))
    if game.over:
        return game.final_scores[0] - game.final_scores[1], True, True
    budget = Budget(options)
    limits = budget.limits(_RUNNERS_UP * budget.seconds)
    lead = _lead(position)
    search = solver_for(game, lexicon, options).solve(
        *limits, None if lead is None else -lead - move.score
    )
    answer = yield from unshown(search)
    return move.score - answer.spread, answer.exact, answer.decided


def line_after(
    position: Position, lexicon: Lexicon, options: Options, move: Move
) -> Generator[None, None, Endgame]:
    """Return the best line that begins with this move. It is `exact` if no such line is better."""
    solver, budget = solver_for(game_of(position), lexicon, options), Budget(options)
    solver.bar(lambda other: other != move)
    search = solver.solve(*budget.limits(_RUNNERS_UP * budget.seconds), _lead(position))
    first, avoided = (yield from unshown(search)), _avoided(options)
    return (yield from _principal_variation(position, lexicon, solver, first, budget, avoided))


def _avoided(options: Options) -> Callable[[Move], bool] | None:
    return (lambda move: not options.allows(move)) if options.sure else None


def game_of(position: Position) -> Game:
    """Return the position as a game whose scores begin at 0."""
    racks = position.rack, position.unseen
    return Game(position.rules, position.board, (), racks, passes=position.passes)


def chance_after(scores: tuple[int, int], spread: int, exact: bool) -> float:
    """A draw counts as half a win."""
    lead = scores[0] - scores[1] + spread
    if exact:
        return 0.5 + 0.5 * float(np.sign(lead))
    return short_of_certain(0.5 + 0.5 * math.tanh(lead / _GUESSING_ERROR))


def solver_for(game: Game, lexicon: Lexicon, options: Options) -> Solver:
    """Use one thread for a fixed budget, since several give results that vary from run to run."""
    budget = Budget(options)
    threads = options.thread_count if budget.timed else 1
    return Solver(game, lexicon, budget.seconds, options.stop, threads)


def _principal_variation(
    position: Position,
    lexicon: Lexicon,
    solver: Solver,
    first: Solution,
    budget: Budget,
    avoided: Callable[[Move], bool] | None = None,
) -> Generator[None, None, Endgame]:
    """Play the PV line out. Its spread is exact if each of its moves is proven.

    A proven winner keeps the win. None of my later moves is one of the `avoided`.
    """
    solution, line, exact, decided = first, [], first.exact, first.decided
    lead, quick = _lead(position) or 0, min(_QUICK, budget.seconds / 100)
    winner = int(lead + first.spread < 0)
    while True:
        line.append(solution.move)
        solver.follow(solution.move)
        if solver.game.over:
            break
        (mine, theirs), player = solver.game.scores, solver.game.player
        ahead = (lead + mine - theirs) * (-1) ** player
        must_win = decided and player == winner
        if exact:  # to reach the proven spread is like winning by a point
            due = (first.spread - mine + theirs) * (-1) ** player
            solution = yield from unshown(solver.solve(0, lead=1 - due, won=True))
            exact = solution.decided  # `stop` may cut even that short
        else:
            solution = yield from unshown(solver.solve(quick, lead=ahead, won=must_win))
        if avoided and not player and avoided(solution.move):
            solver.bar(avoided)
            solution, exact = (yield from unshown(solver.solve(quick, lead=ahead))), False
            must_win, decided = False, decided and not must_win
        decided &= solution.decided or not must_win
    mine, theirs = solver.game.final_scores
    words = dict.fromkeys(word for move in line for word in move.words)
    return Endgame(
        spread=mine - theirs,
        exact=exact,
        line=tuple(line),
        opponent_rack=position.unseen,
        final_scores=position.scores and (position.scores[0] + mine, position.scores[1] + theirs),
        unsure=tuple(word for word in words if not lexicon.is_sure(word)),
        decided=decided or (exact and position.scores is not None),
    )
