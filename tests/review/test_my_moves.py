"""How good is my move? On real Danish positions."""

import json
from dataclasses import replace

import pytest

from feudbot import FeudbotError, legal_moves
from feudbot.render.forms import report_json
from feudbot.review.consult import consult
from feudbot.review.my_moves import parse_move
from feudbot.review.reading import read_position
from feudbot.rules import Move, spell, square_name
from feudbot.rules.reading import Reading
from feudbot.service import advice as service
from feudbot.steps import finish
from feudbot.strategy import strong
from feudbot.strategy.equity import equities
from feudbot.strategy.thinking import STRATEGIES, Thinking
from scripts import measure_reasons
from tests.render.examples import POSITION
from tests.strategy.games import position_when

BRIEF = Thinking(k=3, n=20, effort=0.02, threads=1)


def laid(move):
    return ",".join(f"{square_name((row, column))}={tile}" for row, column, tile in move.placements)


def codes(notes):
    return [note["code"] for note in notes]


def test_the_numbers_add_up_and_the_reasons_hold_through_a_game(capsys):
    assert measure_reasons.main(["16", "--effort", "0.02"]) == 0
    assert "bag: empty" in capsys.readouterr().out


@pytest.mark.parametrize("bag", [range(40, 60), range(1, 4), range(1)])
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_poor_move_is_rated_and_changes_nothing(strategy, bag):
    position, lexicon = position_when(lambda p: p.in_bag in bag and len(p.rack) == 7)
    poor, thinking = legal_moves(position, lexicon)[-1], replace(BRIEF, strategy=strategy)
    plain = report_json(consult(Reading(position), thinking=thinking))
    data = report_json(consult(Reading(position), thinking=thinking, moves=[laid(poor), "pass"]))
    best, (mine, passing) = data["candidates"][0], data["yours"]
    assert (best["placements"], best["value"], len(data["candidates"])) == (
        plain["candidates"][0]["placements"],
        plain["candidates"][0]["value"],
        3,
    )
    assert (mine["score"], passing["kind"]) == (poor.score, "pass")
    assert mine["behind"] == best["value"] - mine["value"]
    assert mine["behind"] >= 0
    assert sum(mine["parts"].values()) == pytest.approx(mine["value"])
    assert (data["best_swap"] is not None) == position.can_swap


def test_a_word_that_the_list_lacks_is_rated_but_never_advised():
    position = replace(POSITION, rack=tuple("ZXCYØÆJ"))
    report = consult(Reading(position), thinking=BRIEF, moves=["G8 across HUSZXCYØÆ"])
    data = report_json(report)
    [mine] = data["yours"]
    assert mine["behind"] < 0
    assert mine["word"] not in [candidate["word"] for candidate in data["candidates"]]
    assert codes(mine["verdict"]) == ["your_move", "your_words_unlisted", "ahead_if_accepted"]


def test_pending_tiles_are_rated_without_giving_the_best_away(shared):
    data = (shared / "cases" / "my-move.png").read_bytes()
    found = finish(service.best(service.Question(data=data, strategy="equity")))
    best, [mine] = found["candidates"][0], found["yours"]
    assert (mine["word"], mine["at"], mine["score"]) == ("SÆBE", "L6", 28)
    assert codes(mine["verdict"])[:4] == [
        "your_move",
        "your_words_sure",
        "behind_best",
        "falls_short",
    ]
    hinted = json.dumps(mine["spoiler_free_verdict"], ensure_ascii=False)
    assert "There is a move that scores more" in hinted
    assert best["word"] not in hinted
    assert best["at"] not in hinted

    # The page sends the position again, with the tiles beside it.
    again = json.dumps(found).encode()
    asked = service.Question(data=again, strategy="equity", pending="L6=S,M6=Æ,N6=B,O6=E")
    assert finish(service.best(asked))["yours"][0]["behind"] == mine["behind"]


def test_typed_pending_tiles_that_make_no_move_are_a_note():
    board = [spell(row) for row in POSITION.board_with([(0, 0, "E")])]
    typed = POSITION.to_dict() | {"board": board, "rack": "ÅRTKØ?", "pending": [[0, 0]]}
    report = consult(read_position(json.dumps(typed).encode()), thinking=BRIEF)
    assert report.advice.yours == ()
    assert [note.code for note in report.notes] == ["pending_no_move"]


def test_the_forms_of_a_move():
    forms = ["I9 across År", "å_r i9 vandret", "I9=Å, j9=r"]
    assert {parse_move(form, POSITION).placements for form in forms} == {((8, 8, "Å"), (8, 9, "r"))}
    assert parse_move("byt ø_", POSITION) == Move.swap("Ø?")
    assert parse_move(" PASS ", POSITION) == Move.passing()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "H8"),
        ("A1 across ÅRET", "touch"),
        ("swap ZZ", "ZZ"),
        ("swap", "swap ABC"),
        ("pass K", "swap ABC"),
        ("I9=Å,K9=R", "gap"),
        ("I9=", "H8=A"),
        ("Z99=A", "Z99"),
        ("x" * 200, "at most 100"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_with_its_cause(text, cause):
    with pytest.raises(FeudbotError, match=cause):
        parse_move(text, POSITION)


def test_a_pass_that_ends_the_game_gets_nothing_for_its_tiles():
    position = replace(POSITION, passes=2, scores=(100, 300))
    [mine] = consult(Reading(position), thinking=BRIEF, moves=["pass"]).advice.yours
    assert mine.parts[:3] == (0, 0, 0)


def test_a_move_that_the_race_missed_leads_if_it_is_better(monkeypatch):
    position, lexicon = position_when(lambda p: p.in_bag > 40 and p.placed)
    good = consult(Reading(position), thinking=BRIEF).advice.candidates[0].move
    poor = equities(position, lexicon, legal_moves(position, lexicon)[-3:])
    monkeypatch.setattr(strong, "_entrants", lambda *_: (poor, ()))
    advice = consult(Reading(position), thinking=BRIEF, moves=[laid(good)]).advice
    assert advice.yours == advice.candidates[:1]
    assert advice.candidates[0].noise == 0 < advice.candidates[1].noise
