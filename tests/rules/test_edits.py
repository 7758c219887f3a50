"""The bonus under a tile, and tiles across a change of language."""

import random
from dataclasses import replace

import pytest

from feudbot import FeudbotError, Position
from feudbot.rules import STANDARD_BONUSES
from feudbot.rules.hidden_bonus import bonus_under
from feudbot.rules.language_change import Rereading, in_language
from feudbot.rules.reading import Doubt, Reading
from scripts.drawn_games import random_layout
from tests.rules.examples import position

SQUARES = [(row, column) for row in range(15) for column in range(15)]


def as_seen(layout, covered):
    """As a screenshot has it, with nothing under the tiles."""
    board = ["".join("E" if (r, c) in covered else "." for c in range(15)) for r in range(15)]
    shown = [
        "".join("." if (r, c) in covered else layout[r][c] for c in range(15)) for r in range(15)
    ]
    return Position.from_dict({"language": "da", "rack": "A", "board": board, "bonuses": shown})


@pytest.mark.parametrize("tiles", [5, 50, 100])
def test_a_hidden_bonus_comes_from_the_same_layout_and_from_no_other(tiles):
    rng = random.Random(tiles)
    strangers = [Reading(as_seen(random_layout(rng), ())) for _ in range(10)]
    for _ in range(10):
        layout, (square, *others) = random_layout(rng), rng.sample(SQUARES, tiles)
        position, earlier = as_seen(layout, {square, *others}), as_seen(layout, others[::2])
        row, column = square
        assert bonus_under(position, square, [*strangers, Reading(earlier)]) == layout[row][column]
        unsure = Reading(earlier, (Doubt("square", "", square),))
        assert bonus_under(position, square, [*strangers, unsure, Reading(position)]) is None
        standard = as_seen(STANDARD_BONUSES, {square, *others})
        assert bonus_under(standard, square, strangers) == STANDARD_BONUSES[row][column]


def spelt(language, word, rack):
    return position(rack, {"H8": word}, language)


DANISH, ENGLISH = spelt("da", "SØIæ", "KÆÅR"), spelt("en", "SOJa", "KAAR")


@pytest.mark.parametrize(
    ("now", "language", "expected"),
    [
        (ENGLISH, "da", ("SØIæ", "KÆÅR")),
        (spelt("en", "SUJa", "KAEB"), "da", ("SUIæ", "KÆEB")),  # corrected meanwhile
        (spelt("en", "SOJa", "AAR"), "da", ("SØIæ", "ÆÅR")),  # the rack has moved up
        (spelt("nl", "SOJa", "KAAR"), "da", ("SØIæ", "KÆÅR")),  # by way of a third
        (ENGLISH, "nb", ("SØJæ", "KÆÅR")),
        (ENGLISH, "sv", ("SOJa", "KAÅR")),
    ],
)
def test_a_language_gets_its_letters_back(now, language, expected):
    now = replace(now, scores=(1, 2))
    changed = in_language(now, language, [Rereading(DANISH, ENGLISH)])
    assert changed == replace(spelt(language, *expected), scores=(1, 2))


def test_a_tile_that_the_language_lacks_is_refused():
    with pytest.raises(FeudbotError, match="not a tile in English"):
        in_language(DANISH, "en")
