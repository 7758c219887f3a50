"""Advice where the passes and swaps before the position have not been counted."""

from dataclasses import replace

import pytest

from feudbot import Position
from feudbot.review.consult import Thinking, consult
from feudbot.rules.reading import Reading
from tests.web.examples import typed


def advised(scores, strategy="equity", rack="VVUUJJF", **more):
    reading = Reading(Position.from_dict(typed(rack, scores=scores)), unmarked=True)
    report = consult(replace(reading, **more), thinking=Thinking(strategy, n=20, effort=0.05))
    is_noted = "passes_unknown" in [note.code for note in report.notes]
    return report.advice.candidates[0].move.kind, is_noted, report.reading.position.passes


@pytest.mark.parametrize("strategy", ["equity", "strong"])
@pytest.mark.parametrize("scores", [[0, 90], [95, 90], None])
def test_a_play_comes_first_where_a_swap_could_lose_the_game(scores, strategy):
    kind, is_noted, passes = advised(scores, strategy)
    assert (kind, is_noted, passes >= 1) == ("play", True, True)


def test_a_swap_stands_when_far_ahead_or_when_the_count_is_known():
    assert advised([300, 0]) == ("swap", False, 1)
    assert advised([0, 90], most_passes=0) == advised([0, 90], unmarked=False) == ("swap", False, 0)


def test_nothing_is_said_where_no_swap_tempts():
    assert advised([0, 90], rack="KAFFERS") == ("play", False, 1)
