"""Each owner's practice games, and that each step is safe to repeat."""

import codecs
import json
from dataclasses import replace

import pytest

from feudbot.errors import FeudbotError
from feudbot.play import computer, turns
from feudbot.service.practice import saving
from tests.conftest import ROOT
from tests.play.games import MAST, dealt, played, trial
from tests.stored import BO, IDA, as_saved, ask, change_current, current_game, opened_game, rows

CAT = [[6, 8, "C"], [8, 8, "T"]]


def call(route, **fields):
    method, _, path = route.partition(" ") if " " in route else ("POST", "", route)
    return ask(f"{method} /api/play/{path}".rstrip("/"), **fields)


def refusal(route, **fields):
    with pytest.raises(FeudbotError) as raised:
        call(route, **fields)
    return raised.value.code


def sit(owner=IDA, **settings):
    """The fields that a step needs."""
    practice = saving.start(owner, trial("CATXZQE", MAST, **{"teacher": False} | settings))
    return {"owner": owner, "game": practice.id, "stage": practice.stage}


def names(owner=IDA):
    return [game["name"] for game in call("GET games", owner=owner)["games"]]


def opened(content, owner=IDA):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return call("games/open", data=data, owner=owner)


def test_a_browsers_new_game_leaves_the_others_and_the_stored_one():
    saving.begin(stored := dealt())
    first = call("new", owner=IDA, game="1" * 16, name=" Mod  mor ")
    assert call("new", owner=IDA, game="1" * 16)["position"] == first["position"]
    call("new", owner=BO, game="2" * 16)
    assert (names(), names(BO), current_game()) == (["Mod mor"], ["Game 1"], stored)
    assert call("GET ")["game"]["id"] == stored.id
    assert "rack" not in json.dumps(call("GET games", owner=BO))


@pytest.mark.parametrize(
    "route",
    [
        *("GET ", "GET square", "GET games/file", "GET analysis", "games/rename"),
        *("preview", "turn", "reply", "hint", "clock", "allow", "strike"),
    ],
)
def test_only_its_owner_reaches_a_game(route):
    asked = sit(timer=10, flexible=True) | {"owner": BO, "seconds": 99, "kind": "pass"}
    before = rows()
    assert refusal(route, **asked, at="H8", name="x", words=["XA"], word="XA") == "game_deleted"
    assert rows() == before


def test_another_owner_who_knows_a_games_id_can_neither_delete_it_nor_get_it_as_a_new_one():
    asked = sit()
    before = call("GET ", **asked)
    call("games/delete", **asked | {"owner": BO})
    assert call("new", **asked | {"owner": BO})["position"] != before["game"]["position"]
    assert call("GET ", **asked) == before
    assert refusal("GET ", game=asked["game"]) == "game_deleted"  # nor can the terminal


@pytest.mark.parametrize(
    "bad", [{"game": "../game"}, {"game": None}, {"owner": "terminal"}, {"owner": ""}]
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
        saving.begin(saving.loaded(saving.GameKey(IDA, asked["game"])))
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
    key = saving.GameKey(IDA, asked["game"])
    early = call("GET games/file", **asked)["content"]
    here = opened_game(early)
    further = as_saved(computer.reply(played(here, "I7 down CAT")))
    later, again = opened(further, IDA), opened(early, IDA)
    assert len(later["turns"]) == len(again["turns"]) == 2
    assert later["notice"] is None and "had come further" in again["notice"]
    other = as_saved(turns.pass_turn(here))
    assert opened(other)["id"] == opened(other)["id"] != key.game
    assert opened(other)["notice"].endswith('is "Game 1 (2)".')
    assert (len(names()), len(saving.loaded(key).turns)) == (2, 2)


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
        opened(spoil(as_saved(dealt())))
    assert names() == []


def test_a_copy_from_before_a_word_was_struck_does_not_bring_that_move_back():
    answered = computer.reply(played(trial("CATXZQE", MAST, flexible=True), "I7 down CAT"))
    struck = turns.strike(answered, turns.strikable(answered)[0])
    opened(as_saved(struck))
    assert opened(as_saved(answered))["id"] != struck.id
    assert saving.loaded(saving.GameKey(IDA, struck.id)).struck == struck.struck


def test_a_new_game_for_the_terminal_names_the_one_before():
    saving.begin(turns.pass_turn(trial("CATXZQE", MAST, opponent="person")))
    replaced = call("new")
    assert (replaced["replaced"], replaced["note"].code) == ("Game 1", "game_replaced")
    assert (call("new")["replaced"], len(names(None))) == (None, 2)  # nobody had moved in it


def test_a_game_under_way_is_not_analysed_and_a_replaced_one_is():
    asked = sit()
    call("turn", **asked, kind="pass")
    assert refusal("GET analysis", **asked) == "game_not_over"
    saving.begin(turns.pass_turn(trial("CAT", MAST)))
    old = saving.begin(dealt())
    [game] = call("GET analysis", game=old.id)["games"]
    assert (game["name"], game["turns"][0]["mistake"]) == (old.name, True)


def test_no_count_pushes_a_game_out():
    game = dealt(opponent="person")
    for number in range(130):
        saving.start(IDA, replace(turns.resign(game) if number % 6 else game, id=f"{number:08x}"))
    assert len(set(names())) == 130


def test_a_browser_sees_and_resets_its_own_statistics_and_the_terminal_sees_all():
    def counts(owner):
        return {r["name"]: r["games"] for r in call("GET statistics", owner=owner)["players"]}

    for owner, name in (IDA, "Ida"), (BO, "Bo"), (BO, "Bo"):
        game = saving.start(owner, dealt(opponent="person", names=(name, "Åse")))
        call("turn", owner=owner, game=game.id, stage=game.stage, kind="resign")
        call("games/delete", owner=owner, game=game.id)
    assert (counts(IDA), counts(None)) == ({"Ida": 1, "Åse": 1}, {"Ida": 1, "Bo": 2, "Åse": 3})
    call("DELETE statistics")
    call("DELETE statistics", owner=IDA)
    assert (counts(IDA), counts(BO)) == ({}, {"Bo": 2, "Åse": 2})


def test_nobody_waits_while_a_step_is_worked_out_and_a_step_that_is_overtaken_is_redone():
    saving.begin(dealt(opponent="person"))
    seen = []

    def slow(practice):
        seen.append(len(practice.turns))
        if len(seen) == 1:
            sit(BO)
            change_current(turns.pass_turn)
        return turns.pass_turn(practice)

    assert (len(change_current(slow).turns), seen, names(BO)) == (2, [0, 1], ["Game 1"])
