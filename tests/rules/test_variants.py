"""Positions under any rules: they survive JSON, and cannot be built wrong."""

import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES, Position, Rules, TileSet
from feudbot.rules.impossible import impossibilities
from feudbot.rules.typed import parse_typed, write_typed
from tests.rules.examples import position

STANDARD = position("AEHKRS?", {"G8": "HUS"}, scores=[9, 0], last_move=[[7, 6], [7, 7], [7, 8]])
RULES, TILES = STANDARD.rules, STANDARD.tiles
ENTRIES = st.tuples(st.integers(0, 4), st.integers(0, 63))


@st.composite
def tile_sets(draw):
    tiles = TileSet.of(draw(st.sampled_from(LANGUAGES)))
    kind = draw(st.sampled_from(["Wordfeud's", "changed", "own"]))
    if kind == "own":
        letters = st.sampled_from([*"ABCDEHNÆØÑЖΩ", "CH", "NY"])
        table = draw(st.dictionaries(letters, ENTRIES, min_size=1))
        table["?"] = draw(st.integers(0, 2)), 0
        return TileSet.from_table(draw(st.sampled_from(["da", "xx"])), "My own", table)
    changes = draw(st.dictionaries(st.sampled_from(tiles.letters), ENTRIES, max_size=5))
    table = tiles.table() | (changes if kind == "changed" else {})
    return TileSet.from_table(tiles.language, tiles.name, table)


@st.composite
def positions(draw):
    tiles, rng = draw(tile_sets()), draw(st.randoms(use_true_random=True))
    size = draw(st.just(15) | st.integers(2, 15))
    changes = {
        "bingo_bonus": st.integers(0, 1000),
        "shortest_word": st.integers(2, 15),
        "pass_limit": st.integers(1, 6),
        "leftovers": st.just("deducted"),
        "stacking": st.booleans(),
    }
    bonuses = tuple("".join(rng.choices("dtDT....", k=size)) for _ in range(size))
    rules = Rules(tiles, bonuses, **draw(st.fixed_dictionaries({}, optional=changes)))
    faces = [*sorted(rules.faces), *"." * 100]
    score, line = st.integers(-999, 999), st.integers(0, size - 1)
    return Position(
        rules,
        [rng.choices(faces, k=size) for _ in range(size)],
        draw(st.lists(st.sampled_from([*tiles.letters, "?"]), max_size=7)),
        draw(st.none() | st.tuples(score, score)),
        draw(st.lists(st.tuples(line, line), max_size=7)),
        draw(st.integers(0, rules.pass_limit)),
    )


@settings(max_examples=400)
@given(positions())
def test_any_position_reads_back(any_position):
    assert Position.from_dict(any_position.to_dict()) == any_position
    for text in (json.dumps(any_position.to_dict()), write_typed(any_position)):
        assert Position.from_dict(parse_typed(text.encode()).fields) == any_position
    assert pickle.loads(pickle.dumps(any_position)) == any_position


def test_only_what_differs_from_wordfeud_is_written():
    assert "rules" not in STANDARD.to_dict()
    tiles = TileSet.from_table("da", TILES.name, TILES.table() | {"H": (1, 4), "?": (1, 0)})
    changed = replace(STANDARD, rules=Rules(tiles, leftovers="deducted")).to_dict()
    assert changed["rules"] == {"tiles": {"?": [1, 0], "H": [1, 4]}, "leftovers": "deducted"}
    assert replace(STANDARD, passes=3).to_dict()["rules"] == {"pass_limit": 3}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": "classic"}, "must be an object"),
        ({"rules": {"passlimit": 4}}, "no other keys than .*pass_limit"),
        ({"rules": {"size": 11}}, "15 rows, but it needs 11"),
        ({"rules": {"size": 16}}, '"size" must be a whole number from 2 to 15'),
        ({"rules": {"size": 2}, "board": [".."] * 2, "bonuses": None}, "list of 2 lines"),
        ({"board": ["." * 11] * 11}, "11 rows, but it needs 15"),
        ({"rules": {"tiles": {"A": 3}}}, r"\[count, points\]"),
        ({"rules": {"tiles": {"H": None}}}, "'H' on G8 is not a tile"),
        ({"rules": {"pass_limit": 4}, "passes": 5}, "from 0 to 4"),
        ({"rules": {"stacking": True}, "language": "xx"}, "not a Wordfeud language"),
    ],
)
def test_malformed_rules_are_told_why(change, cause):
    with pytest.raises(FeudbotError, match=cause):
        Position.from_dict(STANDARD.to_dict() | change)


KEYS = ("size", "name", "tiles", "bingo_bonus", "shortest_word", "pass_limit", "leftovers")
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 70) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("Aq?1ß"), inner),
    max_leaves=4,
)


@settings(max_examples=500)
@given(st.sampled_from([*KEYS, "stacking"]), ANY_JSON)
def test_any_rule_is_refused_or_makes_a_whole_position(key, value):
    try:
        read = Position.from_dict(STANDARD.to_dict() | {"rules": {key: value}})
    except FeudbotError as error:
        assert error.code != "refused"
    else:
        assert Position.from_dict(read.to_dict()) == read


def lettered(letters):
    return {"letters": letters, "counts": [1] * len(letters), "points": [1] * len(letters)}


@pytest.mark.parametrize(
    ("value", "change", "cause"),
    [
        (TILES, lettered([chr(0x410 + at) for at in range(32)]), "1 to 31"),
        *((TILES, lettered(letters), "capital letters") for letters in ("", "BA", "AA", "a", "1")),
        (TILES, {"counts": TILES.counts[1:]}, "each with a count"),
        (TILES, {"counts": [5] * 27}, "137 tiles.*at most 127"),
        (TILES, {"counts": [-1] * 27}, "from 0 to 127"),
        (TILES, {"points": [64] * 27}, "from 0 to 63"),
        (TILES, {"blanks": 3}, "from 0 to 2"),
        (RULES, {"bonuses": ["." * 16] * 16}, "at most 15"),
        (RULES, {"bonuses": ["..", ".q"]}, "'q' on B2 is not a bonus"),
        (RULES, {"bingo_bonus": 1001}, "from 0 to 1000"),
        (RULES, {"shortest_word": 1}, "from 2 to 15"),
        (RULES, {"pass_limit": 0}, "from 1 to 6"),
        (RULES, {"pass_limit": 7}, "from 1 to 6"),
        (RULES, {"leftovers": "doubled"}, "transferred, deducted"),
        (RULES, {"stacking": "no"}, "true or false"),
        (STANDARD, {"rack": "AAAAAAAA"}, "8 tiles"),
        (STANDARD, {"rack": "a"}, "'a' in the rack"),
        (STANDARD, {"board": STANDARD.board[1:]}, "14 rows"),
        (STANDARD, {"board": [*STANDARD.board[1:], "." * 16]}, "Row 15 .* 16 squares"),
        (STANDARD, {"board": STANDARD.board_with([(0, 1, "Q")])}, "'Q' on B1"),
        (STANDARD, {"rules": Rules(TILES, [".."] * 2)}, "needs 2"),
        (STANDARD, {"passes": 4}, "from 0 to 3"),
        (STANDARD, {"passes": -1}, "from 0 to 3"),
        (STANDARD, {"last_move": [(-1, 0)]}, "from 0 to 14"),
        (STANDARD, {"scores": (1, 2, 3)}, "two whole numbers"),
        (STANDARD, {"scores": (2**40, 0)}, "two whole numbers"),
        (STANDARD, {"scores": (float("nan"), 0)}, "two whole numbers"),
    ],
)
def test_a_value_cannot_be_built_wrong(value, change, cause):
    with pytest.raises(FeudbotError, match=cause):
        replace(value, **change)


def test_lists_and_numpys_values_become_plain_ones():
    tiles = replace(TILES, counts=np.array(TILES.counts), points=list(TILES.points))
    rules = Rules(tiles, list(RULES.bonuses), np.int64(40))
    rows, rack = [list(row) for row in STANDARD.board], list(STANDARD.rack)
    made = Position(rules, rows, rack, np.array([9, 0]), np.array(STANDARD.last_move), np.int8(0))
    rows[0][0] = rack[0] = "spoilt"
    assert {made} == {STANDARD}
    assert json.dumps(made.to_dict()) == json.dumps(STANDARD.to_dict())


def test_too_many_of_a_tile_is_a_doubt_and_no_refusal():
    crowded = replace(STANDARD, rack=tuple("???ZZZZ"))
    assert [doubt.read for doubt in impossibilities(crowded)] == ["?", "Z"]
