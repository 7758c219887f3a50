"""Playing each candidate on against the same deals, and dropping those that fall behind."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from feudbot.engine import Deals, Outcomes, Playouts
from feudbot.rules import Position
from feudbot.steps import Steps
from feudbot.strategy.advice import Candidate
from feudbot.strategy.budget import Budget
from feudbot.strategy.deals import deal
from feudbot.strategy.leave_values import values_for
from feudbot.strategy.noise import Samples, short_of_certain
from feudbot.strategy.options import Options
from feudbot.strategy.passing import end_is_near
from feudbot.strategy.trials import Trial, contenders
from feudbot.threads import side_by_side
from feudbot.words import Lexicon

_TURNS = 3  # the candidate, the reply, and my next move
_SECONDS_A_TURN = 50e-6
_FIRST_DEALS, _MOST_DEALS = 8, 200  # in a round
_FAIR_SAMPLE, _FAIR_SHARE = 24, 0.2  # the deals, and the share of the budget, before any drop
_FRESH_DEALS, _FRESH_SHARE = 400, 0.15  # for the winner's figures; the share is beyond the budget
_MOST_IN_ALL = 200_000  # deals


class Simulation:
    def __init__(self, position: Position, lexicon: Lexicon, options: Options) -> None:
        self.position, self.lexicon, self.options = position, lexicon, options
        self.values, self.budget = values_for(lexicon.language), Budget(options)
        self.rng = options.rng()

    def playouts(self, trial: Trial) -> Playouts:
        wary = end_is_near(self.position)
        return Playouts(self.position, self.lexicon, trial.candidate.move, wary=wary)

    def race(self, trials: list[Trial]) -> Steps[list[Trial]]:
        """Add results until the choice is settled or the budget is spent. Returns the finalists."""
        budget, dealt, count = self.budget, 0, _FIRST_DEALS
        playouts = {trial: self.playouts(trial) for trial in trials}
        while count:
            before = budget.spent
            deals = deal(self.position, count, self.rng)
            yield from self.play_round({trial: playouts[trial] for trial in trials}, deals)
            cost = max(budget.spent - before, 1e-6) / count / len(trials)
            dealt += count
            if dealt >= _FAIR_SAMPLE and budget.spent >= _FAIR_SHARE * budget.seconds:
                trials = contenders(trials)
            yield trials
            wanted = 0 if len(trials) == 1 else _MOST_IN_ALL - dealt
            affordable = int(budget.left / cost / len(trials))
            count = min(wanted, affordable, max(2 * _FIRST_DEALS, dealt // 3), _MOST_DEALS)
        return trials

    def corrected(self, candidates: list[Candidate]) -> Generator[None, None, list[Candidate]]:
        """The winner of a race was partly lucky, so its figures come from fresh deals.

        The others' move by as much.
        """
        best, budget = candidates[0], self.budget
        trial, seconds = Trial(best), budget.left + _FRESH_SHARE * budget.seconds
        count = int(min(max(seconds / _SECONDS_A_TURN / (_TURNS - 1), _FIRST_DEALS), _FRESH_DEALS))
        deals = deal(self.position, count, self.rng)
        yield from self.play_round({trial: self.playouts(trial)}, deals)
        shift, odds = float(trial.gains.mean()) - best.value, 1.0
        if best.win_chance is not None:
            odds = _odds(float(trial.chances.mean())) / _odds(best.win_chance)

        def moved(c: Candidate) -> Candidate:
            return replace(
                c,
                value=c.value + shift,
                win_chance=c.win_chance and _chance(_odds(c.win_chance) * odds),
                instead_of=c.instead_of and moved(c.instead_of),
            )

        return list(map(moved, candidates))

    def play_round(
        self, playouts: dict[Trial, Playouts], deals: Deals
    ) -> Generator[None, None, None]:
        works = (self._play(deals, one) for one in playouts.values())
        played = yield from side_by_side(works, self.options.thread_count)
        for trial, games in zip(playouts, played, strict=True):
            trial.add(*self._outcomes(games))
            self.budget.charge(int(games.turns.sum() - len(games.turns)) * _SECONDS_A_TURN)

    def _play(self, deals: Deals, playouts: Playouts) -> Generator[None, None, Outcomes]:
        yield None
        return playouts.play(deals, (self.values.leaves, self.values.leaves), _TURNS)

    def _outcomes(self, games: Outcomes) -> tuple[Samples, Samples]:
        """What I can expect to have gained by the end of each game, and my chance to win it."""
        latest, in_bag, over = games.latest, games.latest.in_bag[:, 0], games.over
        outlook = latest.leave[:, 0] - latest.worth[:, 1] + self.values.tempo[in_bag]
        gains = games.lead + np.where(over, 0, outlook)
        if not self.position.scores:
            return gains, np.empty(0)
        leads = gains + self.position.scores[0] - self.position.scores[1]
        fitted = self.values.win_chance(leads, in_bag)
        return gains, np.where(over, (np.sign(leads) + 1) / 2, fitted)


def _odds(chance: float) -> float:
    return short_of_certain(chance) / (1 - short_of_certain(chance))


def _chance(odds: float) -> float:
    return short_of_certain(odds / (1 + odds))
