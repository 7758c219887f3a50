"""The lessons, and that a turn's hint, lesson and analysis agree."""

import json
import re
from dataclasses import replace

import pytest

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.messages import Voice, speaking, translated
from feudbot.play import computer, turns
from feudbot.play.analysis import analysis_of
from feudbot.play.practice import Hint, Turn
from feudbot.render.json.analysis import analysis_json
from feudbot.render.json.practice import game_json
from feudbot.render.outline import TurnTable, blocks
from tests.conftest import ROOT
from tests.play.games import MAST, dealt, played, top_move, trial
from tests.stored import opened_game, reopened

RACK = "QUIZAED"


def lesson_after(practice, text):
    return game_json(computer.teach(played(practice, text)))["lesson"]


def told(lesson):
    return " ".join([lesson["sentence"], *lesson["why"]])


def analysed(practice):
    return analysis_json(analysis_of(practice, is_replaced=True))["games"][0]


def test_the_teacher_shows_the_best_move_and_why():
    lesson = lesson_after(trial(RACK, MAST), "I8 down AD")
    more = lesson["best"]["score"] - lesson["played"]["score"]
    assert lesson["verdict"] == "better"
    assert {"kind": "points", "points": more} in lesson["reasons"]
    assert f"AD at I8 scores {more} points less" in told(lesson)


@pytest.mark.parametrize("stacking", [False, True])
def test_each_lesson_adds_up_and_is_what_the_analysis_says(stacking):
    practice, lessons, hints = computer.reply(dealt(3, language="da", stacking=stacking)), [], []
    for turn in range(6):
        practice = computer.hint(practice) if turn % 2 else practice
        hints.append(game_json(practice)["hint"])
        move = top_move(practice)
        practice = turns.play(practice, move.placements) if turn % 3 else turns.pass_turn(practice)
        taught = computer.teach(practice)
        practice = reopened(taught)
        assert practice == taught
        lessons.append(game_json(practice)["lesson"])
        practice = computer.reply(practice)
    words.ban("da", [lesson["best"]["word"] for lesson in lessons if lesson["best"]["word"]])
    mine = [turn for turn in analysed(practice)["turns"] if turn["player"] == "me"]
    assert sum(lesson["verdict"] == "better" for lesson in lessons) >= 2
    for lesson, turn, hint in zip(lessons, mine, hints, strict=True):
        assert lesson["best"]["placements"] == turn["best"]["placements"]
        assert lesson["cost"] == turn["cost"]
        assert all(reason in told(lesson) for reason in turn["reasons"])
        if hint and lesson["verdict"] != "best":
            assert hint["squares"] == [laid[:2] for laid in lesson["best"]["placements"]]
        if lesson["verdict"] == "better":
            assert turn["verdict"] in told(lesson)
            assert lesson["cost"] == pytest.approx(sum(lesson["parts"].values()), abs=0.11)
            with speaking(Voice("da", "page")):
                assert not re.search(r"\d,\d", " ".join(translated(lesson["why"])))


def test_a_turn_without_a_lesson_gets_the_same_figure_in_the_analysis():
    practice = played(trial(RACK, MAST), "I8 down AD")
    lesson = game_json(computer.teach(practice))["lesson"]
    assert analysed(practice)["turns"][0]["cost"] == lesson["cost"] > 0


def test_a_lesson_of_the_first_release_names_what_the_best_move_gives_up():
    practice = opened_game(json.loads((ROOT / "fixtures/practice.json").read_bytes()))
    lesson = game_json(replace(practice, turns=practice.turns[:2], hint=None))["lesson"]
    fewer = lesson["played"]["score"] - lesson["best"]["score"]
    assert (lesson["gain"], lesson["parts"]["kept"]) == (23, 32)
    assert f"scores {fewer} more, but it keeps tiles worth 32 points less" in told(lesson)
    assert analysed(practice)["turns"][1]["best"]["win_chance"] is None  # by equity: it stacks
    assert analysed(practice)["turns"][1]["played"]["leave_value"] is not None


def test_a_hint_that_is_not_the_top_score_says_why_once_the_word_is_shown():
    practice = computer.hint(trial("?SQVVUW", MAST))
    best, top = practice.hint.trade
    [place] = game_json(practice)["hint"]["why"]
    assert top.move.score > best.move.score and not re.search(r"\d|[A-Z]{2}", place)
    why, *_ = game_json(reopened(computer.hint(practice)))["hint"]["why"]
    assert f"scores {top.move.score - best.move.score} more, but" in why


def test_the_teacher_stands_by_a_hint():
    practice = trial(RACK, MAST)
    poor = played(practice, "I8 down AZIDE").turns[-1].move
    lesson = lesson_after(replace(practice, hint=Hint(poor, False, 1)), "I8 down AD")
    assert lesson["best"]["word"] == "AZIDE" != lesson_after(practice, "I8 down AD")["best"]["word"]


def test_the_teacher_explains_a_wasted_blank():
    lesson = lesson_after(trial("?VVWUUC", MAST), "I8 down Ax")
    assert "?" in lesson["kept"]
    assert "leave" in [reason["kind"] for reason in lesson["reasons"]]
    assert "keeps tiles worth" in told(lesson)


def test_the_teacher_praises_the_best_move():
    assert lesson_after(trial("S", MAST, theirs="VV"), "H8 across MASTS")["verdict"] == "best"


def test_the_teacher_is_silent_when_off_or_after_a_hint_of_the_word():
    assert lesson_after(trial(RACK, MAST, teacher=False), "I8 down AD") is None
    assert lesson_after(computer.hint(computer.hint(trial(RACK, MAST))), "I8 down AD") is None


def test_a_stacked_turn_is_judged_against_stacked_plays():
    start = trial("TPWWVVX", (7, 7, "across", "QUIZ"), stacking=True, teacher=False)
    [turn] = analysed(played(start, "H8 across QUIT"))["turns"]
    assert (turn["played"]["word"], turn["mistake"]) == ("QUIT", True)
    assert any(row == 7 and 7 <= column <= 10 for row, column, _ in turn["top"]["placements"])
    assert turn["best_score"] > top_move(start).score


def test_only_a_finished_game_is_analysed_and_from_either_side():
    practice = played(trial("CATS", theirs="QI", opponent="person"), "H8 across CAT")
    with pytest.raises(FeudbotError, match="not over"):
        analysis_of(practice)
    (game,) = analysis_of(turns.resign(played(practice, "J7 down IT")), player=1).games
    seen = [(turn.player, turn.score, bool(turn.verdict)) for turn in game.turns]
    assert (seen, game.position.scores) == ([("opponent", 6, False), ("me", 2, True)], (2, 6))


def test_penalties_and_resigning_have_rows_so_that_the_scores_add_up():
    start = trial("CATSXZ", theirs="QIE", opponent="person", spelling="ten", timer=60)
    practice = played(played(start, "H8 across XZ"), "H8 across CAT")
    practice = played(turns.clocked(practice, 130), "J7 down IT")
    practice = turns.resign(turns.clocked(practice, 61))
    game = analysed(practice)
    assert [(i["after_turn"], i["player"], i["kind"], i["scores"]) for i in game["incidents"]] == [
        (0, "me", "misspelt", [-10, 0]),
        (1, "opponent", "overtime", [-4, -20]),
        (2, "me", "overtime", [-14, -18]),
        (2, "me", "resign", [-14, -18]),
    ]
    [table] = (b for b in blocks(analysis_of(practice), False) if isinstance(b, TurnTable))
    assert [row.points for row, _ in table.rows] == ["-10", "6", "-20", "2", "-10", ""]
    assert game["scores"] == list(practice.scores) == [-14, -18]


@pytest.mark.parametrize(
    ("voice", "score"),
    [(Voice("en", "page"), "−30 to 0"), (Voice("da", "page"), "−30 mod 0"), (Voice(), "-30 to 0")],
)
def test_a_negative_score_has_no_dash_beside_its_minus(voice, score):
    fined = replace(trial(RACK, MAST), turns=(Turn(0, "overtime", -30),))
    with speaking(voice):
        assert translated(analysed(turns.pass_turn(fined)))["figures"][0]["text"] == score
