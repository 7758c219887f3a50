import numpy as np

from feudbot import Candidate, Move
from feudbot.strategy.trials import Trial, contenders, ranked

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


def test_a_clearly_better_chance_beats_more_points():
    assert order(trial(0, 30, 0.60), trial(1, 20, 0.70)) == "BA"


def test_points_decide_between_chances_within_the_noise():
    assert order(trial(0, 30, 0.695), trial(1, 20, 0.70)) == "AB"


def test_a_gap_within_the_noise_is_marked():
    candidates = ranked([trial(0, 30), trial(1, 29), trial(2, 10)], [], noisy=True)
    assert [candidate.close_to_next for candidate in candidates] == [True, False, None]
