from dataclasses import replace

import numpy as np
import pytest

from feudbot import Candidate, Move
from feudbot.strategy.simulation.trials import Trial, contenders, ranked, shrink_to_priors

NOISE = np.random.default_rng(0).normal(size=(4, 400))
NOISE -= NOISE.mean(axis=1, keepdims=True)


def trial(number, gain, chance=None):
    chances = np.empty(0) if chance is None else chance + 0.1 * NOISE[number]
    return Trial(Candidate(Move.swap("ABCD"[number]), 0), gain + 20 * NOISE[number], chances)


def order(*trials):
    return "".join(c.move.tiles[0] for c in ranked(list(trials), [], noisy=True))


def test_only_a_move_that_is_clearly_behind_is_dropped():
    near, best, far = trial(0, 29), trial(1, 30), trial(2, 20)
    assert contenders([near, best, far]) == [near, best]


def test_a_move_stays_only_while_the_deals_to_come_could_save_it():
    near, best = trial(0, 28), trial(1, 30)
    assert contenders([near, best], to_come=4000) == [near, best]
    assert contenders([near, best], to_come=20) == [best]


def test_a_candidates_own_figure_counts_as_some_deals():
    lucky, liked = trial(0, 31), trial(1, 30)
    liked.candidate = replace(liked.candidate, value=29)
    assert contenders([lucky, liked], to_come=0) == [lucky]
    assert contenders([lucky, liked], to_come=0, prior_deals=100) == [liked]
    shrink_to_priors(lucky, [lucky, liked], 100)
    assert liked.gains.mean() - lucky.gains.mean() == pytest.approx(0.8 * -1 + 0.2 * 29)


def test_a_clearly_better_chance_beats_more_points():
    assert order(trial(0, 30, 0.60), trial(1, 20, 0.70)) == "BA"


def test_points_decide_between_chances_within_the_noise():
    assert order(trial(0, 30, 0.695), trial(1, 20, 0.70)) == "AB"


def test_a_dropped_move_keeps_a_higher_value_only_if_it_wins_less_often():
    best, richer, luckier = trial(0, 20, 0.5), trial(1, 23, 0.495), trial(2, 22, 0.51)
    values = {c.move.tiles[0]: c.value for c in ranked([best], [richer, luckier], noisy=True)}
    assert values == pytest.approx({"A": 20, "B": 23, "C": 20})


def test_a_gap_within_the_noise_is_marked():
    candidates = ranked([trial(0, 30), trial(1, 29), trial(2, 10)], [], noisy=True)
    assert [candidate.close_to_next for candidate in candidates] == [True, False, None]
