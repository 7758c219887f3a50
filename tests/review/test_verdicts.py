"""A review that is kept: what is judged again, and what is not."""

import zlib
from dataclasses import replace
from functools import cache

import msgspec
import pytest

from feudbot import FeudbotError
from feudbot.games.record import Shot
from feudbot.render.sentences.analysis import last_move_note
from feudbot.review import assessment, luck
from feudbot.review.analysis import analyze
from feudbot.review.consult import WordChoice
from feudbot.review.verdicts import Verdicts, judged_turn_steps, known_verdict, review_steps
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.store.document import decoded
from feudbot.strategy import advising
from tests.games.examples import FIRST, GREEDY, SECOND, THIRD, danish
from tests.review.test_mistakes import HUS, QUICK, analysed, whole_game

NAMED = [("a", FIRST), ("b", SECOND), ("c", THIRD)]
SHOTS = [Shot(name, Reading(position)) for name, position in NAMED]
NOTHING, ALL_WORDS = Verdicts(), WordChoice()


def review(shots=SHOTS, known=NOTHING, words=ALL_WORDS, thinking=GREEDY, judge=None):
    """The analysis, and each state of the verdicts as it comes back from a store."""
    kept = []
    analysis = finish(review_steps(shots, words, thinking, known, kept.append, judge=judge))
    return analysis, [decoded(Verdicts, known.id, msgspec.json.encode(v)) for v in kept]


@cache
def whole_review():
    shots = [Shot(name, Reading(position)) for name, position in whole_game()[0]]
    return shots, *review(shots, Verdicts(id="game"), thinking=QUICK)


@pytest.fixture
def no_thinking(monkeypatch):
    def forbid():
        monkeypatch.delattr(assessment, "assessment_steps")
        monkeypatch.delattr(advising, "advice_steps")
        monkeypatch.delattr(luck, "luck_of_draw")

    return forbid


def test_a_judged_game_is_reviewed_again_without_thinking(no_thinking):
    shots, first, kept = whole_review()
    assert first == analysed()
    no_thinking()
    assert review(shots, kept[-1], thinking=replace(QUICK, threads=2)) == (first, [])


def test_an_open_game_keeps_its_outlook(no_thinking):
    first, kept = review(thinking=QUICK)
    assert first == analyze(NAMED, thinking=QUICK)
    assert first.games[0].outlook
    no_thinking()
    assert review(known=kept[-1], thinking=QUICK) == (first, [])


def test_each_turn_is_kept_at_once_and_takes_little_room():
    _, analysis, kept = whole_review()
    turns = len(analysis.games[0].judged)
    assert [len(verdicts.turns) for verdicts in kept] == [*range(1, turns + 1), turns]
    assert len(msgspec.json.encode(kept[-1])) < 700 * turns


def test_a_cancelled_review_goes_on_where_it_stopped():
    whole, (after_one, after_two) = review()
    assert review(known=after_one) == (whole, [after_two])


def test_other_words_or_options_have_the_turns_judged_again():
    first, (_, known) = review()
    missed = first.games[0].turns[0].verdict.best.move.word
    for change in (
        {"words": WordChoice(without=(missed,))},
        {"thinking": replace(GREEDY, strategy="equity")},
    ):
        again, kept = review(known=known, **change)
        assert again == review(**change)[0] != first
        assert [len(verdicts.turns) for verdicts in kept] == [1, 2]  # the stale ones are gone


def test_a_corrected_position_has_only_its_own_turn_judged_again():
    _, (_, known) = review()
    corrected = Reading(replace(FIRST, rack=tuple("HUSEKL?")))
    _, [now] = review([Shot("a", corrected), *SHOTS[1:]], known)
    assert (len(now.turns), len(now.turns.keys() & known.turns.keys())) == (2, 1)


def test_one_turn_is_judged_as_in_the_review_and_is_then_known():
    analysis, (after_one, _) = review()
    expected = analysis.games[0].turns[0]
    asked = replace(expected, verdict=None), (), danish(), GREEDY
    assert known_verdict(*asked, NOTHING) is None
    assert finish(judged_turn_steps(*asked, NOTHING)) == (expected, after_one)
    assert known_verdict(*asked, after_one) == expected
    assert last_move_note(expected).code == f"judged_{expected.grade}" == "judged_mistake"
    confirmed = danish().changed(allow=["HUSE"])
    assert known_verdict(*asked[:2], confirmed, GREEDY, after_one) is None


def test_an_advised_move_is_never_a_mistake():
    charged, (_, known) = review()
    turn = charged.games[0].turns[0]
    at_once = known_verdict(turn, [HUS], danish(), GREEDY, NOTHING)
    assert (at_once.grade, at_once.verdict) == ("best", None)
    assert last_move_note(at_once).code == "judged_advised"
    analysis, kept = review([SHOTS[0]._replace(advised=(HUS,)), *SHOTS[1:]], known)
    [game] = analysis.games
    assert (game.turns[0].grade, game.turns[0].cost, game.mistakes, kept) == ("best", 0, [2], [])


def test_two_copies_are_joined():
    _, (one, both) = review()
    other = Verdicts(turns={k: v for k, v in both.turns.items() if k not in one.turns})
    assert one.merged(other) == both == both.merged(other)


@pytest.mark.parametrize("data", [b"", b"text", zlib.compress(b"\x90"), zlib.compress(b"\xc1")])
def test_a_damaged_verdict_is_refused(data):
    with pytest.raises(FeudbotError):
        Verdicts(turns={"key": data}).check()


def test_a_verdict_on_another_position_is_not_believed():
    analysis, (_, known) = review()
    crossed = Verdicts(turns=dict(zip(known.turns, reversed(known.turns.values()), strict=True)))
    assert review(known=crossed)[0] == analysis


def test_asking_for_no_turn_takes_no_thinking_and_forgets_nothing(no_thinking):
    shots, analysis, kept = whole_review()
    turns, all_but_luck = analysis.games[0].turns, Verdicts(turns=kept[-1].turns)
    no_thinking()
    found = [
        review(shots, known, thinking=QUICK, judge=0) for known in (NOTHING, all_but_luck, kept[-1])
    ]
    mine = tuple(at for at, turn in enumerate(turns) if turn.verdict)
    assert [each.games[0].waiting for each, _ in found] == [mine, (len(turns),), ()]
    assert [stored for _, stored in found] == [[], [], []]
