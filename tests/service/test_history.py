"""Filing positions in games, correcting them, and what follows for the advice and the review."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from threading import Thread

import pytest

from feudbot import FeudbotError, Position, words
from feudbot.games.filed import FiledGame
from feudbot.review.reviewer import Reviewer
from feudbot.rules import spell
from feudbot.service.history import shelf
from feudbot.store import database
from feudbot.words.dictionaries import use_dictionary
from tests.stored import BO, IDA, ask, file_position, filed, rows, spoil
from tests.web.examples import played, screenshot, smudged, typed


def at(turn, seed=1):
    return played(seed)[turn][0]


def racks(*turns, seed=1):
    return [spell(at(turn, seed).rack) for turn in turns]


def add(data, **more):
    return ask("POST /api/games/add", data=data, owner=IDA, **more)


def correct(entry, **change):
    asked = {name: entry[name] for name in ("id", "draft", "saved")}
    return ask("POST /api/games/correct", owner=IDA, **asked, **change)


def refused(route, **fields):
    with pytest.raises(FeudbotError) as caught:
        ask(route, **{"owner": IDA} | fields)
    return caught.value.code


def review(entry, **more):
    return ask("POST /api/games/review", owner=IDA, game=entry["game"], **more)


def test_games_keep_their_ids_and_an_older_position_takes_its_place():
    order = [(1, 8), (2, 6), (1, 10), (1, 4), (2, 8), (1, 6)]
    ids = [(seed, file_position(at(turn, seed))["game"]) for seed, turn in order]
    assert len(set(ids)) == 2
    assert filed(IDA) == [racks(4, 6, 8, 10), racks(6, 8, seed=2)]


def test_the_same_picture_again_changes_nothing():
    for data in screenshot(at(4)), screenshot(at(6)):
        entry, before = add(data), rows()
        assert (add(data), rows()) == (entry, before)


def test_a_game_is_its_owners_alone():
    entry = file_position(at(4))
    assert (filed(BO), filed()) == ([], [])
    assert refused("POST /api/games/position", owner=BO, id=entry["id"]) == "filed_game_deleted"
    assert refused("GET /api/games/one", owner=BO, game=entry["game"]) == "no_filed_game"


def test_a_board_begun_by_hand_joins_no_game_and_no_screenshot_joins_it():
    real, hand = file_position(at(2)), ask("POST /api/games/start", owner=IDA, language="da")
    correct(hand, correction={"rack": spell(at(0).rack)})
    assert file_position(at(0))["game"] == real["game"]
    correct(hand, correction={"tiles": at(4).placed, "rack": spell(at(4).rack)})
    assert file_position(at(4))["game"] == file_position(at(6))["game"] == real["game"]
    assert sorted(map(len, filed(IDA))) == [1, 4]


def test_corrections_outlast_another_picture_and_are_undone_in_turn():
    picture = screenshot(Position.from_dict(typed()))
    entry = correct(add(picture), correction={"tiles": [[7, 7, "M"]]})
    entry = correct(entry, correction={"rack_slot": 0, "rack": ""})
    assert correct(entry, correction={"tiles": [[7, 7, "M"], [0, 0, "."]]}) == entry
    again = add(picture + b"\0")
    assert (again["id"], again["position"], again["corrected"]) == (
        entry["id"],
        entry["position"],
        True,
    )
    assert correct(entry, as_read=True)["position"]["rack"] == "KAFFERS"
    steps = [correct(entry, undo=True)["position"] for _ in range(3)]
    seen = [(position["board"][7][7], position["rack"]) for position in steps]
    assert seen == [("M", "AFFERS"), ("M", "KAFFERS"), ("H", "KAFFERS")]


def test_a_correction_that_is_sent_again_counts_once():
    entry = file_position(typed())
    answers = [correct(entry, step="a", correction={"rack_slot": 0, "rack": ""}) for _ in range(2)]
    assert [answer["position"]["rack"] for answer in answers] == ["AFFERS"] * 2


def test_empty_boards_begun_by_hand_do_not_pile_up():
    for _ in range(2):
        entry = ask("POST /api/games/start", owner=IDA, language="da")
    correct(entry, correction={"rack": "ABE"})
    ask("POST /api/games/start", owner=IDA, language="da")
    assert filed(IDA) == [[""], ["ABE"]]


def test_the_last_position_settles_a_doubt_in_the_next():
    blotted = smudged(at(6).to_dict(), at(4).placed[0][:2])
    assert ask("POST /api/read", data=blotted)["doubts"]
    add(screenshot(at(4)))
    entry = add(blotted)
    assert (entry["doubts"], entry["position"]["board"]) == ([], at(6).to_dict()["board"])


def test_a_position_in_another_language_leaves_its_game_and_comes_back():
    first = file_position(typed("KAFFERS", scores=[0, 11]))
    second = file_position(typed("KAFFERS", scores=[0, 11]) | {"passes": 2, "rack": "SERFKAF"})
    ask("POST /api/games/join", owner=IDA, game=first["game"], other=second["game"])
    games = len(filed(IDA))
    correct(second, correction={"language": "nb"})
    listed = ask("GET /api/games", owner=IDA)["games"]
    assert sum(game["language"] == "nb" for game in listed) == 1
    correct(second, undo=True)
    assert len(filed(IDA)) == games


def test_a_game_keeps_the_dictionary_that_it_began_with():
    use_dictionary("en", "us")
    entry = file_position(typed("QIAEIOU", "en", "CAT"))
    use_dictionary("en", "standard")
    assert ask("POST /api/games/position", owner=IDA, id=entry["id"])["dictionary"] == "us"
    data = json.dumps(entry["position"]).encode()
    notes = ask("POST /api/best", data=data, dictionary="us", strategy="greedy")["coded_notes"]
    assert "advice_by_games_dictionary" in [note["code"] for note in notes]


def test_positions_are_moved_and_games_joined_unless_the_boards_differ():
    first, second, other = (file_position(at(*where)) for where in ((8,), (10,), (8, 2)))
    moved = ask("POST /api/games/move", owner=IDA, id=second["id"])["game"]["id"]
    assert file_position(at(10))["game"] == moved != first["game"]
    for route, fields in ("move", {"id": first["id"]}), ("join", {"other": first["game"]}):
        code = refused(f"POST /api/games/{route}", game=other["game"], **fields)
        assert code == "games_differ_in_board"
    ask("POST /api/games/set", owner=IDA, game=first["game"], name="Mor")
    joined = ask("POST /api/games/join", owner=IDA, game=moved, other="mor")
    assert (joined["game"]["name"], filed(IDA)[1]) == ("Mor", racks(8, 10))


def test_a_deleted_game_takes_its_review_along_and_can_be_brought_back():
    entry = [file_position(at(turn)) for turn in (4, 6)][-1]
    review(entry)
    deleted = ask("POST /api/games/delete", owner=IDA, game=entry["game"])["deleted"]
    assert not [key for key in rows() if key[0] == IDA]
    ask("POST /api/games/undelete", owner=IDA, deleted=deleted)
    assert filed(IDA) == [racks(4, 6)]


def test_who_resigned_has_lost_at_any_score():
    game = file_position(at(8))["game"]
    found = [
        ask("POST /api/games/set", owner=IDA, game=game, resigned=who)["game"]
        for who in ("me", "opponent", "nobody")
    ]
    assert [(g["over"], g["result"]) for g in found] == [
        (True, "lost"),
        (True, "won"),
        (False, None),
    ]


def test_a_resigned_game_gets_no_advice_and_its_review_says_who_won():
    entry = file_position(at(8))
    ask("POST /api/games/set", owner=IDA, game=entry["game"], resigned="opponent")
    assert ask("POST /api/games/position", owner=IDA, id=entry["id"])["game_over"]
    assert review(entry)["result"].code == "resigned_by_opponent"


def test_a_game_that_goes_on_was_not_resigned_and_is_known_by_its_longest_word():
    file_position(at(8))
    [game] = ask("GET /api/games", owner=IDA)["games"]
    ask("POST /api/games/set", owner=IDA, game=game["longest_word"].lower(), resigned="me")
    for turn, is_over in (6, True), (10, False):
        file_position(at(turn))
        assert ask("GET /api/games", owner=IDA)["games"][0]["over"] == is_over


def test_each_turn_is_judged_once_and_again_when_its_words_or_its_position_change(monkeypatch):
    judged, verdict = [], Reviewer.verdict
    monkeypatch.setattr(Reviewer, "verdict", lambda *a: judged.append(a[2]) or verdict(*a))

    def count(work):
        judged.clear()
        work()
        return len(judged)

    entries = [file_position(at(turn)) for turn in (4, 6, 8)]
    assert count(lambda: ask("POST /api/games/last-move", owner=IDA, id=entries[2]["id"])) == 1
    assert [count(lambda: review(entries[0])) for _ in range(2)] == [1, 0]
    first = next(turn for turn in review(entries[0])["turns"] if turn["file"])
    words.ban("da", [first["top"]["word"]])
    assert count(lambda: review(entries[0])) == 2
    again = next(turn for turn in review(entries[0])["turns"] if turn["file"])
    assert first["top"]["word"] not in (again["top"]["word"], again["best"]["word"])
    correct(entries[0], correction={"passes": 1})
    assert count(lambda: review(entries[0])) == 1


def test_a_review_judges_no_more_than_is_asked_and_gives_no_totals_until_none_waits():
    entries = [file_position(at(turn)) for turn in (0, 2, 4, 6)]
    ask("POST /api/games/last-move", owner=IDA, id=entries[2]["id"])  # which judges my second turn
    answers = [review(entries[0], judge=judge) for judge in (0, 1, 3, 0)]
    assert [each["waiting_turns"] for each in answers] == [[0, 4], [4], [], []]
    counts = [(each["waiting"], each["newly_judged"]) for each in answers]
    assert counts == [(2, 0), (1, 1), (0, 1), (0, 0)]
    totals = [[each[key] for key in ("ledger", "curve_lines")] for each in answers]
    assert totals[:2] == [[None, []]] * 2
    assert all(totals[2])
    assert answers[-1] == review(entries[0])
    assert list(answers[0]["positions"].values()) == [entry["id"] for entry in entries]


def test_a_lone_position_waits_too():
    entry = file_position(at(8))
    answers = [review(entry, judge=judge) for judge in (0, 1)]
    assert [(each["waiting"], bool(each["study"])) for each in answers] == [(1, False), (0, True)]


def test_a_move_that_was_advised_is_no_mistake():
    position, move = played(1)[4]
    laid = ",".join(f"{chr(65 + column)}{row + 1}={tile}" for row, column, tile in move.placements)
    first, second = file_position(position), file_position(at(6))
    ask("POST /api/games/advised", owner=IDA, id=first["id"], move=laid)
    note = ask("POST /api/games/last-move", owner=IDA, id=second["id"])["last_move"]
    [mine] = [turn for turn in review(first)["turns"] if turn["file"]]
    assert (note["code"], mine["grade"], mine["cost"]) == ("judged_advised", "best", 0)
    assert [each["code"] for each in second["history"]] == ["they_played"]


def test_a_skipped_turn_gets_its_rack():
    entry = [file_position(at(turn)) for turn in (0, 4)][-1]
    assert review(entry)["turns"][2]["grade"] is None
    used = spell(played(1)[2][1].tiles)
    wrong = {
        used: "rack_not_whole",
        used.ljust(7, "X"): "rack_has_too_many",
        "X": "rack_lacks_played",
    }
    for rack, code in wrong.items():
        assert refused("POST /api/games/rack", game=entry["game"], turn=3, rack=rack) == code
    for rack in used.ljust(7, "R"), spell(at(2).rack):  # the second corrects the first
        ask("POST /api/games/rack", owner=IDA, game=entry["game"], turn=3, rack=rack)
    assert filed(IDA) == [racks(0, 2, 4)]
    assert review(entry)["turns"][2]["grade"]


def test_after_my_own_move_nothing_is_read_about_the_opponent():
    file_position(at(4))
    after = replace(at(5), rack=at(6).rack, scores=at(5).scores[::-1])
    assert file_position(after)["own_last_move"]
    assert not file_position(at(6))["own_last_move"]


def test_a_locked_store_leaves_a_draft_that_knows_its_game_and_is_filed_later(monkeypatch):
    monkeypatch.setattr(shelf, "PATIENCE", 0.01)
    file_position(at(4))
    with closing(sqlite3.connect(database.file(), isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        entry = file_position(at(6))
        assert entry["history"]
        entry = correct(entry, correction={"tiles": [[0, 0, "E"]]})
    assert (entry["saved"], entry["problem"]["params"]["cause"]["code"]) == (False, "store_locked")
    assert filed(IDA) == [racks(4)]
    entry = correct(entry, undo=True)
    assert (entry["saved"], entry["position"], filed(IDA)) == (True, at(6).to_dict(), [racks(4, 6)])


def test_a_damaged_game_is_named_and_costs_no_other():
    game = file_position(at(4))["game"]
    spoil(FiledGame, game, owner=IDA)
    assert file_position(at(4))["game"] != game
    assert [*ask("GET /api/games", owner=IDA)["problems"]] == [game]
    assert ask("POST /api/games/delete", owner=IDA, game=game)["deleted"] is None
    assert filed(IDA) == [racks(4)]


def test_positions_that_are_filed_at_the_same_time_are_all_kept():
    positions = [at(turn) for turn in (8, 10, 12, 14)] * 2
    threads = [Thread(target=file_position, args=[position]) for position in positions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert filed(IDA) == [racks(8, 10, 12, 14)]
