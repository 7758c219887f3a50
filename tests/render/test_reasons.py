"""What the advice says about leaves, swaps and passes, and what it leaves out."""

from dataclasses import replace

import pytest

from feudbot import advise
from feudbot.engine import valued_parts
from feudbot.render.sentences import advice as says
from feudbot.render.sentences.leave import keeping, leave_faults
from feudbot.render.sentences.verdict import swap_line
from feudbot.review.consult import consult
from feudbot.rules import Move
from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Candidate, Endgame
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.leaves import traits, worth_of
from feudbot.strategy.thinking import Thinking
from tests.plain import position_with, with_unseen
from tests.render.examples import POSITION, SAFE, report
from tests.strategy.games import danish, positions_of

PASS = Move.passing()


def codes(messages):
    return [message.code for message in messages]


def with_rack(rack, language="da"):
    return position_with(rack, ("HUS", 7, 7, "across"), language=language)


@pytest.mark.parametrize(
    ("language", "kept", "expected"),
    [
        ("da", "VVE", {("copies", "V"), ("strong", "E")}),
        ("da", "AIOU", {("many_vowels", "")}),
        ("da", "BDKMT", {("few_vowels", "")}),
        ("da", "?X", {("blank", "?"), ("awkward", "X")}),
        ("da", "SS", {("strong", "S")}),
        ("en", "Q", {("awkward", "Q")}),
        ("en", "T", set()),
    ],
)
def test_what_stands_out_in_a_leave(language, kept, expected):
    found = traits(with_rack(kept, language), tuple(kept))
    assert {(trait.kind, trait.tile) for trait in found} == expected


def test_the_leave_values_are_read_as_the_engine_reads_them():
    for position in (p for p in positions_of(0)[::4] if p.in_bag):
        parts = valued_parts(position, danish(), leaves_for("da"))
        # A swap's timing is the same whatever it keeps.
        gaps = [leave - worth_of(position, position.rack_without(t)) for t, _, leave in parts]
        assert max(gaps) - min(gaps) < 0.01


def test_with_an_empty_bag_no_leave_is_judged():
    position = with_unseen(with_rack("VVX"), "ET")
    assert traits(position, ("V", "V", "X")) == []


def test_a_fault_is_named_only_against_a_leave_that_is_free_of_it():
    position = with_rack("VVX?ETA")
    worse = Move.swap("?ETA")
    assert "leave_copies" in codes(leave_faults(position, Move.swap("VX?ETA"), Move.swap("X?ETA")))
    assert "leave_copies" not in codes(leave_faults(position, Move.swap("X?ETA"), worse))
    assert "leave_lacks_blank" in codes(leave_faults(position, Move.swap("ETA"), worse))


def test_a_leave_is_praised_and_blamed_in_one_sentence():
    kept = Candidate(Move.swap("ETAN"), 0, kept=("?", "V", "V"), leave_value=12.0)
    said = keeping(with_rack("?VVETAN"), kept)
    assert codes(said.params["good"]) == ["leave_blank"]
    assert codes(said.params["bad"]) == ["leave_copies"]


def reasons_for(position):
    advised = consult(Reading(position), thinking=Thinking("equity"))
    return advised.advice.candidates[0].move.kind, list(says.reasons(advised))


def test_a_swap_is_explained_by_what_the_best_play_would_keep():
    position = with_rack("AAIIUUO")
    kind, reasons = reasons_for(position)
    plays = (c.move for c in advise(position, danish(), "equity").candidates if c.move.start)
    why = next(reason for reason in reasons if "flaw" in reason.params)
    assert (kind, why.params["move"].params["word"]) == ("swap", next(plays).word)
    assert why.params["flaw"][0].params["faults"]


def test_a_swap_or_a_pass_for_want_of_a_play_says_so():
    stuck = position_with("CCZX", language="da")
    kind, reasons = reasons_for(stuck)
    assert (kind, codes(reasons)[-1]) == ("swap", "no_play")
    kind, reasons = reasons_for(with_unseen(with_rack("Z"), "ET"))
    assert (kind, codes(reasons)) == ("pass", ["no_play_or_swap"])


def test_a_pass_that_wins_needs_no_other_reason():
    winning = Candidate(PASS, 0, kept=POSITION.rack, win_chance=1.0)
    won = report(winning, SAFE, of=replace(POSITION, passes=2))
    assert codes(says.reasons(won)) == ["pass_wins"]


def test_a_first_pass_brings_no_warning():
    assert not list(says.warnings(report(Candidate(PASS, 0))))


@pytest.mark.parametrize(("score", "expected"), [(2, ["swap_assumed_to_count"]), (80, [])])
def test_the_doubt_about_swaps_is_raised_only_where_a_swap_could_be_better(score, expected):
    behind = replace(POSITION, scores=(100, 200), passes=2)
    best = replace(SAFE, move=replace(SAFE.move, score=score))
    swap = Candidate(Move.swap("KØ"), -50, kept=behind.rack_without("KØ"))
    assert codes(says.warnings(report(best, of=behind, best_swap=swap))) == expected


@pytest.mark.parametrize(("behind", "expected"), [(5, ["best_swap"]), (40, [])])
def test_a_swap_that_is_far_behind_is_not_mentioned(behind, expected):
    swap = Candidate(Move.swap("KØ"), SAFE.value - behind)
    assert codes(swap_line(report(SAFE, best_swap=swap))) == expected


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ((SAFE.move, PASS, PASS, PASS), 1),
        ((PASS, SAFE.move, PASS, PASS, PASS), 2),
        ((PASS,) * 3, 1),
    ],
)
def test_the_passes_after_the_last_play_are_not_told(line, told):
    assert len(list(says.endgame_turns(POSITION, Endgame(0, True, line, ("Z",))))) == told
