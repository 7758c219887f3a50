"""The screen's count of the bag, against the tiles that were read."""

import json
from dataclasses import replace

import pytest

from feudbot import Doubt, Position, Reading
from feudbot.rules import EMPTY, parse_square
from feudbot.vision.checksum import checked
from tests.games.examples import THIRD
from tests.strategy.games import position_when


def misread(position, at, tile=EMPTY, **fields):
    board = position.board_with([(*parse_square(at), tile)])
    return checked(Reading(replace(position, board=board), tiles_left=position.in_bag, **fields))


def miscounts(reading):
    codes = ("tiles_missing", "tiles_too_many", "miscount_here")
    return [doubt for doubt in reading.doubts if getattr(doubt.message, "code", None) in codes]


def test_a_count_that_agrees_raises_no_doubt():
    for position in THIRD, position_when(lambda p: not p.in_bag and len(p.rack) < 7)[0]:
        assert not checked(Reading(position, tiles_left=position.in_bag)).doubts


def test_a_rack_that_was_not_found_is_not_blamed_on_the_board():
    assert not checked(Reading(replace(THIRD, rack=()), tiles_left=THIRD.in_bag)).doubts


@pytest.mark.parametrize(
    ("at", "tile", "code"), [("K13", EMPTY, "tiles_missing"), ("G8", "X", "tiles_too_many")]
)
def test_the_square_that_would_mend_the_words_comes_first(at, tile, code):
    first, *_ = miscounts(misread(THIRD, at, tile))
    assert (first.message.code, first.square) == (code, parse_square(at))
    assert f"shows {THIRD.in_bag} tiles left" in first.message
    assert at in first.message


def test_a_square_in_doubt_is_the_first_suspect():
    doubt = Doubt("square", "Odd.", parse_square("A1"))
    reading = checked(Reading(THIRD, (doubt,), tiles_left=THIRD.in_bag - 1))
    assert miscounts(reading)[0].square == doubt.square


def test_a_correction_settles_it():
    assert not checked(replace(misread(THIRD, "K13"), position=THIRD)).doubts


def test_most_lost_tiles_of_real_boards_are_pointed_at(shared):
    hits = []
    for label in sorted((shared / "screenshots").glob("*-01.json")):
        position = Position.from_dict(json.loads(label.read_text(encoding="utf-8")))
        for row, column, _ in position.placed[::9] if position.in_bag else ():
            lacking = replace(position, board=position.board_with([(row, column, EMPTY)]))
            found = miscounts(checked(Reading(lacking, tiles_left=position.in_bag)))
            assert found
            hits.append((row, column) in {doubt.square for doubt in found})
    assert sum(hits) > 0.6 * len(hits) > 20
