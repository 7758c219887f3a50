"""Doubts, notes and readings, as scripts written for the first release use them."""

import json
from dataclasses import replace

import pytest

from feudbot.render.forms import report_json
from feudbot.review.consult import consult
from feudbot.review.reading import Overrides, read_position
from feudbot.rules import Position
from feudbot.rules.reading import Doubt, Reading
from feudbot.strategy.thinking import Thinking

TYPED = {
    "language": "da",
    "rack": "KAFFERS",
    "board": ["." * 15] * 7 + [".......HUS....."] + ["." * 15] * 7,
}


def test_a_doubt_is_made_of_a_kind_and_a_sentence():
    doubt = Doubt("letter", "Look at I8.")
    assert (doubt.kind, doubt.message) == ("letter", "Look at I8.")
    assert (doubt.square, doubt.rack_slot, doubt.read, doubt.alternatives) == (None, None, None, ())
    assert {doubt} == {Doubt(kind="letter", message="Look at I8.")}
    whole = Doubt("letter", "Look at I8.", (7, 8), None, "U", ("V",))
    assert replace(doubt, square=(7, 8), read="U", alternatives=("V",)) == whole


def test_typed_input_gives_a_reading():
    reading = read_position(json.dumps(TYPED).encode())
    assert isinstance(reading, Reading)
    assert reading == Reading(Position.from_dict(TYPED), (), (), False, (0, 0, 0, 0))
    assert reading.unplayed == ()


def test_notes_and_messages_are_strings():
    reading = read_position(json.dumps(TYPED).encode(), Overrides(fixes=("A1=Z",)))
    [note], [doubt] = reading.notes, reading.doubts
    assert isinstance(note, str)
    assert isinstance(doubt, Doubt)
    assert isinstance(doubt.message, str)
    assert json.dumps(reading.notes) == '["As you corrected it, A1 is Z."]'
    assert (doubt.kind, doubt.square) == ("impossible", (0, 0))
    assert doubt.message == "The tile on A1 touches no other tile."


@pytest.mark.parametrize("kind", ["letter", "a kind of my own"])
def test_a_scripts_own_doubts_and_notes_reach_the_report(kind):
    doubts, notes = (Doubt(kind, "Look {again}."),), ("Read by {hand}.",)
    reading = Reading(Position.from_dict(TYPED), doubts, notes, False, (0, 0, 0, 0))
    report = report_json(consult(reading, thinking=Thinking("greedy", k=1, n=1)))
    assert [(doubt["kind"], doubt["message"]) for doubt in report["doubts"]] == [
        (kind, "Look {again}.")
    ]
    assert report["notes"] == ["Read by {hand}."]
