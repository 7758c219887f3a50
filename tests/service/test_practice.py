"""The household's practice games, and that each step is safe to repeat."""

import codecs
import json
from collections.abc import Generator
from dataclasses import replace

import pytest

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.play import computer, current, kept, savegame, turns
from feudbot.service.operations import OPERATIONS
from feudbot.service.request import hints_of
from feudbot.steps import finish
from tests.conftest import ROOT
from tests.play.games import MAST, dealt, played, trial

IDA, BO = "a" * 16, "b" * 16
CAT = [[6, 8, "C"], [8, 8, "T"]]


def call(route, **fields):
    method, _, path = route.partition(" ") if " " in route else ("POST", "", route)
    operation = OPERATIONS[f"{method} /api/play/{path}".rstrip("/")]
    answer = operation(hints_of(operation)["asked"].from_dict(fields))
    return finish(answer) if isinstance(answer, Generator) else answer


def refusal(route, **fields):
    with pytest.raises(FeudbotError) as raised:
        call(route, **fields)
    return raised.value.code


def sit(owner=IDA, **settings):
    """The fields that a step needs."""
    practice = kept.start(trial("CATXZQE", MAST, **{"teacher": False} | settings), owner)
    return {"owner": owner, "game": practice.id, "stage": practice.stage}


def names(owner=IDA):
    return [(game["name"], game["own"]) for game in call("GET games", owner=owner)["games"]]


def opened(content, owner=BO):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return call("games/open", data=data, owner=owner)


def test_a_browsers_new_game_leaves_the_others_and_the_stored_one():
    current.begin(stored := dealt())
    first = call("new", owner=IDA, game="1" * 16, name=" Mod  mor ")
    assert call("new", owner=IDA, game="1" * 16)["position"] == first["position"]
    call("new", owner=BO, game="2" * 16)
    assert (names(), current.loaded()) == ([("Game 2", False), ("Mod mor", True)], stored)
    assert call("GET ")["game"]["id"] == stored.id
    assert "rack" not in json.dumps(call("GET games", owner=BO))


@pytest.mark.parametrize(
    "route",
    [
        *("GET ", "GET square", "GET games/file", "games/rename", "games/delete", "new"),
        *("preview", "turn", "reply", "hint", "clock", "allow", "strike"),
    ],
)
def test_only_its_owner_reaches_a_game(route):
    asked = sit(timer=10, flexible=True) | {"owner": BO, "seconds": 99, "kind": "pass"}
    before = kept.load(asked["game"])
    assert refusal(route, **asked, at="H8", name="x", words=["XA"], word="XA") == "game_taken"
    assert kept.load(asked["game"]) == before


@pytest.mark.parametrize(
    "bad", [{"game": "../game"}, {"game": None}, {"owner": None}, {"owner": ""}]
)
def test_a_game_needs_both_ids(bad):
    assert refusal("clock", **sit() | bad) == "field_refused"


@pytest.mark.parametrize("is_stored", [False, True])
@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("turn", {"kind": "play", "placements": CAT}),
        ("turn", {"kind": "play", "placements": [[6, 8, "X"]]}),
        ("turn", {"kind": "swap", "tiles": ["Z", "Q"]}),
        ("turn", {"kind": "pass"}),
        ("turn", {"kind": "resign"}),
        ("hint", {"seen": 0}),
        ("allow", {"words": ["XA"]}),
        ("clock", {}),
    ],
    ids=str,
)
def test_a_step_that_is_repeated_counts_once(route, fields, is_stored):
    asked = sit(spelling="value", flexible=True, hints=3, timer=30)
    if is_stored:
        current.begin(kept.loaded(asked["game"]).practice)
        asked = {"stage": asked["stage"]}
    first = call(route, **asked, **fields, seconds=31)
    assert first["turns"][0]["kind"] == "overtime"
    assert call(route, **asked, **fields, seconds=31) == first


def test_a_repeat_that_comes_late_gets_the_game_as_it_stands_but_another_move_does_not():
    asked = sit(flexible=True, timer=30)
    moved = asked | {"stage": call("turn", **asked, kind="play", placements=CAT)["stage"]}
    answered = call("reply", **moved)
    assert call("reply", **moved, seconds=99) == answered
    assert call("turn", **asked, kind="play", placements=CAT[::-1]) == answered
    assert refusal("turn", **asked, kind="pass") == "game_moved_on"
    word, late = answered["strikable"][0], asked | {"stage": answered["stage"]}
    again = call("reply", **asked | {"stage": call("strike", **late, word=word)["stage"]})
    assert call("strike", **late, word=word) == again
    assert refusal("strike", **late, word=again["strikable"][0]) == "game_moved_on"


def test_a_game_goes_to_and_fro_by_file_and_two_that_part_ways_both_stay():
    asked = sit()
    key = current.GameKey(asked["game"], IDA)
    early = call("GET games/file", **asked)["content"]
    here = savegame.from_json(early)
    further = savegame.to_json(computer.reply(played(here, "I7 down CAT")))
    later, again = opened(further, IDA), opened(early, IDA)
    assert len(later["turns"]) == len(again["turns"]) == 2
    assert later["notice"] is None and "had come further" in again["notice"]
    other = savegame.to_json(turns.pass_turn(here))
    assert opened(other)["id"] == opened(other)["id"] != key.game
    assert opened(other)["notice"].endswith('is "Game 1 (2)".')
    assert (len(names()), len(current.loaded(key=key).turns)) == (2, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_game_of_the_first_release_opens_from_its_file(encoding):
    text = (ROOT / "fixtures/practice.json").read_text(encoding="utf-8").replace("\n", "\r\n")
    game = opened(text.encode(encoding))
    assert (game["players"][0]["name"], game["name"]) == ("Åse", "Game 1")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda game: b"", "not a practice game"),
        (lambda game: codecs.BOM_UTF16 + b"\x89PNG", "not a practice game"),
        (lambda game: [1, 2], "not a practice game"),
        (lambda game: json.dumps(game).encode()[:500], "is damaged"),
        (lambda game: b'{"seed": 1,\n "turns": ?}', "line 2, column 11"),
        (lambda game: game | {"name": "\x1b[2J"}, "is damaged"),
        (lambda game: game | {"format": 2}, "from a later feudbot"),
        (lambda game: {"kind": "feudbot data", "format": 1}, "all of your data"),
    ],
)
def test_a_file_that_is_no_game_is_refused_with_its_cause(spoil, said):
    with pytest.raises(FeudbotError, match=said):
        opened(spoil(savegame.to_json(dealt())))
    assert names() == []


def test_a_files_id_never_chooses_the_path(home):
    game = opened(savegame.to_json(replace(dealt(), id="../game")))
    assert [path.stem for path in home.rglob("*.json")] == [game["id"]]


def test_the_stored_game_is_offered_until_it_is_adopted_and_again_when_it_moves_on():
    current.begin(trial("CATXZQE", MAST, opponent="person"))
    assert call("GET games", owner=IDA)["stored"]["moves"] == 0
    game = call("games/adopt", owner=IDA)["id"]
    assert call("GET games", owner=BO)["stored"] is None
    current.change(turns.pass_turn)
    assert call("GET games", owner=BO)["stored"]["moves"] == 1
    replaced = call("new")
    assert (replaced["replaced"], "is kept as" in replaced["note"]) == ("Game 2", True)
    assert kept.loaded(game, IDA).practice.turns == ()


def test_a_game_under_way_is_not_analysed_and_a_replaced_one_is():
    asked = sit()
    call("turn", **asked, kind="pass")
    assert refusal("GET analysis", **asked) == "game_not_over"
    current.begin(turns.pass_turn(trial("CAT", MAST)))
    old = current.begin(dealt()).kept
    [game] = call("GET analysis", owner=BO, game=old.id)["games"]
    assert (game["name"], game["turns"][0]["mistake"]) == (old.name, True)


def test_the_limits_refuse_a_game_too_many_and_let_only_ended_ones_go(monkeypatch):
    monkeypatch.setattr(kept, "MOST_UNDER_WAY", 2)
    monkeypatch.setattr(kept, "MOST_ENDED", 2)
    oldest, others = sit(), sit(BO)
    for _ in range(4):
        call("turn", **sit(), kind="resign")
    sit()
    assert refusal("new", owner=IDA, game="1" * 16) == "too_many_games"
    assert refusal("games/take", **others | {"owner": IDA}) == "too_many_games"
    assert [own for _, own in names()] == [True, True, True, False, True]
    assert kept.load(oldest["game"]) and len({name for name, _ in names()}) == 5


def test_people_without_a_name_are_counted_by_browser():
    for owner, name in (IDA, ""), (BO, ""), (BO, ""), (IDA, "Åse"), (BO, "Åse"):
        game = kept.start(dealt(opponent="person", names=(name,)), owner)
        call("turn", owner=owner, game=game.id, stage=game.stage, kind="resign")
    rows = call("GET statistics", owner=IDA)["players"]
    seen = {row["name"] or row["role"]: row["games"] for row in rows}
    assert seen == {"first": 1, "second": 2, "Åse": 2, "others": 5}


def test_in_the_phone_app_every_game_is_ones_own(monkeypatch):
    asked = sit(BO)
    monkeypatch.setattr(paths, "IN_BROWSER", True)
    assert names(IDA) == [("Game 1", True)]
    assert call("turn", **asked | {"owner": IDA}, kind="pass")["turns"]
