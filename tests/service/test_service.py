"""The service by itself, as a front without a server uses it."""

import json
import math
import subprocess
import sys
import threading
from collections.abc import Generator
from dataclasses import replace

import pytest

from feudbot import FeudbotError
from feudbot.messages import Voice, speaking, translated
from feudbot.service import advice, games, practice, typed
from feudbot.service.operations import OPERATIONS, refusal_json
from feudbot.service.request import Request, hints_of
from feudbot.steps import finish
from tests.cli.running import FIXTURES
from tests.stored import current_game
from tests.web.examples import POSITION, played

DATA = json.dumps(POSITION).encode()
ON_A_PHONE = """
import json, os, sys, threading
for name in "starlette PIL pillow_heif cv2 rich click uvicorn".split():
    sys.modules[name] = None
threading.Thread.start = None
os.sched_getaffinity = lambda _: {0}

from feudbot.service import advice, practice, puzzles
from feudbot.service.operations import OPERATIONS
from feudbot.steps import finish

best = finish(OPERATIONS["POST /api/best"](advice.Question(data=sys.stdin.buffer.read(), n=10)))
game = practice.new(practice.NewGame(settings={"opponent": "beginner", "teacher": False}, seed=1))
game = finish(practice.reply(practice.AtStage(stage=game["stage"])))
puzzle = puzzles.three_plays_game(puzzles.GameSoFar(language="da"))
print(json.dumps([best["candidates"][0]["kind"], game["to_move"], puzzle["plays_left"]]))
"""


def test_it_works_without_threads_and_the_libraries_that_a_phone_lacks():
    command = [sys.executable, "-c", ON_A_PHONE]
    done = subprocess.run(command, input=DATA, capture_output=True, cwd=FIXTURES.parent)
    assert done.stdout.decode().strip() == '["play", 0, 3]', done.stderr.decode()


def test_every_operation_has_a_typed_request_and_answer():
    for operation in OPERATIONS.values():
        assert "return" in hints_of(operation)
        assert hints_of(operation).keys() <= {"asked", "return"}


def refusal_of(kind, fields):
    with pytest.raises(FeudbotError) as caught:
        kind.from_dict(fields)
    refused = refusal_json(caught.value)
    assert (refused["code"], refused["cause"]) == ("refused", "field_refused")
    return refused["params"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("k", value) for value in (51, 1.5, None, "\ud800")),
        *(("seconds", value) for value in (0, math.inf, math.nan, "inf", "nan")),
        ("common", "perhaps"),
        ("fix", "H8=A"),
        ("rack", "\ud800"),
        ("without", ["OK", "\ud800"]),
    ],
    ids=ascii,
)
def test_a_wrong_field_is_refused_by_name(field, value):
    assert refusal_of(advice.Question, {"data": DATA, field: value})["field"] == field


@pytest.mark.parametrize("seconds", [math.inf, "inf", "Infinity", "1e999", "nan"])
def test_a_number_without_an_upper_bound_must_be_finite(seconds):
    class Timed(Request):
        seconds: float

    assert refusal_of(Timed, {"seconds": seconds})["field"] == "seconds"


@pytest.mark.parametrize(
    ("changes", "field", "fault"),
    [
        ({"file": "x" * 256}, "readings[0].file", "field_long"),
        ({"doubts": [{"kind": "letter"}]}, "readings[0].doubts[0].message", "field_missing"),
        ({"position": {"\ud800": 1}}, "readings", "field_not_json"),
    ],
    ids=ascii,
)
def test_a_fault_deep_in_a_request_is_named_by_its_path(changes, field, fault):
    reading = {"file": "a", "position": {}} | changes
    params = refusal_of(games.Readings, {"readings": [reading]})
    assert (params["field"], params["fault"]["code"]) == (field, fault)


def test_an_unknown_key_is_ignored_whatever_it_holds():
    assert advice.Upload.from_dict({"data": DATA, "\ud800": math.nan}) == advice.Upload(data=DATA)


@pytest.mark.full_effort
def test_advice_comes_step_by_step_and_each_best_so_far_is_a_whole_answer():
    steps, shown = advice.best(advice.Question(data=DATA)), []
    with pytest.raises(StopIteration) as end:
        while True:
            shown.append(next(steps))
    shown = [best for best in shown if best]
    assert len(shown) > 2
    assert all(best.keys() == end.value.value.keys() and best["candidates"] for best in shown)


def test_an_analysis_fills_in_turn_by_turn(monkeypatch):
    monkeypatch.setattr(games, "BRIEF", replace(games.BRIEF, n=10, effort=0.01, threads=1))
    seen = [{"file": str(at), "position": played(1)[at][0].to_dict()} for at in (0, 2, 4, 6)]
    steps = games.analysis(games.ReadingsToAnalyse.from_dict({"readings": seen}))
    assert [best["games"][0]["judged"] for best in steps if best] == [1, 2, 3]


def test_a_hint_that_is_called_off_leaves_the_game_as_it_was_and_unlocked():
    stage = practice.new(practice.NewGame(position=POSITION, seed=1))["stage"]
    before, steps = current_game(), practice.hint(practice.NextHint(stage=stage))
    assert isinstance(steps, Generator)
    next(steps)
    clock = threading.Thread(target=practice.clock, args=[practice.AtStage(stage=stage)])
    clock.start()
    clock.join(60)
    steps.close()
    assert not clock.is_alive()
    assert current_game() == before


def test_time_that_is_reported_during_a_hint_is_not_lost():
    asked = practice.NewGame(position=POSITION, seed=1, settings={"timer": 10})
    stage = practice.new(asked)["stage"]
    steps = practice.hint(practice.NextHint(stage=stage))
    next(steps)
    practice.clock(practice.AtStage(stage=stage, seconds=11))
    game = finish(steps)
    assert game["hint"]
    assert [turn["kind"] for turn in game["turns"]] == ["overtime"]


def said_again(doubt, language):
    with speaking(Voice(language, "page")):
        kept = advice.Recheck.from_dict({"position": POSITION, "doubts": [doubt]})
        return translated(advice.recheck(kept))["doubts"][0]["message"]


RACK_TILE = {
    "kind": "rack",
    "message": "Rack tile 3 was read as E, but it may be F.",
    "rack_slot": 2,
    "read": "E",
    "alternatives": ["F"],
}


def test_a_kept_doubt_is_said_in_either_language_and_follows_its_rack_tile():
    with speaking(Voice("da")):
        asked = advice.Recheck.from_dict({"position": POSITION, "doubts": [RACK_TILE]})
        kept = advice.recheck(asked)["doubts"][0]
        kept = json.loads(json.dumps(translated(kept)))
    assert "nr. 3" in kept["message"]
    assert said_again(kept, "en") == RACK_TILE["message"]
    assert said_again(kept | {"rack_slot": 1}, "en").startswith("Rack tile 2 was read as E")


@pytest.mark.parametrize(
    "odd",
    [
        {"code": "no_such_code", "params": {}},
        {"code": "tile_unsure", "params": {"read": {"code": 1}}},
        {"code": "share", "params": {"share": "half"}},
    ],
)
def test_a_doubt_with_odd_parameters_keeps_its_own_sentence(odd):
    assert said_again(RACK_TILE | odd, "en") == RACK_TILE["message"]
    assert said_again({"kind": "new kind", "message": "Mine."} | odd, "da") == "Mine."


def test_typed_tiles_keep_pairs_together_and_a_blank_a_blank():
    board = ["." * 15] * 7 + ["." * 8 + "i" + "." * 6] + ["." * 15] * 7
    spanish = {"language": "es", "rack": "", "board": board}
    word = typed.typed_tiles(typed.TypedTiles(position=spanish, text="chino", square=(7, 7)))
    assert word["placements"] == [(7, 7, "CH"), (7, 8, "i"), (7, 9, "N"), (7, 10, "O")]
    rack = typed.typed_tiles(typed.TypedTiles(position=spanish, text="lla, [rr] c h_"))
    assert rack["tiles"] == ["LL", "A", "RR", "C", "H", "?"]
