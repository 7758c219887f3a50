"""A browser's hints and best grids in "Your data"."""

import pytest

from feudbot import FeudbotError
from tests.puzzles.examples import DAY
from tests.service.test_backup import HOWL, join, restore, saved

GAME, HINTS = f"puzzle.three-plays.{DAY}.en.easy", f"puzzle.hints.{DAY}.en.easy"
BEST = f"puzzle.best.{DAY}.en"
KEPT = {GAME: [[]] * 3, HINTS: 2, BEST: {"score": 40, "grid": HOWL}, "puzzle-colours": "sea"}


def test_they_come_back_in_another_browser():
    assert join({}, restore(saved(KEPT | {"puzzle-checked": {}}))["browser"])["store"] == KEPT
    assert join(KEPT, KEPT)["store"] == {}


def test_the_higher_best_is_kept():
    lower = {BEST: {"score": 30, "grid": HOWL[:3]}}
    assert join(lower, KEPT)["store"][BEST] == KEPT[BEST]
    assert join(KEPT, lower)["store"] == {}


def test_hints_from_elsewhere_count_unless_the_game_is_over_here():
    assert join({GAME: [[]], HINTS: 1}, KEPT)["store"][HINTS] == 2
    assert HINTS not in join({GAME: [[]] * 3}, KEPT)["store"]


@pytest.mark.parametrize("damaged", [{HINTS: "2"}, {HINTS: -1}, {BEST: {"score": 1, "grid": [[]]}}])
def test_damage_is_refused(damaged):
    with pytest.raises(FeudbotError, match="damaged"):
        restore(saved() | {"browser": damaged})
