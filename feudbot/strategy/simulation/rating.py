"""Measuring the moves that were asked about against the best, once that has been chosen.

They take no part in the choice, so asking changes it only where one of them proves better.
"""

import math
from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from feudbot.steps import unshown
from feudbot.strategy.advice import Candidate
from feudbot.strategy.endgame.pre_endgame import met_every_draw, search_draws
from feudbot.strategy.near_tie import NEAR_POINTS
from feudbot.strategy.noise import CONFIDENCE, gap, short_of_certain
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial

_DEALS_A_SECOND = 1_000  # of the budget. This work comes on top of the budget
_FEWEST_DEALS, _MOST_DEALS, _DEALS_A_ROUND = 40, 4_000, 200
_SEARCH_SHARE = 0.4  # gives two moves as long a search each as the finalists had


class Rated(NamedTuple):
    candidate: Candidate
    is_better: bool  # than the best, by more than the noise or a near tie


def by_sampling(
    simulation: Simulation, best: Candidate, asked: list[Candidate]
) -> Generator[None, None, list[Rated]]:
    """Rate the moves against the best on the same fresh deals. None of them is dropped."""
    trials = [Trial(candidate) for candidate in (best, *asked)]
    wanted = int(min(max(_DEALS_A_SECOND * simulation.budget.seconds, _FEWEST_DEALS), _MOST_DEALS))
    for dealt in range(0, wanted, _DEALS_A_ROUND):
        deals = simulation.deal(min(wanted - dealt, _DEALS_A_ROUND))
        yield from simulation.play_round(trials, deals)
        if simulation.options.stop.is_set():
            break
    return [_rated(trials[0], trial, noisy=True) for trial in trials[1:]]


def by_searching(
    simulation: Simulation, best: Candidate, asked: list[Candidate]
) -> Generator[None, None, list[Rated]]:
    """Rate each move by searching it beside the best, on the same last draws."""
    options, rated = simulation.options.scaled(_SEARCH_SHARE), []
    for candidate in asked:
        anchor, trial = Trial(best), Trial(candidate)
        apart = Simulation(simulation.position, simulation.lexicon, options)
        yield from unshown(search_draws(apart, [anchor, trial]))
        rated.append(_rated(anchor, trial, noisy=not met_every_draw(apart.position, trial)))
    return rated


def _rated(anchor: Trial, trial: Trial, noisy: bool) -> Rated:
    best, before = anchor.candidate, trial.candidate
    behind, error = gap(anchor.gains, trial.gains)
    noise = CONFIDENCE * error
    # Average with the race's figures for this move, weighted by inverse variance.
    old = noise**2 / (noise**2 + before.noise**2) if noisy and before.noise else 0.0
    value, chance = old * before.value + (1 - old) * (best.value - behind), None
    if best.win_chance is not None:
        chance = best.win_chance - gap(anchor.chances, trial.chances)[0]
        chance = short_of_certain(old * (before.win_chance or 0) + (1 - old) * chance)
    ahead, merit_error = gap(trial.merits, anchor.merits)
    margin = max(NEAR_POINTS, CONFIDENCE * merit_error) if noisy else NEAR_POINTS
    is_better = ahead > margin and best.win_chance != 1
    noise *= math.sqrt(1 - old)
    figures = replace(before, value=value, win_chance=chance, noise=noise if noisy else None)
    is_better &= value > best.value or (chance or 0) > (best.win_chance or 0)
    return Rated(figures, is_better)


def led_by(winner: Candidate, order: list[Candidate]) -> list[Candidate]:
    """Put a new winner first. Its noise adds to the others', measured against the old best."""

    def behind(c: Candidate) -> Candidate:
        noise = None if c.noise is None else math.hypot(c.noise, winner.noise or 0)
        return replace(c, noise=noise, instead_of=None)

    return [replace(winner, noise=0.0), *(behind(c) for c in order if c.move != winner.move)]
