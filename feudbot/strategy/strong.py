"""`strong`: simulation while there are tiles to draw, and search when there are none."""

from dataclasses import replace

from feudbot.engine import Solver
from feudbot.rules import Position
from feudbot.strategy import passing
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts, drafting
from feudbot.strategy.endgame import by_search
from feudbot.strategy.equity import best_by_equity, by_equity
from feudbot.strategy.near_tie import sure_first
from feudbot.strategy.options import Options
from feudbot.strategy.pre_endgame import search_draws
from feudbot.strategy.replies import answers_to
from feudbot.strategy.simulation import Simulation
from feudbot.strategy.trials import Trial, ranked, so_far
from feudbot.words import Lexicon

_FEWEST_TRIED = 15
_FEW_IN_BAG = 3


def by_simulation(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    if not position.rack or not position.unseen:  # the game is over
        return replace((yield from by_equity(position, lexicon, options)), strategy="strong")
    advice = yield from (_simulate if position.in_bag else by_search)(position, lexicon, options)
    if not options.explain:
        return advice
    yield lambda: advice
    answers = yield from answers_to(position, [c.move for c in advice.candidates], lexicon, options)
    candidates = (
        replace(candidate, expected_reply=answer.mean, risk=answer.risk, landings=answer.landings)
        for candidate, answer in zip(advice.candidates, answers, strict=True)
    )
    return replace(advice, candidates=tuple(candidates))


def _simulate(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    wider = replace(options, include=(*options.include, *passing.worth_a_try(position)))
    candidates = best_by_equity(position, lexicon, wider, max(options.k, _FEWEST_TRIED))
    if any(candidate.move.kind == "play" for candidate in candidates):
        candidates = [
            c
            for c in candidates
            if c.move in wider.include or not passing.is_reckless(position, c.move)
        ]
    trials = [Trial(candidate, sure=options.is_sure(candidate.move)) for candidate in candidates]
    noisy = position.in_bag > _FEW_IN_BAG

    def shown(order: list[Candidate]) -> Advice:
        return Advice("strong", options.shown(passing.settled(position, order)))

    def draft() -> Advice:
        is_begun = trials[0].gains.size
        return shown(so_far(trials, noisy) if is_begun else sure_first(candidates, options))

    yield draft
    if not noisy:
        Solver.compile()
    simulation = Simulation(position, lexicon, options)
    race = simulation.race(trials) if noisy else search_draws(simulation, trials)
    finalists = yield from drafting(race, lambda _: draft())
    order = ranked(finalists, [trial for trial in trials if trial not in finalists], noisy)
    return shown((yield from simulation.corrected(order)) if noisy else order)
