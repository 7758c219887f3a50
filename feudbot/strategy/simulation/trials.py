"""A candidate's results over many deals, and what may be concluded from them."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from feudbot.strategy.advice import Candidate
from feudbot.strategy.near_tie import NEAR_POINTS, is_near, simulated_width
from feudbot.strategy.noise import CONFIDENCE, Samples, gap, short_of_certain

_POINTS_A_WIN = 300  # a win is worth about this much lead in an even game
_CLEARLY = 2.6  # standard errors
_FEW_DEALS = 20
_TRIFLE = 0.2  # points that are not worth more thought
_SAME_CHANCE = 0.002  # finer than the fitted chance can be trusted


@dataclass(eq=False)
class Trial:
    """A trial holds a candidate's results. Deal number N is the same deal in every trial."""

    candidate: Candidate
    gains: Samples = field(default_factory=lambda: np.empty(0))  # on the opponent, by the end
    chances: Samples = field(default_factory=lambda: np.empty(0))  # none without the scores
    sure: bool = True  # the app cannot reject it

    def add(self, gains: Samples, chances: Samples) -> None:
        self.gains = np.concatenate([self.gains, gains])
        self.chances = np.concatenate([self.chances, chances])

    @property
    def merits(self) -> Samples:
        merits: Samples = merit(self.gains, self.chances if len(self.chances) else None)
        return merits


def merit(gain: Any, chance: Any) -> Any:
    """Return points that mostly reflect the chance to win, and in a decided game the lead."""
    return gain if chance is None else 0.8 * _POINTS_A_WIN * chance + 0.2 * gain


def contenders(trials: list[Trial], to_come: float = math.inf, prior_deals: int = 0) -> list[Trial]:
    """Return the leader, and those that `to_come` more deals could show to be better.

    Each candidate's own figures are a prior that counts as `prior_deals` deals. Behind an unsure
    leader, the best sure moves need only be able to come near it.
    """
    count = min(len(trial.gains) for trial in trials)
    merits = {trial: trial.merits[:count] for trial in trials}
    totals = {
        trial: merits[trial].sum()
        + prior_deals * merit(trial.candidate.value, trial.candidate.win_chance)
        for trial in trials
    }
    # How far the deals to come may move a gap, in standard errors of the deals so far.
    reach = (
        _CLEARLY * (count / (count + prior_deals) - count / (count + prior_deals + to_come)) ** 0.5
    )

    def in_reach(leader: Trial, rivals: list[Trial], near: float = 0) -> list[Trial]:
        errors = np.array([gap(merits[leader], merits[trial])[1] for trial in rivals])
        # A few deals can be alike by chance, so a small error is raised towards the mean one.
        errors += np.maximum(errors.mean() - errors, 0) * _FEW_DEALS / (_FEW_DEALS + count)
        behind = ((totals[leader] - totals[trial]) / (count + prior_deals) for trial in rivals)
        starts = (near * simulated_width(leader.candidate, trial.candidate) for trial in rivals)
        return [
            trial
            for trial, deficit, error, start in zip(rivals, behind, errors, starts, strict=True)
            if trial is leader or reach * error - deficit + start > _TRIFLE
        ]

    leader, sure = max(trials, key=totals.__getitem__), [trial for trial in trials if trial.sure]
    staying = in_reach(leader, trials)
    if sure and not leader.sure:
        staying += in_reach(leader, in_reach(max(sure, key=totals.__getitem__), sure), NEAR_POINTS)
    return [trial for trial in trials if trial in staying]


def shrink_to_priors(anchor: Trial, trials: list[Trial], prior_deals: int) -> None:
    """Move each gap to the anchor towards the gap between the candidates' own figures."""
    first = anchor.candidate
    for trial in trials:
        own, share = trial.candidate, prior_deals / (prior_deals + len(trial.gains))
        if trial is anchor:
            continue
        trial.gains += share * (gap(anchor.gains, trial.gains)[0] - first.value + own.value)
        if first.win_chance is not None and own.win_chance is not None:
            stated = first.win_chance - own.win_chance
            trial.chances += share * (gap(anchor.chances, trial.chances)[0] - stated)


def so_far(trials: list[Trial], noisy: bool) -> list[Candidate]:
    """Return a rough and quick order, with those first that have stayed in the race longest."""
    order = sorted(trials, key=lambda trial: (-len(trial.gains), -trial.merits.sum()))
    figures = {
        trial: replace(
            trial.candidate,
            value=float(trial.gains.mean()),
            win_chance=short_of_certain(float(trial.chances.mean()))
            if trial.chances.size
            else None,
        )
        for trial in order
    }
    racing = [trial for trial in order if len(trial.gains) == len(order[0].gains)]
    return list(_sure_first(figures, racing, noisy).values())


def _margin(first: Samples, second: Samples, noisy: bool) -> float:
    """Return how large a gap between the two could be luck. Listed deals have no luck in them."""
    return CONFIDENCE * gap(first, second)[1] if noisy else 0.0


def _sure_first(
    figures: dict[Trial, Candidate], rivals: list[Trial], noisy: bool
) -> dict[Trial, Candidate]:
    """The same order, unless a sure one of `rivals` is in a near tie with an unsure leader."""
    leader = next(iter(figures))
    for trial, candidate in () if leader.sure else figures.items():
        if not trial.sure or trial not in rivals:
            continue
        points = _margin(leader.gains, trial.gains, noisy)
        chance = 0.0
        if noisy and leader.chances.size:
            chance = max(CONFIDENCE * gap(leader.chances, trial.chances)[1], _SAME_CHANCE)
        width = simulated_width(figures[leader], candidate)
        if is_near(figures[leader], candidate, points, chance, width):
            rest = {other: figures[other] for other in figures if other is not trial}
            return {trial: replace(candidate, instead_of=figures[leader])} | rest
    return figures


def ranked(finalists: list[Trial], others: list[Trial], noisy: bool) -> list[Candidate]:
    """Rank the trials, with a finalist first. Unless `noisy`, every possible deal was played."""
    # A move that was dropped early met other luck, so each is measured against the same finalist.
    anchor = finalists[0]
    values, chances = {}, {}
    for trial in finalists + others:
        values[trial] = float(anchor.gains.mean()) - gap(anchor.gains, trial.gains)[0]
        if len(anchor.chances):
            chance = float(anchor.chances.mean()) - gap(anchor.chances, trial.chances)[0]
            chances[trial] = short_of_certain(chance)

    def same_chance(first: Trial, second: Trial) -> bool:
        noise = _margin(first.chances, second.chances, noisy)
        return abs(chances[first] - chances[second]) <= max(noise, _SAME_CHANCE)

    def best_of(trials: list[Trial]) -> Trial:
        if not chances:
            return max(trials, key=values.__getitem__)
        likeliest = max(trials, key=chances.__getitem__)
        richest_first = sorted(trials, key=values.__getitem__, reverse=True)
        return next(trial for trial in richest_first if same_chance(likeliest, trial))

    def close(first: Trial, second: Trial) -> bool:
        noise = _margin(first.gains, second.gains, noisy)
        same_gain = abs(values[first] - values[second]) <= noise
        return same_gain and (not chances or same_chance(first, second))

    order = [best_of(finalists)]
    for trial in others:  # a dropped move has rough figures, which must not put it first again
        if chances:
            chances[trial] = min(chances[trial], max(chances[finalist] for finalist in finalists))
        if not chances or chances[trial] >= chances[order[0]] - _SAME_CHANCE:
            values[trial] = min(values[trial], values[order[0]])
    rest = [trial for trial in finalists + others if trial is not order[0]]
    while rest:
        order.append(best_of(rest))
        rest.remove(order[-1])
    figures = {
        trial: replace(trial.candidate, value=values[trial], win_chance=chances.get(trial))
        for trial in order
    }
    # A dropped move is noisy for want of deals, so only the runner-up may claim a near tie.
    figures = _sure_first(figures, finalists + order[1:2] if noisy else finalists, noisy)
    order = list(figures)
    return [
        replace(
            figures[trial],
            close_to_next=close(trial, order[at + 1]) if at + 1 < len(order) else None,
            noise=CONFIDENCE * gap(order[0].gains, trial.gains)[1] if noisy or not at else None,
        )
        for at, trial in enumerate(order)
    ]
