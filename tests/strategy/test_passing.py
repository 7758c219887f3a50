"""The last pass ends the game on the scores as they stand."""

import json
from dataclasses import replace

import pytest

from feudbot import Lexicon, Move, Position, advise
from feudbot.render.forms import report_json
from feudbot.review.consult import consult
from feudbot.rules.reading import Reading
from feudbot.strategy.thinking import Thinking
from tests.strategy.games import danish, position_when

BAGS = [range(30, 50), range(4, 7), range(1, 4)]


def at(in_bag, lead, passes_left, **rules):
    position, _ = position_when(lambda p: p.in_bag in in_bag)
    rules = replace(position.rules, **rules)
    passes = rules.pass_limit - passes_left
    return replace(position, rules=rules, scores=(300 + lead, 300), passes=passes)


def candidates(position, **more):
    return advise(position, danish(), effort=0.05, n=10, **more).candidates


def least_safe_lead(position):
    cheapest = sorted(map(position.tiles.value, position.unseen))[:7]
    return position.tiles.total(position.rack) - sum(cheapest) + 1


@pytest.mark.parametrize("limit", [1, 3, 4])
@pytest.mark.parametrize("in_bag", BAGS)
def test_a_pass_is_certain_only_if_it_wins_against_every_rack(in_bag, limit):
    safe = least_safe_lead(at(in_bag, 0, 1))
    for lead in (safe, 400):
        best, *rest = candidates(at(in_bag, lead, 1, pass_limit=limit), k=3)
        assert (best.move, best.win_chance, len(rest)) == (Move.passing(), 1, 2)
    assert all(c.win_chance < 1 for c in candidates(at(in_bag, safe - 1, 1, pass_limit=limit)))


def test_a_pass_that_is_all_but_certain_beats_playing_on():
    position = at(BAGS[0], least_safe_lead(at(BAGS[0], 0, 1)) - 1, 1)
    assert candidates(position)[0].move == Move.passing()


@pytest.mark.parametrize("in_bag", BAGS)
def test_no_last_pass_when_it_loses_or_the_scores_are_unknown(in_bag):
    for position in at(in_bag, -200, 1), replace(at(in_bag, 0, 1), scores=None):
        assert {c.move.kind for c in candidates(position)} == {"play"}


def with_a_bad_rack(lead, passes_left):
    position = replace(at(BAGS[0], lead, passes_left), rack=())
    consonants = [tile for tile in position.unseen if tile not in "AEIOUYÆØÅ?"]
    return replace(position, board=position.rules.empty_board(), rack=(*consonants[:6], "Y"))


@pytest.mark.parametrize("lead", [0, -20, -400])
def test_who_is_not_ahead_leaves_the_opponent_no_last_pass(lead):
    assert "swap" in {c.move.kind for c in candidates(with_a_bad_rack(lead, 3), k=30)}
    position = with_a_bad_rack(lead, 2)
    assert {c.move.kind for c in candidates(position, k=30)} == {"play"}
    swap = Move.swap(position.rack[:6])
    *_, last = candidates(position, include=[swap])
    assert last.move == swap
    assert last.win_chance < (0.5 if lead == 0 else 0.05)


def test_who_is_well_ahead_may_still_swap():
    assert "swap" in {c.move.kind for c in candidates(with_a_bad_rack(100, 2), k=30)}


def test_the_case_that_was_reported(shared):
    text = (shared / "cases" / "third-pass-wins.json").read_text(encoding="utf-8")
    best = advise(Position.from_dict(json.loads(text)), Lexicon.load("nl"), effort=0.05).candidates[
        0
    ]
    assert (best.move, best.win_chance) == (Move.passing(), 1)


def test_a_winning_pass_is_explained_by_the_win_and_not_by_a_reply():
    position = at(BAGS[0], 200, 1)
    report = consult(Reading(position), thinking=Thinking(effort=0.05, n=10))
    assert [said["code"] for said in report_json(report)["candidates"][0]["reasons"]] == [
        "pass_wins"
    ]
