"""Each owner's data is their own, and reaches another browser only by a code."""

import json
import time

import pytest

from feudbot import FeudbotError
from feudbot.play import turns
from feudbot.service import transfers
from feudbot.service.owners import label_of
from feudbot.service.practice import saving
from feudbot.web import network
from tests.cli.running import answer, refusal, said
from tests.play.games import dealt
from tests.service.test_backup import live_in, saved
from tests.stored import BO, IDA, ask, rows

EVA = "e" * 16


@pytest.fixture(autouse=True)
def idas_data(monkeypatch):
    live_in(monkeypatch)


def own(owner):
    return {key[1:]: body for key, body in rows().items() if key[0] == owner}


def offer(owner=IDA):
    return ask("POST /api/transfer/offer", owner=owner)["code"]


def accept(code, owner=BO):
    return ask("POST /api/transfer/accept", owner=owner, code=code)


def refused(*arguments):
    with pytest.raises(FeudbotError) as raised:
        accept(*arguments)
    return raised.value.code


def test_a_code_copies_everything_once_and_nothing_flows_back():
    saving.start(BO, bos := dealt(2))
    before, code = own(IDA), offer()
    answered = accept(f" {code.lower().replace('-', ' ')}")
    assert len(answered["added"]) == 4 and IDA not in json.dumps([code, answered])
    assert own(BO).keys() - before.keys() == {("practice_game", bos.id)}
    assert (own(IDA), accept(code)["added"]) == (before, [])
    assert (refused(code, EVA), own(EVA)) == ("transfer_unknown", {})


def test_a_code_that_is_wrong_old_or_ones_own_changes_nothing(monkeypatch):
    code = offer()
    before = rows()
    assert refused("") == refused("%") == refused(code[:-1]) == "transfer_unknown"
    assert refused(code, IDA) == "transfer_to_self"
    later = time.time() + transfers.MINUTES * 60 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (refused(code), rows()) == ("transfer_unknown", before)


def test_no_backup_holds_an_id_a_code_or_anothers_game():
    saving.start(BO, bos := dealt(2))
    saving.begin(terminals := dealt(3))
    code = offer().replace("-", "")
    text = json.dumps(saved(IDA, {"play.owner": IDA}))
    assert [s for s in (IDA, BO, code, bos.id, terminals.id) if s in text] == []


def test_the_terminal_lists_every_owner_and_game_without_an_id_or_a_rack():
    listed = answer("owners"), answer("play", "--games")
    assert [each["owner"] for each in listed[0]["owners"]] == ["terminal", label_of(IDA)]
    assert {game["owner"] for game in listed[1]["games"]} == {label_of(IDA)}
    shown = json.dumps(listed) + said("owners") + said("play", "--games")
    assert IDA not in shown and "rack" not in shown
    for flag in "--show", "--analyze", "--delete":
        assert f"--link {label_of(IDA)}" in refusal("play", "--game", "Game 1", flag)


def test_the_terminals_link_gives_a_lost_browsers_data_back_and_leaves_none_behind():
    before, token = own(IDA), network.token()
    given = answer("owners", "--link", label_of(IDA).upper(), "--port", 1234)
    assert given["links"][0] == f"http://127.0.0.1:1234/play?token={token}#code={given['code']}"
    accept(given["code"])
    assert (own(BO), own(IDA), accept(given["code"])["added"]) == (before, {}, [])
    assert "feudbot owners" in refusal("owners", "--link", label_of(IDA))


def test_finishing_the_terminals_game_and_its_copy_keeps_both_results():
    saving.begin(game := dealt(opponent="person", names=("Eva", "Max")))
    accept(answer("owners", "--link", "terminal")["code"], EVA)
    for key in saving.CURRENT, saving.GameKey(EVA, game.id):
        saving.change(key, turns.resign)
    accept(answer("owners", "--link", "terminal")["code"], EVA)
    for players in answer("play", "--stats"), ask("GET /api/play/statistics", owner=EVA):
        assert [r["games"] for r in players["players"] if r["name"] == "Eva"] == [2]
