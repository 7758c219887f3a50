"""A candidate's results over many deals, and what may be concluded from them."""

from dataclasses import dataclass, field, replace

import numpy as np

from feudbot.strategy.advice import Candidate
from feudbot.strategy.noise import CONFIDENCE, Samples, gap, short_of_certain

_POINTS_A_WIN = 300  # a win is worth about this much lead in an even game
_CLEARLY = 2.2  # standard errors
_TRIFLE = 0.3  # points that are not worth more thought
_SAME_CHANCE = 0.002  # finer than the fitted chance can be trusted


@dataclass(eq=False)
class Trial:
    """Deal number N is the same deal in every trial."""

    candidate: Candidate
    gains: Samples = field(default_factory=lambda: np.empty(0))  # on the opponent, by the end
    chances: Samples = field(default_factory=lambda: np.empty(0))  # none without the scores

    def add(self, gains: Samples, chances: Samples) -> None:
        self.gains = np.concatenate([self.gains, gains])
        self.chances = np.concatenate([self.chances, chances])

    @property
    def merits(self) -> Samples:
        """In points. Mostly the chance to win, but the lead takes over in a decided game."""
        if not len(self.chances):
            return self.gains
        merits: Samples = 0.8 * _POINTS_A_WIN * self.chances + 0.2 * self.gains
        return merits


def contenders(trials: list[Trial]) -> list[Trial]:
    """The leader, and those that could still turn out to be better by more than a trifle."""
    leader = max(trials, key=lambda trial: trial.merits.sum())
    merits = leader.merits
    gaps = (gap(merits, trial.merits) for trial in trials)
    return [
        trial
        for trial, (behind, error) in zip(trials, gaps, strict=True)
        if trial is leader or _CLEARLY * error - behind > _TRIFLE
    ]


def so_far(trials: list[Trial]) -> list[Candidate]:
    """A rough and quick order, with those first that have lasted the longest."""
    return [
        replace(
            trial.candidate,
            value=float(trial.gains.mean()),
            win_chance=short_of_certain(float(trial.chances.mean()))
            if trial.chances.size
            else None,
        )
        for trial in sorted(trials, key=lambda trial: (-len(trial.gains), -trial.merits.sum()))
    ]


def ranked(finalists: list[Trial], others: list[Trial], noisy: bool) -> list[Candidate]:
    """Best first, led by a finalist. If not `noisy`, the deals were listed and not sampled."""
    # A move that was dropped early met other luck, so each is measured against the same finalist.
    anchor = finalists[0]
    values, chances = {}, {}
    for trial in finalists + others:
        values[trial] = float(anchor.gains.mean()) - gap(anchor.gains, trial.gains)[0]
        if len(anchor.chances):
            chance = float(anchor.chances.mean()) - gap(anchor.chances, trial.chances)[0]
            chances[trial] = short_of_certain(chance)

    def same_chance(first: Trial, second: Trial) -> bool:
        noise = noisy * CONFIDENCE * gap(first.chances, second.chances)[1]
        return abs(chances[first] - chances[second]) <= max(noise, _SAME_CHANCE)

    def best_of(trials: list[Trial]) -> Trial:
        if not chances:
            return max(trials, key=values.__getitem__)
        likeliest = max(trials, key=chances.__getitem__)
        richest_first = sorted(trials, key=values.__getitem__, reverse=True)
        return next(trial for trial in richest_first if same_chance(likeliest, trial))

    def close(first: Trial, second: Trial) -> bool:
        noise = noisy * CONFIDENCE * gap(first.gains, second.gains)[1]
        same_gain = abs(values[first] - values[second]) <= noise
        return same_gain and (not chances or same_chance(first, second))

    order = [best_of(finalists)]
    for trial in others:  # it lost its place fairly, and its rougher figures cannot win it back
        if chances:
            chances[trial] = min(chances[trial], max(chances[finalist] for finalist in finalists))
        if not chances or same_chance(order[0], trial):
            values[trial] = min(values[trial], values[order[0]])
    rest = [trial for trial in finalists + others if trial is not order[0]]
    while rest:
        order.append(best_of(rest))
        rest.remove(order[-1])
    return [
        replace(
            trial.candidate,
            value=values[trial],
            win_chance=chances.get(trial),
            close_to_next=close(trial, order[at + 1]) if at + 1 < len(order) else None,
        )
        for at, trial in enumerate(order)
    ]
