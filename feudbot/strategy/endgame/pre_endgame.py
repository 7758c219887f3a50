"""With up to seven tiles in the bag, the candidates are searched to the end on the same draws.

Each has a figure for each deal: first from a playout, then from deeper and deeper searches. The
deeper the search, the fewer candidates are left to get it.
"""

import math
from typing import NamedTuple

import numpy as np

from feudbot.engine import MOST_IN_BAG, PASSING_WIDTH, Deals, Lookahead, Reach
from feudbot.rules import Position
from feudbot.steps import Steps
from feudbot.strategy.budget import Budget
from feudbot.strategy.noise import Samples
from feudbot.strategy.opponent.model import Opponent
from feudbot.strategy.opponent.odds import edge_after
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import every_draw
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial, contenders


class _Iteration(NamedTuple):
    """This is one round of the iterative deepening."""

    reach: Reach
    error: float  # its usual error on one deal, in points

    @property
    def is_wide(self) -> bool:
        """Whether the opponent may answer with a pass."""
        return self.reach.width >= PASSING_WIDTH


_ITERATIONS = (
    _Iteration(Reach(1, 4), 7),
    _Iteration(Reach(2, 8), 5),
    _Iteration(Reach(3, 12), 4),
    _Iteration(Reach(4, 22), 3),
    _Iteration(Reach(4, 46), 2),
    _Iteration(Reach(4, 120), 1),
)
_SECONDS_A_SEARCH, _COST_GROWTH = (
    0.0008,
    3,
)  # at the first iteration, and its growth with each
_SECONDS_A_PLAYOUT, _PLAYOUT_SHARE, _MOST_PLAYOUTS = 0.00015, 0.3, 48  # for each candidate
_FEWEST_SEARCHES = 2.5  # for each possible bag, up to _MOST_BAGS of them: else playouts do better
_MOST_BAGS = 60
_MOST_LISTED = 3  # tiles in the bag. With more, deals are sampled
_DEALS_A_SECOND, _FEWEST_DEALS, _MOST_DEALS = 150, 100, 3000
_FAIR_SAMPLE = 16  # deals searched, before a move may be dropped for being behind
_SETTLED = 100  # deals, after which a clear leader needs no deeper search
_HORIZON = 30  # deals that the budget must still allow each move that stays


def search_pays(position: Position, options: Options) -> bool:
    """Return whether the budget buys enough searches to beat the far cheaper playouts."""
    if position.in_bag > MOST_IN_BAG:
        return False
    bags, budget = math.comb(len(position.unseen), position.in_bag), Budget(options)
    seconds = budget.seconds * (options.thread_count if budget.timed else 1)
    return seconds >= _FEWEST_SEARCHES * min(bags, _MOST_BAGS) * _SECONDS_A_SEARCH


def met_every_draw(position: Position, trial: Trial) -> bool:
    """Return whether the trial met every possible draw, so that its figures have no noise."""
    orders = math.perm(len(position.unseen), position.in_bag)
    return position.in_bag < _MOST_LISTED and len(trial.gains) >= orders


def search_draws(simulation: Simulation, trials: list[Trial]) -> Steps[list[Trial]]:
    """Give all the trials their figures. Returns the finalists, which were searched the most."""
    position, budget = simulation.position, simulation.budget
    deals, weights = _deals(simulation)
    count = int(_PLAYOUT_SHARE * budget.left / _SECONDS_A_PLAYOUT / len(trials))
    first = deals.some(slice(max(4, min(count, _MOST_PLAYOUTS))))
    yield from simulation.play_round(trials, first)
    figures, racing = _Figures(position, trials, weights, simulation.options.opponent), trials
    yield racing
    threads = simulation.options.thread_count
    lookahead = Lookahead(position, simulation.lexicon, simulation.leaves, threads)
    cost = _SECONDS_A_SEARCH / (threads if budget.timed else 1)
    for iteration in _ITERATIONS:
        done, searches, start = 0, 0, budget.spent
        while left := len(deals.seeds) - done:
            horizon = min(left, max(done, _HORIZON))
            racing = _best(racing, max(2, int(budget.left / cost / horizon)))
            count = min(left, max(2, done // 2), int(budget.left / cost / len(racing)))
            if not count:
                return racing
            some, before = slice(done, done + count), lookahead.seconds
            moves = [trial.candidate.move for trial in racing]
            gains = yield from lookahead.gains(moves, deals.some(some), iteration.reach)
            budget.charge(lookahead.seconds - before)
            figures.improve(racing, some, gains, iteration.error)
            done, searches = done + count, searches + gains.size
            cost = max(budget.spent - start, 1e-6) / searches
            if done >= _FAIR_SAMPLE or count == left:
                close = contenders(racing)
                if len(close) == 1 and (done >= _SETTLED or (count == left and iteration.is_wide)):
                    return racing
                # A deeper search may disagree, so those that it has time for stay as well.
                spare = budget.left / cost / (left - count + _COST_GROWTH * len(deals.seeds))
                staying = close + _best(racing, max(2, int(spare)))
                racing = [trial for trial in racing if trial in staying]
            yield racing
        cost *= _COST_GROWTH
    return racing


def _deals(simulation: Simulation) -> tuple[Deals, Samples]:
    """Return the deals with their weights, shuffled so that the first few are a fair sample."""
    position, rng = simulation.position, simulation.rng
    if position.in_bag > _MOST_LISTED:
        count = min(max(_DEALS_A_SECOND * simulation.budget.seconds, _FEWEST_DEALS), _MOST_DEALS)
        return simulation.deal(int(count)), np.ones(int(count))
    listed, weights = every_draw(position, rng, simulation.options.inference)
    order = np.argsort(rng.random(len(weights)))
    return Deals(listed.unseen[order], listed.seeds[order]), weights[order]


def _best(trials: list[Trial], count: int) -> list[Trial]:
    """Return the best trials, and the best sure one too, as it may win a near tie."""
    order = sorted(trials, key=lambda trial: -trial.merits.sum())
    if any(trial.sure for trial in order[:count]):
        return order[:count]
    return order[:count] + [trial for trial in order if trial.sure][:1]


class _Figures:
    """Each trial's gain and chance to win in each of its deals, by the best means so far."""

    def __init__(
        self, position: Position, trials: list[Trial], weights: Samples, opponent: Opponent | None
    ) -> None:
        self._position, self._weights, self._opponent = position, weights, opponent
        rows = 2 if position.scores else 1
        self._raw = {t: np.array([t.gains, t.chances][:rows], float) for t in trials}
        self._publish()

    def improve(self, racing: list[Trial], some: slice, gains: Samples, error: float) -> None:
        """Take in a deeper search. Dropped trials shift by as much, to stay comparable."""
        shifts = []
        for trial, row in zip(racing, gains, strict=True):
            raw, new = self._raw[trial], self._with_chances(trial, row, error)
            old = raw[:, some]
            shifts.append(new[:, : old.shape[1]] - old)
            self._raw[trial] = np.hstack([raw[:, : some.start], new, raw[:, some.stop :]])
        shift = np.mean(shifts, axis=0)
        for trial, raw in self._raw.items():
            if trial not in racing:
                old = raw[:, some]
                old += shift[:, : old.shape[1]]
        self._publish()

    def _with_chances(self, trial: Trial, gains: Samples, error: float) -> Samples:
        if self._opponent:
            [edge], [doubt] = edge_after(self._position, [trial.candidate.move], self._opponent)
            gains, error = gains + edge, math.hypot(error, 2 * doubt)  # as steep as a logistic
        if not self._position.scores:
            return np.array([gains], float)
        leads = gains + self._position.scores[0] - self._position.scores[1]
        is_over = self._position.ends_game(trial.candidate.move)
        sides = np.sign(leads) if is_over else leads / np.sqrt(leads * leads + error * error)
        return np.array([gains, (sides + 1) / 2])

    def _publish(self) -> None:
        """Rescale each trial's samples, so that their plain mean is the weighted one."""
        for trial, raw in self._raw.items():
            weights = self._weights[: raw.shape[1]]
            weights = weights / weights.mean()
            mean = (raw * weights).mean(axis=1, keepdims=True)
            trial.gains, *chances = mean + weights * (raw - mean)
            trial.chances = chances[0] if chances else trial.chances
