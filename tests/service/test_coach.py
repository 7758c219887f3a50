"""From filed and practised games to cards, their answers, and the figures of progress."""

import json
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest

from feudbot import FeudbotError, Lexicon, Position, legal_moves, words
from feudbot.coach import schedule
from feudbot.coach.cards import Card
from feudbot.coach.mistake_cards import move_key
from feudbot.coach.studied import StudiedGame, source_of
from feudbot.games.filed import FiledGame
from feudbot.play import turns
from feudbot.play.practice import Hint, new_game
from feudbot.play.settings import Settings
from feudbot.review.reviewer import Reviewer
from feudbot.rules import judge
from feudbot.service import storage
from feudbot.service.practice import saving
from feudbot.steps import finish
from tests.games.examples import FIRST, SECOND, THIRD, after, danish
from tests.stored import BO, IDA, ask, file_position, rows, spoil

HUS = "H8 across HUS"  # what was played in FIRST


def prepared(owner=IDA, **which):
    while ask("POST /api/train/prepare", owner=owner, **which)["waiting"]:
        pass
    return ask("POST /api/train/today", owner=owner, **which)


def mistakes(owner=IDA, **which):
    return [card for card in prepared(owner, **which)["due"] if card["kind"] == "mistake"]


def answer(card, move, owner=IDA):
    return ask("POST /api/train/answer", owner=owner, id=card["id"], move=move)


def refused(card, move, owner=IDA):
    with pytest.raises(FeudbotError) as caught:
        answer(card, move, owner)
    return caught.value.code


def progress(owner=IDA, **which):
    while ask("POST /api/progress/prepare", owner=owner, **which)["waiting"]:
        pass
    return ask("GET /api/progress", owner=owner, **which)


def typed(move):
    return f"{move['at']} {move['direction']} {move['word']}"


def days_later(monkeypatch, days):
    day = schedule.today() + timedelta(days=days)
    monkeypatch.setattr(schedule, "today", lambda: day)


@pytest.fixture
def first():
    """The entry of the first position in a game where I then played HUS."""
    entry = file_position(FIRST)
    file_position(SECOND)
    return entry


@pytest.fixture
def card(first):
    [card] = mistakes(game=first["game"])
    return card


def test_a_player_with_no_games_gets_words_and_self_played_positions():
    at_once = ask("POST /api/train/today", owner=IDA, usual="en")
    assert ([card["kind"] for card in at_once["due"]], at_once["waiting"]) == (["word"] * 8, True)
    today = prepared(usual="en")
    assert [card["kind"] for card in today["due"]] == ["mistake"] * 2 + ["word"] * 8
    assert ({card["language"] for card in today["due"]}, today["waiting"]) == ({"en"}, False)
    for card in today["due"]:
        assert not answer(card, None)["correct"]
    done = prepared(usual="en")
    assert (done["due"], done["done"], done["summary"]["code"]) == ([], 10, "training_done")


def test_my_mistake_comes_back_without_its_answer(card):
    assert Position.from_dict(card["position"]) == FIRST
    shown = answer(card, HUS)
    assert (shown["correct"], shown["played"]["word"], shown["yours"]) == (False, "HUS", None)
    assert shown["behind"] >= 10
    assert shown["best"]["word"] not in json.dumps(card)
    assert [note["code"] for note in shown["lesson"][:2]] == ["best_was_play", "then_you_did_play"]


def test_any_move_that_is_no_mistake_is_right(card):
    best = answer(card, None)["best"]
    assert answer(card, typed(best))["verdict"]["code"] == "answer_best"
    # On an empty board the same word down is as good.
    down = judge(FIRST, [(column, row, tile) for row, column, tile in best["placements"]])
    assert answer(card, move_key(down))["verdict"]["code"] == "answer_as_good"
    for poor in ("pass", "swap HUSEAKL", move_key(list(legal_moves(FIRST, danish()))[-1])):
        assert answer(card, poor)["verdict"]["code"] == "answer_behind"


def test_a_move_that_wordfeud_would_refuse_is_no_answer(card):
    before = rows()
    assert refused(card, "H8 across KLH") == "not_in_word_list"
    assert refused(card, "A1 across HUS") == "move_refused"
    assert refused(card, HUS, BO) == refused({"id": "nothing"}, HUS) == "no_such_card"
    assert rows() == before


def test_only_a_days_first_answer_counts_and_the_card_is_due_again_later(first, card, monkeypatch):
    best = typed(answer(card, HUS)["best"])
    again = answer(card, best)
    assert (again["correct"], again["next_text"].code) == (True, "card_back_tomorrow")
    assert mistakes(game=first["game"]) == []
    days_later(monkeypatch, 1)
    assert mistakes(game=first["game"]) == [card | {"new": False}]


def test_a_banned_words_cards_go_and_its_turn_is_judged_again(first, card):
    word_card = next(each for each in prepared()["due"] if each["kind"] == "word")
    best, word, cost = answer(card, None)["best"], answer(word_card, None)["word"], progress()
    words.ban("da", [best["word"], word])
    assert refused(card, HUS) == refused(word_card, None) == "no_such_card"
    assert ask("GET /api/progress", owner=IDA)["waiting"] == 1
    assert progress()["cost_per_turn"] != cost["cost_per_turn"]
    for anew in mistakes(game=first["game"]):
        assert answer(anew, None)["best"]["word"] != best["word"]


def test_a_banned_word_that_the_game_took_is_judged_again_only_once():
    """The best move is HUS too, but through two triple words."""
    bonuses = tuple("." * 5 + "TT" + "." * 8 if row == 7 else "." * 15 for row in range(15))
    start = replace(FIRST, rules=replace(FIRST.rules, bonuses=bonuses), rack=tuple("HUSEEEE"))
    file_position(start)
    file_position(after(start, "EEEEBRT", ("me", "H8>", "HUS"), ("opponent", "J8v", ".OFA")))
    finish(words.import_steps(b"hus\nsofa", "da", "list"))
    assert progress()["kinds"][0]["kind"] == "placement"
    words.ban("da", ["HUS"])
    assert ask("POST /api/progress/prepare", owner=IDA) == {"waiting": 0, "judged": True}


def test_a_card_from_a_misread_position_goes_with_the_correction(first, card):
    correction = {"rack": "HUSEAKL".replace("A", "I")}
    ask("POST /api/games/correct", owner=IDA, id=first["id"], correction=correction)
    assert card["id"] not in [each["id"] for each in mistakes(game=first["game"])]
    assert refused(card, HUS) == "no_such_card"


def test_the_figures_are_the_reviews_and_no_turn_is_judged_twice(first, monkeypatch):
    file_position(THIRD)
    review = ask("POST /api/games/review", owner=IDA, game=first["game"])
    monkeypatch.setattr(Reviewer, "verdict", None)
    figures = progress()
    assert (figures["games"], figures["turns"], figures["trend"]) == (1, 2, "too_few")
    assert figures["cost_per_turn"] == pytest.approx(review["cost"] / 2, abs=0.01)
    assert sum(k["cost_per_turn"] for k in figures["kinds"]) == pytest.approx(
        review["cost"] / 2, abs=0.02
    )
    assert (progress(BO)["turns"], progress(language="en")["cost_per_turn"]) == (0, None)


@pytest.mark.parametrize(
    ("steps", "judged"),
    [
        ("advised play", None),
        ("hinted play", None),
        ("hinted tried play", None),
        ("tried hinted advised play", "pass"),
        ("play hinted advised", "play"),
    ],
)
def test_only_a_move_from_before_any_help_counts(steps, judged):
    first = file_position(FIRST)
    for step in steps.split():
        if step == "play":
            file_position(SECOND)
        else:
            move = {"advised": "H8 across HUSE", "tried": "pass"}.get(step)
            ask(f"POST /api/games/{step}", owner=IDA, id=first["id"], move=move)
    assert progress()["turns"] == bool(judged)
    [card] = mistakes(game=first["game"])
    assert answer(card, None)["played"]["kind"] == (judged or "play")


def test_the_record_goes_by_name_and_outlasts_the_game(first):
    ask("POST /api/games/set", owner=IDA, game=first["game"], name="Åse", resigned="me")
    other = file_position(replace(FIRST, rack=tuple("TRÆNING")))["game"]
    ask("POST /api/games/set", owner=IDA, game=other, name="ÅSE", resigned="opponent")
    before = progress()
    assert [(r["won"], r["lost"], r["drawn"]) for r in before["opponents"]] == [(1, 1, 0)]
    ask("POST /api/games/delete", owner=IDA, game=first["game"])
    assert progress() == before
    assert ask("GET /api/train/cards", owner=IDA, game=other) == {"count": 0, "in_progress": True}
    ask("POST /api/games/delete", owner=IDA, game=other, cards=True)
    assert [(r["won"], r["lost"]) for r in progress()["opponents"]] == [(0, 1)]


def test_a_card_follows_its_games_name_at_once(first, card):
    ask("POST /api/games/set", owner=IDA, game=first["game"], name="Åse")
    today = ask("POST /api/train/today", owner=IDA, game=first["game"])
    assert today["due"][0]["origin"].params == {"name": "Åse"}


def test_a_game_that_is_filed_again_counts_once_and_gets_its_cards_back(first, card):
    ask("POST /api/games/move", owner=IDA, id=first["id"])
    games = [game["id"] for game in ask("GET /api/games", owner=IDA)["games"]]
    heir = next(game for game in games if game != first["game"])
    ask("POST /api/games/join", owner=IDA, game=heir, other=first["game"])
    assert (progress()["games"], progress()["turns"]) == (1, 1)
    assert [each["id"] for each in mistakes(game=heir)] == [card["id"]]


def practised(rack, hint=False, **settings):
    """I pass on the first turn, with a rack that has good plays."""
    game = new_game(Settings(teacher=False, **settings), 1, replace(FIRST, rack=tuple(rack)))
    game = replace(game, is_trial=False)
    if hint:
        game = replace(game, hint=Hint(next(iter(legal_moves(game.position, danish()))), True, 1))
    return saving.start(IDA, turns.pass_turn(game))


def test_a_practice_game_gives_cards_and_counts_unless_it_was_helped_or_shared():
    game = practised("TRÆNING")
    practised("SPILLET", hint=True)
    practised("BORDENE", opponent="person")
    [card] = mistakes(practice=game.id)
    assert card["origin"].code == "card_from_practice"
    with pytest.raises(FeudbotError) as caught:
        mistakes(BO, practice=game.id)
    assert caught.value.code == "game_deleted"
    assert (progress()["games"], progress()["turns"], progress()["opponents"]) == (1, 1, [])


def test_two_devices_share_their_cards_answers_and_progress(first, card, monkeypatch):
    def copy(source, target):
        saved = ask("POST /api/backup/save", data=b'{"kept": {}}', owner=source)["content"]
        ask("POST /api/backup/restore", data=json.dumps(saved).encode(), owner=target)

    copy(IDA, BO)
    today, best = schedule.today(), typed(answer(card, HUS)["best"])
    answer(card, best, BO)
    days_later(monkeypatch, 3)
    answer(card, best, BO)
    copy(BO, IDA)
    once = rows()
    copy(BO, IDA)
    assert rows() == once
    with storage.reading() as store:
        answers = store.of(IDA).get(Card, card["id"]).answers
    assert answers == {today: False, today + timedelta(days=3): True}
    assert progress() == progress(BO)


@pytest.mark.parametrize("kind", [Card, StudiedGame, FiledGame])
def test_a_damaged_document_costs_no_other(first, card, kind):
    ids = {Card: card["id"], StudiedGame: source_of(first["game"]), FiledGame: first["game"]}
    spoil(kind, ids[kind], owner=IDA)
    assert len(prepared()["due"]) >= 8
    assert (progress()["turns"], progress()["waiting"]) == (1, 0)


def test_cards_and_progress_in_their_first_format_open():
    stored = Path(__file__).with_name("coach-backup.json").read_bytes()
    ask("POST /api/backup/restore", data=stored, owner=IDA)
    [card] = [each for each in ask("POST /api/train/today", owner=IDA)["due"] if each["position"]]
    shown = answer(card, HUS)
    assert (shown["played"]["word"], card["new"]) == ("HUS", False)
    assert answer(card, typed(shown["best"]))["correct"]
    assert progress()["turns"] == 1


def test_a_list_with_few_words_ends_the_search_for_positions(monkeypatch):
    few = Lexicon.from_words(["CYKLUS"], "da")
    monkeypatch.setattr(Lexicon, "load", lambda *_: few)
    assert prepared()["due"] == []
