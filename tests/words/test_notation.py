from dataclasses import replace

import pytest

from feudbot.errors import FeudbotError
from feudbot.rules import Position
from feudbot.words.notation import parse_play, parse_swap
from tests.play.boards import position_with

MAST = (7, 7, "across", "MAST")


def laid(text, rack, *words, **options):
    return "".join(tile for _, _, tile in parse_play(text, position_with(rack, *words, **options)))


@pytest.mark.parametrize(
    "text",
    ["H8 across CAT", " h8  A cat", "Cat at H8 across", "CAT H8 a", "H8 cat vandret"],
)
def test_the_ways_to_type_a_move(text):
    assert parse_play(text, position_with("CAT?")) == ((7, 7, "C"), (7, 8, "A"), (7, 9, "T"))


def test_a_word_may_be_the_name_of_a_direction():
    assert parse_play("H8 down DOWN", position_with("DOWN"))[-1] == (10, 7, "N")


def test_letters_on_the_board_are_not_laid_again():
    assert parse_play("I7 down CAT", position_with("CT", MAST)) == ((6, 8, "C"), (8, 8, "T"))


@pytest.mark.parametrize("text", ["H8 across CAt", "H8 across ca_t", "H8 across CA?T"])
def test_a_blank_can_be_asked_for(text):
    assert laid(text, "CAT?") == "CAt"


def test_a_blank_that_is_needed_goes_where_it_costs_least():
    assert laid("F6 across PEEP", "PEE?") == "PEEp"
    assert laid("C6 across PEEP", "PEE?") == "pEEP"  # F6 is a triple letter


def test_spanish_pairs_and_accents():
    assert parse_play("H8 a chál", position_with("[CH]AL", language="es"))[:2] == (
        (7, 7, "CH"),
        (7, 8, "A"),
    )


def test_stacking_lays_the_letters_that_differ():
    position = position_with("O", MAST)
    position = replace(position, rules=replace(position.rules, stacking=True))
    assert parse_play("H8 across MOST", position) == ((7, 8, "O"),)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("CAT", "H8 across WORD"),
        ("Z8 across CAT", "not a square"),
        ("N8 across CAT", "off the board"),
        ("H8 across MOST", "I8 has A, not O"),
        ("H8 across MAST", "on the board already"),
        ("A1 across C4T", "'4' is not a letter"),
        ("A1 across CA_", "which letter the blank is"),
        ("A1 across []", "whole word"),
    ],
)
def test_a_bad_move_gets_its_reason(text, reason):
    with pytest.raises(FeudbotError, match=reason):
        parse_play(text, position_with("CATO", MAST))


@pytest.mark.parametrize(
    ("text", "tiles"),
    [("cha", ("CH", "A")), ("[CH]", ("CH",)), ("c h", ("C", "H")), ("ll", ("L", "L"))],
)
def test_a_spanish_pair_is_swapped_as_the_rack_shows_it(text, tiles):
    position = Position.from_dict({"language": "es", "rack": "[CH]CHALL", "board": ["." * 15] * 15})
    assert parse_swap(text, position) == tiles
