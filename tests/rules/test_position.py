import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES, STANDARD_BONUSES, Position, TileSet, parse_square, square_name
from tests.rules.examples import position

GOOD = position("AEHKRS?", {"G8": "HUS"}).to_dict()
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=16),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("squares"), inner),
    max_leaves=6,
)


def test_the_standard_layout():
    assert Counter("".join(STANDARD_BONUSES)) == {".": 161, "d": 24, "t": 20, "D": 12, "T": 8}
    assert tuple(map("".join, zip(*STANDARD_BONUSES, strict=True))) == STANDARD_BONUSES


def test_the_layout_is_the_apps(shared):
    label = json.loads((shared / "screenshots/da-composed-01.json").read_text(encoding="utf-8"))
    assert tuple(label["bonuses"]) == STANDARD_BONUSES


@pytest.mark.parametrize("language", LANGUAGES)
def test_tile_codes_go_both_ways(language):
    tiles = TileSet.of(language)
    assert [tiles.tile(tiles.code(tile)) for tile in tiles.bag()] == list(tiles.bag())
    assert tiles.bag()["?"] == 2


def test_square_names():
    assert (square_name((7, 7)), parse_square(" o15 ")) == ("H8", (14, 14))


@pytest.mark.parametrize("name", ["P1", "A16", "A0", "8H", "", "Å1"])
def test_no_such_square(name):
    with pytest.raises(FeudbotError, match="from A1 to O15"):
        parse_square(name)


@pytest.mark.parametrize("rack", ["æå*", "Æ Å _", "Æ,Å,?", "ÆA\u030a?", ["Æ", "å", "?"]])
def test_racks_as_people_type_them(rack):
    assert position(rack).rack == ("Æ", "Å", "?")


def test_numbers_as_other_programs_write_them():
    read = position("A", scores=[212.0, "187"], passes="1")
    assert (read.scores, read.passes) == ((212, 187), 1)


def test_pending_tiles_go_back_to_the_rack():
    read = position("AB", {"G8": "HUSEt"}, pending=[[7, 9], [7, 10]])
    assert read == position("ABE?", {"G8": "HUS"})


def test_unseen_counts_a_played_blank_as_a_blank():
    unseen = Counter(position("?Z", {"G8": "HUs"}).unseen)
    assert (unseen["?"], unseen["Z"], unseen["S"], unseen["H"]) == (0, 0, 6, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"language": "xx"}, "not a Wordfeud language"),
        ({"rack": None}, 'no "rack"'),
        ({"rack": "AAAAAAAA"}, "8 tiles"),
        ({"language": "es", "rack": "CHAEIOUS"}, "two letters in brackets"),
        ({"rack": "Q"}, "'Q' in the rack is not a tile in Danish"),
        ({"board": GOOD["board"][1:]}, "14 rows"),
        ({"board": ["...", *GOOD["board"][1:]]}, "Row 1 .* 3 squares"),
        ({"board": ["?" * 15, *GOOD["board"][1:]]}, "on A1 is not a tile"),
        ({"bonuses": ["x" * 15] * 15}, "not a bonus"),
        ({"scores": [1, True]}, "two whole numbers"),
        ({"last_move": {"squares": [[15, 0]]}}, "from 0 to 14"),
        ({"scores": [1, 2.5]}, "two whole numbers"),
        ({"passes": 3}, "third pass"),
    ],
)
def test_a_malformed_position_is_told_why(change, cause):
    with pytest.raises(FeudbotError, match=cause):
        Position.from_dict(GOOD | change)


@given(st.sampled_from([*GOOD, "scores", "last_move", "passes", "pending"]), ANY_JSON)
def test_any_value_is_refused_or_makes_a_whole_position(key, value):
    try:
        read = Position.from_dict(GOOD | {key: value})
    except FeudbotError as error:
        assert str(error).endswith(".")
    else:
        assert Position.from_dict(read.to_dict()) == read
