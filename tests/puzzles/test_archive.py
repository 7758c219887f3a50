from datetime import date, timedelta

import pytest

from feudbot.play.puzzles.archive import streak
from tests.puzzles.examples import DAY


@pytest.mark.parametrize(
    ("days_ago", "current", "longest"),
    [
        ([], 0, 0),
        ([0, 0, 1], 2, 2),
        ([2, 1], 2, 2),  # today is not over
        ([2, 3, 4], 0, 3),
        ([0, 2, 3], 1, 2),
        ([-2, -1, 0], 1, 1),
        ([(DAY - date.min).days], 0, 1),
    ],
)
def test_a_streak_is_days_in_a_row_up_to_today(days_ago, current, longest):
    assert streak((DAY - timedelta(days=ago) for ago in days_ago), DAY) == (current, longest)
