"""The mean of a noisy figure, week by week, and whether it really changes."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import Literal, NamedTuple

Trend = Literal["better", "worse", "unclear", "too_few"]

_MARGIN = 1.96  # standard errors: 95%
# A player looks again and again, so a change must be far clearer than one look would need.
_A_CHANGE = 3.0  # standard errors
_FEWEST_GAMES, _FEWEST_TURNS, _FEWEST_WEEKS, _FEWEST_LOSSES = 6, 60, 3, 10


class Loss(NamedTuple):
    """A loss is the points that one turn lost, which may be none."""

    points: float
    day: date
    game: Hashable
    setting: Hashable  # turns are compared only within one, such as practice games in Danish


class Mean(NamedTuple):
    turns: int
    points: float
    margin: float | None  # half of the 95% interval, which one turn does not have


class Week(NamedTuple):
    monday: date
    mean: Mean


def mean_of(losses: Sequence[Loss]) -> Mean | None:
    if not losses:
        return None
    count, mean = len(losses), fmean(loss.points for loss in losses)
    if count == 1:
        return Mean(count, mean, None)
    error = _error_of_sum([(loss.game, loss.points - mean) for loss in losses]) / count
    return Mean(count, mean, _widened(_MARGIN, count - 1) * error)


def weeks_of(losses: Sequence[Loss]) -> list[Week]:
    """A week of few turns can look steady by luck, so none is taken as steadier than the whole."""
    by_week, whole = defaultdict(list), mean_of(losses)
    for loss in losses:
        by_week[_monday(loss.day)].append(loss)
    weeks = []
    for monday, of_week in sorted(by_week.items()):
        mean = mean_of(of_week)
        assert mean and whole
        if whole.margin is not None:
            usual = whole.margin * math.sqrt(whole.turns / mean.turns)
            mean = mean._replace(margin=max(usual, mean.margin or 0))
        weeks.append(Week(monday, mean))
    return weeks


def trend_of(losses: Sequence[Loss]) -> Trend:
    """Fit a line through the losses over time, and say whether its slope is beyond the noise."""
    games, weeks = {loss.game for loss in losses}, {_monday(loss.day) for loss in losses}
    if len(games) < _FEWEST_GAMES or len(losses) < _FEWEST_TURNS or len(weeks) < _FEWEST_WEEKS:
        return "too_few"
    if sum(loss.points > 0 for loss in losses) < _FEWEST_LOSSES:
        return "unclear"
    days = _centred([loss.day.toordinal() for loss in losses], losses)
    points = _centred([loss.points for loss in losses], losses)
    if not (squares := sum(day * day for day in days)):
        return "too_few"
    slope = sum(day * lost for day, lost in zip(days, points, strict=True)) / squares
    pulls = (day * (lost - slope * day) for day, lost in zip(days, points, strict=True))
    error = _error_of_sum([(loss.game, pull) for loss, pull in zip(losses, pulls, strict=True)])
    if abs(slope) <= _widened(_A_CHANGE, len(games) - 2) * error / squares:
        return "unclear"
    return "better" if slope < 0 else "worse"


def _centred(values: Sequence[float], losses: Sequence[Loss]) -> list[float]:
    """Subtract the mean of each setting, so that moving to an easier one is not progress."""
    by_setting = defaultdict(list)
    for value, loss in zip(values, losses, strict=True):
        by_setting[loss.setting].append(value)
    means = {setting: fmean(found) for setting, found in by_setting.items()}
    return [value - means[loss.setting] for value, loss in zip(values, losses, strict=True)]


def _error_of_sum(terms: Sequence[tuple[Hashable, float]]) -> float:
    """Turns of one game may be alike. Take the larger of the errors by turn and by game."""
    by_game = defaultdict[Hashable, float](float)
    for game, term in terms:
        by_game[game] += term
    return max(_spread(term for _, term in terms), _spread(by_game.values()))


def _spread(terms: Iterable[float]) -> float:
    found = list(terms)
    mean, count = fmean(found), len(found)
    return math.sqrt(sum((term - mean) ** 2 for term in found) * count / max(1, count - 1))


def _widened(errors: float, freedom: int) -> float:
    """Return about Student's t for a normal quantile."""
    return errors + (errors**3 + errors) / (4 * freedom) + errors**5 / (10 * freedom**2)


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
