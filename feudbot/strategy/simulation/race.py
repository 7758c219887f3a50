"""Playing each candidate on against the same deals, and dropping those that fall behind."""

from collections.abc import Generator, Sequence

import numpy as np

from feudbot.engine import Deals, Outcomes, Playouts, alike
from feudbot.rules import Move, Position
from feudbot.steps import Steps
from feudbot.strategy.budget import Budget
from feudbot.strategy.endgame.passing import end_is_near
from feudbot.strategy.learned import leaves_for, network_for
from feudbot.strategy.neural import expected
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import deal
from feudbot.strategy.simulation.trials import Trial, contenders, shrink_to_priors
from feudbot.threads import side_by_side
from feudbot.words import Lexicon

_TURNS = 3  # the candidate, the reply, and my next move
_DEEPER_TURNS, _DEEPER_FROM = 5, 4.0  # seconds: with less, the added noise outweighs the insight
_SECONDS_A_TURN = 42e-6
_FIRST_DEALS, _MOST_DEALS = 6, 200  # in a round
_NETWORK_DEALS = 18  # the network's value of a move is about as good as this many playouts
_GAMES_A_JOB = 200
_FAIR_SHARE = 0.15  # of the budget is spent before any move is dropped; less, under a second
_WINNERS_DEALS, _WINNERS_SHARE = 600, 0.3  # limits on refining an early winner's figures
_MOST_IN_ALL = 200_000  # deals


class Simulation:
    def __init__(self, position: Position, lexicon: Lexicon, options: Options) -> None:
        self.position, self.lexicon, self.options = position, lexicon, options
        self.leaves, self.budget = leaves_for(lexicon.language), Budget(options)
        self.rng = options.rng()
        self._turns = _TURNS if self.budget.seconds < _DEEPER_FROM else _DEEPER_TURNS
        self._playouts = dict[tuple[Move, ...], Playouts]()

    def deal(self, count: int) -> Deals:
        return deal(self.position, count, self.rng, self.options.inference, evenly=True)

    def race(self, trials: list[Trial]) -> Steps[list[Trial]]:
        """Add results until the choice is settled or the budget is spent. Return the finalists.

        The candidates must come with the network's figures, which serve as priors.
        """
        budget, racing, dealt, count = self.budget, trials, 0, _FIRST_DEALS
        fair = budget.spent + _FAIR_SHARE * budget.seconds * min(1, budget.seconds)
        while count > 0:
            before = budget.spent
            yield from self.play_round(racing, self.deal(count))
            cost = max(budget.spent - before, 1e-6) / count / len(racing)
            dealt += count
            if budget.spent >= fair:
                racing = contenders(racing, budget.left / cost / 2, _NETWORK_DEALS)
            yield racing
            wanted = _MOST_IN_ALL
            if len(racing) == 1:
                wanted = min(_WINNERS_DEALS, int(_WINNERS_SHARE * budget.seconds / cost))
            affordable = int(budget.left / cost / len(racing))
            count = min(wanted - dealt, affordable, max(2 * _FIRST_DEALS, dealt // 2), _MOST_DEALS)
        shrink_to_priors(racing[0], trials, _NETWORK_DEALS)
        return racing

    def play_round(self, trials: Sequence[Trial], deals: Deals) -> Generator[None, None, None]:
        moves, count = [trial.candidate.move for trial in trials], len(deals.seeds)
        groups, threads, jobs = alike(self.position, moves), self.options.thread_count, []
        self._playouts = {
            key: self._playouts.get(key) or self._prepared(key)
            for key in (tuple(moves[at] for at in group) for group in groups)
        }
        for group, playouts in zip(groups, self._playouts.values(), strict=True):
            step = max(1, min(_GAMES_A_JOB // len(group), -(-count // threads)))
            jobs += [(group, playouts, slice(at, at + step)) for at in range(0, count, step)]
        works = (self._play(playouts, deals.some(some)) for _, playouts, some in jobs)
        played = yield from side_by_side(works, threads)
        for (group, _, _), games in zip(jobs, played, strict=True):
            figures = expected(
                self.position, games, [moves[at] for at in group], self.options.opponent
            )
            gains, chances = (np.split(row, len(group)) for row in figures)
            for place, at in enumerate(group):
                trials[at].add(gains[place], chances[place])
            self.budget.charge(int(games.turns.sum() - len(games.turns)) * _SECONDS_A_TURN)

    def _prepared(self, moves: tuple[Move, ...]) -> Playouts:
        return Playouts(self.position, self.lexicon, *moves, knows_score=end_is_near(self.position))

    def _play(self, playouts: Playouts, deals: Deals) -> Generator[None, None, Outcomes]:
        yield None
        leaves, network = self.leaves, network_for(self.lexicon.language)
        return playouts.play(deals, (leaves, leaves), self._turns, network=network)
