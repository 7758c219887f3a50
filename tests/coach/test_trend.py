"""Telling progress from noise."""

import random
from datetime import date, timedelta

import pytest

from feudbot.coach.trend import Loss, mean_of, trend_of, weeks_of

MONDAY = date(2027, 1, 4)


def season(seed, mean_in, weeks=12, setting=lambda week: None, form=0.0):
    """Three games a week. Half of the turns lose nothing, and a few lose very much."""
    luck, losses = random.Random(seed), []
    for game in range(3 * weeks):
        week, today = game // 3, 1 + luck.uniform(-form, form)
        day = MONDAY + timedelta(weeks=week, days=game % 3)
        for _ in range(15):
            lost = luck.choice([0, luck.expovariate(0.5 / mean_in(week) / today)])
            losses.append(Loss(lost, day, game, setting(week)))
    return losses


@pytest.mark.parametrize("form", [0, 0.8], ids=["steady", "good and bad games"])
def test_a_player_who_stays_the_same_is_hardly_ever_told_otherwise(form):
    told = [trend_of(season(seed, lambda _: 12, form=form)) for seed in range(300)]
    assert told.count("unclear") >= 297


@pytest.mark.parametrize(("step", "trend"), [(-0.5, "better"), (1, "worse")])
def test_a_real_change_is_told(step, trend):
    told = [trend_of(season(seed, lambda week: 15 + step * week, weeks=24)) for seed in range(20)]
    assert told.count(trend) >= 16


def test_moving_to_an_easier_language_is_no_progress():
    losses = season(1, lambda week: 20 if week < 6 else 4, setting=lambda week: week < 6)
    assert trend_of(losses) == "unclear"
    assert trend_of([loss._replace(setting=None) for loss in losses]) == "better"


def test_two_weeks_are_too_few_however_steep():
    assert trend_of(season(1, lambda week: 30 - 29 * week, weeks=2)) == "too_few"


def test_the_interval_holds_the_true_mean_about_as_often_as_it_says():
    weeks = [week.mean for seed in range(30) for week in weeks_of(season(seed, lambda _: 12))]
    assert 0.93 <= sum(abs(w.points - 12) <= w.margin for w in weeks) / len(weeks) < 1


def test_a_lucky_short_week_has_a_wide_interval():
    lucky = [Loss(0, MONDAY + timedelta(weeks=20, days=6), "last", None)] * 2
    *_, usual, last = weeks_of(season(1, lambda _: 12) + lucky)
    assert last.monday == MONDAY + timedelta(weeks=20)
    assert last.mean.margin > 2 * usual.mean.margin


def test_one_turn_has_no_interval():
    assert (mean_of([]), mean_of([Loss(7, MONDAY, 1, None)])) == (None, (1, 7, None))
