"""The page's list of games: whose turn it is, the order, and the chance while I wait."""

import time
from dataclasses import replace

import pytest

from feudbot.games.filed import FiledGame
from feudbot.service import storage
from feudbot.store import Documents
from scripts.draw_screenshot import draw_screenshot
from scripts.draw_surround import Surround
from scripts.drawn_games import saved
from tests.stored import IDA, ask, file_position, rows
from tests.web.examples import played


def at(turn, seed=1):
    return played(seed)[turn][0]


def after_my_move(turn, seed=1):
    """The board that the opponent has to answer, seen from my side."""
    theirs = at(turn + 1, seed)
    return replace(theirs, rack=at(turn + 2, seed).rack, scores=theirs.scores[::-1])


def shown(position, my_turn):
    picture = saved(draw_screenshot(position, surround=Surround(my_turn=my_turn)))
    return ask("POST /api/games/add", data=picture, owner=IDA)


def listed(**more):
    return ask("GET /api/games/rows", owner=IDA, **more)


def turns():
    return [row["turn"] for row in listed()["games"]]


def chance(entry):
    return ask("GET /api/games/chance", owner=IDA, game=entry["game"])["chance"]


def test_a_row_has_the_latest_board_and_an_entry_names_the_latest_position():
    newer, older = file_position(at(6)), file_position(at(4))
    [row], [plain] = listed()["games"], ask("GET /api/games", owner=IDA)["games"]
    assert plain.items() <= row.items()
    assert [row[key] for key in ("board", "bonuses")] == [
        newer["position"][key] for key in ("board", "bonuses")
    ]
    assert older["latest"] == newer["latest"] == newer["id"]


def test_the_game_tells_whose_turn_it_is_where_the_screen_does_not():
    file_position(at(4))
    assert turns() == ["mine"]
    file_position(after_my_move(4))
    assert turns() == ["theirs"]
    file_position(at(2))
    assert turns() == ["theirs"]
    file_position(at(6))
    assert turns() == ["mine"]


def test_my_own_last_move_is_no_sign_once_the_opponent_may_have_passed():
    file_position(at(4))
    file_position(replace(after_my_move(4), last_move=()))
    assert turns() == ["mine"]


def test_games_at_my_turn_come_first_and_the_old_and_finished_last(monkeypatch):
    now = time.time()
    games = [
        ("old", 1, 73, False),
        ("over", 2, 80, True),
        ("mine", 3, 71, True),
        ("theirs", 4, 1, False),
        ("newly mine", 5, 2, True),
        ("newly over", 6, 0, True),
    ]
    for name, seed, hours, my_turn in games:
        monkeypatch.setattr(time, "time", lambda hours=hours: now - 3600 * hours)
        position = at(6, seed)
        game = (file_position(position) if my_turn else shown(position, False))["game"]
        resigned = "me" if "over" in name else None
        ask("POST /api/games/set", owner=IDA, game=game, name=name, resigned=resigned)
    assert [(row["name"], row["turn"], row["old"]) for row in listed()["games"]] == [
        ("newly mine", "mine", False),
        ("mine", "mine", False),
        ("theirs", "theirs", False),
        ("newly over", "over", False),
        ("old", "theirs", True),
        ("over", "over", False),
    ]
    opened, get = [], Documents.get
    monkeypatch.setattr(Documents, "get", lambda *a, **k: opened.append(a[2]) or get(*a, **k))
    page = listed(limit=2, offset=1)
    assert ([row["name"] for row in page["games"]], page["total"]) == (["mine", "theirs"], 6)
    assert opened == [row["id"] for row in page["games"]]


@pytest.mark.parametrize("heading", ["heading", "NULL"])
@pytest.mark.parametrize("fault", [(b"{", b"["), (b'"language":"da"', b'"language":"xx"')])
def test_a_damaged_game_costs_no_other_row(heading, fault):
    good, bad = (file_position(at(6, seed))["game"] for seed in (1, 2))
    body = rows()[IDA, FiledGame.KIND, bad].replace(*fault)
    with storage.writing() as store:
        query = f"UPDATE documents SET body = ?, heading = {heading} WHERE kind = ? AND id = ?"
        store.connection.execute(query, (body, FiledGame.KIND, bad))
    page = listed()
    assert ([row["id"] for row in page["games"]], page["total"]) == ([good], 1)
    assert [*page["problems"]] == [bad]


@pytest.mark.parametrize("has_bag", [True, False])
def test_the_chance_while_i_wait_follows_the_scores(has_bag):
    position = at(6) if has_bag else played(1)[-2][0]
    assert bool(position.in_bag) == has_bag
    entry = shown(position, False)
    found = []
    for scores in [100, 300], [300, 100]:
        ask("POST /api/games/correct", owner=IDA, id=entry["id"], correction={"scores": scores})
        found.append(chance(entry))
    assert 0 <= found[0] < 0.1 < 0.9 < found[1] <= 1


def test_there_is_no_chance_on_my_turn_or_without_scores():
    assert chance(file_position(at(4))) is None
    entry = shown(replace(at(6, seed=2), scores=None), False)
    assert (turns(), chance(entry)) == (["mine", "theirs"], None)
