import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES, Position, Rules, TileSet
from feudbot.rules.typed import MAX_POSITION_BYTES, parse_scores, parse_typed, write_typed
from tests.rules.examples import position

WANTED = position("ÆØÅKRS?", {"G8": "HUs", "I9 down": "ÅRET"})
ROWS = WANTED.to_dict()["board"]
TEXT = "\n".join([*ROWS, "ÆØÅKRS?", ""])
JSON = json.dumps(WANTED.to_dict(), ensure_ascii=False, indent=1)


def read(content):
    data = content if isinstance(content, bytes) else content.encode()
    return Position.from_dict({"language": "da"} | parse_typed(data).fields)


def with_rows(rows, rack="ÆØÅKRS?"):
    return "\n".join([*rows, rack])


@st.composite
def positions(draw):
    tiles, rng = (
        TileSet.of(draw(st.sampled_from(LANGUAGES))),
        draw(st.randoms(use_true_random=True)),
    )
    faces = [*tiles.letters, *map(str.lower, tiles.letters), *"." * draw(st.integers(60, 900))]
    board = tuple(tuple(rng.choices(faces, k=15)) for _ in range(15))
    bonuses = tuple("".join(rng.choices("dtDT........", k=15)) for _ in range(15))
    score, square = st.integers(-99, 999), st.integers(0, 14)
    return Position(
        Rules(tiles, bonuses) if draw(st.booleans()) else Rules(tiles),
        board,
        tuple(draw(st.lists(st.sampled_from([*tiles.letters, "?"]), max_size=7))),
        draw(st.none() | st.tuples(score, score)),
        tuple(sorted(draw(st.sets(st.tuples(square, square), max_size=7)))),
        draw(st.integers(0, 2)),
    )


@given(positions())
def test_both_forms_read_back(any_position):
    assert read(write_typed(any_position)) == any_position
    assert read(json.dumps(any_position.to_dict())) == any_position


@pytest.mark.parametrize("form", [TEXT, JSON, write_typed(WANTED)], ids=["bare", "json", "read"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_as_editors_save_it(form, encoding, newline):
    assert read(form.replace("\n", newline).encode(encoding)) == WANTED


TYPINGS = {
    "autocorrected, as ANSI": "Anna’s\n".encode("cp1252")
    + TEXT.replace("...", "…").encode("cp1252"),
    "autocorrected, as UTF-16": TEXT.replace("....", ".…").encode("utf-16"),
    "copied with unseen marks": TEXT.replace("\n", "\u200b\n"),
    "decomposed": unicodedata.normalize("NFD", TEXT),
    "spaces": with_rows(map(" ".join, ROWS), "Æ Ø Å K R S ?"),
    "groups of five": with_rows(f"{r[:5]} {r[5:10]} {r[10:]}" for r in ROWS),
    "title of 15 letters": "Game against Anna\n" + TEXT,
    "title like a rack": "Anna\n\n" + TEXT,
    "title like a label": "Letters from Monday....\n" + TEXT,
    "underlined title": "Wordfeud\n---------------\n" + TEXT,
    "star": TEXT.replace("?", "*"),
    "lower-case rack": with_rows(ROWS, "æøåkrs_"),
    "rack above": "rack = ÆØÅKRS?\n" + with_rows(ROWS, ""),
    "in Danish": "Sprog: dansk\n" + with_rows(ROWS, "Brikker: ÆØÅKRS?"),
    "dashes": TEXT.replace(".", "-"),
    "autocorrected dots": TEXT.replace("...", "…"),
    "numbered": with_rows(f"{n:2}|{row}|{n}" for n, row in enumerate(ROWS, 1)),
    "numbered as a list": with_rows(f"{n}. {row}" for n, row in enumerate(ROWS, 1)),
    "double spaced": TEXT.replace("\n", " \n\n"),
    "fenced": f"```\n{TEXT}```",
    "spreadsheet": with_rows((";".join(r).replace(".", "") for r in ROWS), "ÆØÅKRS?" + ";" * 14),
    "copied cells": with_rows("\t".join(row).replace(".", "") for row in ROWS),
    "JSON decomposed": unicodedata.normalize("NFD", JSON),
    "JSON with capitals": JSON.replace('"rack"', '"Rack"').replace('"da"', '"Danish"'),
    "JSON from read": f'{{"position": {JSON}, "doubts": []}}',
}


@pytest.mark.parametrize("name", TYPINGS)
def test_as_people_type_it(name):
    assert read(TYPINGS[name]) == WANTED


REFUSALS = {
    "empty": (b"", "is empty"),
    "binary": (bytes(range(256)), "neither a picture nor a position"),
    "prose": ("Dear Anna,\nI won.\n", "neither a picture nor a position"),
    "short row": (TEXT.replace("HUs.", "HUs"), "Line 8 has 14 squares"),
    "missing row": (with_rows(ROWS[1:]), "14 rows"),
    "extra row": (with_rows([ROWS[0], *ROWS]), "16 rows"),
    "rows out of order": (write_typed(WANTED).replace("\n 2 ", "\n 3 "), "numbered 3"),
    "two racks": (TEXT + "ABC", "'rack' twice"),
    "long rack": (with_rows(ROWS, "ABCDEFGH"), "8 tiles"),
    "two boards": (with_rows(ROWS + ROWS), "not a bonus"),
    "bad scores": (TEXT + "Scores: many", "not two scores"),
    "cut JSON": (JSON[:100], "not valid JSON"),
    "deep JSON": ('{"a":' * 10_000, "neither a picture nor a position"),
    "JSON in a list": (f"[{JSON}]", "neither a picture nor a position"),
    "UTF-16 with no mark": (TEXT.encode("utf-16-le"), "neither a picture nor a position"),
    "too large": (TEXT + " " * MAX_POSITION_BYTES, "limit of 1 MB"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_refusals_name_the_cause(name):
    content, cause = REFUSALS[name]
    with pytest.raises(FeudbotError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ('{\r\n "rack": “ABC”}', 2, 10),
        ('{"board": ["…",\n\n  ,]}', 3, 3),
        ('Monday\n{"board": []}', 1, 1),
        ('{"board": []}\n{"board": []}', 2, 1),
    ],
)
def test_broken_json_is_refused_with_its_line_and_column(text, line, column):
    with pytest.raises(FeudbotError) as refusal:
        read(text)
    fault = refusal.value.message
    assert (fault.code, fault.params) == ("position_not_json", {"line": line, "column": column})


def test_a_last_comma_is_not_mended():
    with pytest.raises(FeudbotError) as refusal:
        read(JSON.replace('"\n ]', '",\n ]'))
    assert refusal.value.code == "position_not_json"  # Python versions differ on the place


@settings(max_examples=300)
@given(st.sampled_from([TEXT, JSON]), st.integers(0, 600), st.integers(0, 9), st.binary(max_size=4))
def test_damage_is_refused_or_makes_a_whole_position(form, at, lost, junk):
    data = form.encode()
    try:
        damaged = read(data[:at] + junk + data[at + lost :])
    except FeudbotError as error:
        assert str(error).endswith(".")
    else:
        assert read(write_typed(damaged)) == damaged


@pytest.mark.parametrize("text", ["212-187", "212 187", "212 - 187", "212,187", "212–187"])
def test_scores(text):
    assert parse_scores(text) == (212, 187)


def test_negative_scores():
    assert {parse_scores(text) for text in ("-2 -3", "-2,-3", "-2--3")} == {(-2, -3)}


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("Points: 114 170", "scores", (114, 170)),
        ("point 114-170", "scores", (114, 170)),
        ("Pass: 2", "passes", 2),
        ("Pas = 1", "passes", 1),
        ("Sidste træk: H8 I8", "last_move", ((7, 7), (7, 8))),
    ],
)
def test_other_usual_labels_are_taken(line, field, value):
    assert getattr(read(f"{line}\n{TEXT}"), field) == value
    assert not parse_typed(f"{line}\n{TEXT}".encode()).notes


@pytest.mark.parametrize(
    "line", ["Pionts: 114 170", "Points: many", "Pass: 7", "114 170", "Bag: 3"]
)
@pytest.mark.parametrize("number", [1, 17])
def test_a_line_that_is_not_understood_is_named(line, number):
    text = f"{line}\n{TEXT}" if number == 1 else TEXT + line
    assert read(text) == WANTED
    said = f"Not understood, and so left out: line {number} ({line!r})."
    assert parse_typed(text.encode()).notes == (said,)


def test_frames_comments_and_a_program_s_own_keys_get_no_note():
    assert not parse_typed(f"# mine\n==========\n{TEXT}".encode()).notes
    data = WANTED.to_dict() | {"source": "me", "replies": []}
    assert not parse_typed(json.dumps(data).encode()).notes
    [note] = parse_typed(json.dumps(data | {"score": [1, 2], "pass": 1}).encode()).notes
    assert "'score' and 'pass'" in note
