"""Real screenshots, which are not part of the project."""

import pytest

from scripts.drawn_games import WEAR
from scripts.measure_reading import labelled, outcome


@pytest.mark.parametrize("form", ["as taken", "360 px, JPEG 35"])
def test_real_screenshots_read_exactly_and_without_doubt(shared, form):
    files = sorted((shared / "screenshots").glob("*.png"))
    results = [outcome(WEAR[form](picture), true) for picture, true in labelled(files)]
    assert {result for result, _ in results} == {"exact"}
    assert sum(scored for _, scored in results) > len(files) / 2


def test_sharpening_does_not_pass_a_pending_tile_off_as_played(shared):
    [(picture, true)] = labelled([shared / "screenshots" / "nl-android-07.png"])
    assert outcome(WEAR["500 px, sharpened"](picture), true)[0] != "wrong in silence"
