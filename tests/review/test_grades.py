"""A turn's grade, and the moves for which nobody is charged."""

import random
from dataclasses import replace

import pytest

from feudbot import Opponent, legal_moves, read_screenshot
from feudbot.games.record import Shot
from feudbot.render.json.analysis import analysis_json
from feudbot.review.analysis import analyze, analyze_turns
from feudbot.review.assessment import closer
from feudbot.review.consult import WordChoice, consult
from feudbot.review.game_report import Assessment
from feudbot.review.verdicts import Verdicts, review_steps
from feudbot.rules import Game, Move
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.strategy.advice import Candidate
from feudbot.strategy.equity import equities
from feudbot.strategy.thinking import Thinking
from tests.games.examples import GREEDY, RULES, SECOND, THIRD, after, danish
from tests.review.test_mistakes import HUS, HUSE, QUICK, analysed

EQUITY = Thinking("equity")


@pytest.mark.parametrize(
    ("cost", "before", "after", "grade"),
    [
        (50, 0.5, 0.46, "inaccuracy"),
        (3, 0.5, 0.45, "mistake"),
        (3, 0.5, 0.35, "blunder"),
        (1, 1, 0, "blunder"),  # a won endgame is lost
        (14, 1, 1, "inaccuracy"),  # the game is decided, so the points count
        (15, 0.99, 0.96, "mistake"),
        (40, 0.04, 0.01, "blunder"),
        (14, None, None, "inaccuracy"),
        (40, None, None, "blunder"),
    ],
)
def test_a_mistake_is_graded_by_the_chance_lost_or_else_by_points(cost, before, after, grade):
    best, mine = Candidate(HUSE, 60, win_chance=before), Candidate(HUS, 60 - cost, win_chance=after)
    assert Assessment(best, None, cost, False, mine).grade == grade


def test_a_move_that_is_no_mistake_is_best_or_good():
    best = Candidate(HUSE, 20)
    grades = [Assessment(best, None, 0, True, c).grade for c in (best, Candidate(HUS, 19))]
    assert (grades, Assessment(best, None, None, None).grade) == (["best", "good"], None)


def test_the_last_three_grades_are_those_with_a_cost():
    turns = analysis_json(analysed())["games"][0]["turns"]
    for turn in turns:
        assert (turn["grade"] in ("inaccuracy", "mistake", "blunder")) == bool(turn["cost_text"])
        assert (turn["grade"] is None) == (turn["player"] == "opponent")
    assert {turns[4]["grade"], turns[10]["grade"]} <= {"mistake", "blunder"}


@pytest.mark.parametrize("seed", [1, 2])
def test_following_the_advice_is_never_a_mistake(seed):
    rng, turns = random.Random(seed), []
    game = Game.deal(RULES, rng)
    while not game.over:
        advice = consult(Reading(game.position), thinking=closer(QUICK)).advice
        made = rng.choice([advice.candidates[0], advice.best_sure or advice.candidates[0]]).move
        turns.append(("me", game.position, made))
        game = game.after(made, rng)
    assert analyze_turns(turns, danish(), QUICK).games[0].mistakes == []


def test_the_highest_score_that_counts_is_a_sure_one():
    position = replace(THIRD, rack=tuple("TRAINEB"))
    plays = list(legal_moves(position, danish()))
    unsure = next(move for move in plays if not all(map(danish().is_sure, move.words)))
    words = danish().changed(ban={move.word for move in plays[: plays.index(unsure)]})
    sure = next(m for m in legal_moves(position, words) if all(map(words.is_sure, m.words)))
    assert legal_moves(position, words)[0].score == unsure.score > sure.score
    [turn] = analyze_turns([("me", position, Move.passing())], words, GREEDY).games[0].turns
    assert turn.verdict.best.move == turn.verdict.top == sure
    assert turn.cost == turn.missed == sure.score


def test_a_cost_is_against_the_best_sure_move(shared):
    paths = sorted((shared / "cases" / "unsure-best").glob("*.png"))
    named = [(path.name, read_screenshot(path)) for path in paths]
    neural, words = Thinking("neural"), WordChoice(None, ("TB",))  # which would win a near tie
    [turn] = (t for t in analyze(named, words, thinking=neural).games[0].turns if t.verdict)
    equal = Thinking("neural", opponent=Opponent())
    advice = consult(named[0][1], words, thinking=equal, moves=["C12 down SKY"]).advice
    assert advice.candidates[0].unsure == ("BYGBART",)
    assert turn.verdict.best.move == advice.best_sure.move
    assert turn.cost == round(advice.best_sure.value - advice.yours[0].value, 1)


def swap_between(rack, then, advised=()):
    before = replace(SECOND, rack=tuple(rack))
    later = after(before, then, ("opponent", "I11>", "H.T"))
    shots = [Shot("a", Reading(before), advised), Shot("b", Reading(later))]
    [game] = finish(review_steps(shots, WordChoice(), EQUITY, Verdicts(), lambda _: None)).games
    [turn] = (turn for turn in game.turns if turn.kind == "swap")
    return turn


def test_a_swap_is_rated_as_the_best_that_the_racks_allow():
    turn = swap_between("ERNTAVV", "VIKLODM")  # a V may have been swapped and drawn again
    possible = equities(turn.position, danish(), map(Move.swap, ("ERNTAV", "ERNTAVV")))
    assert turn.verdict.played.move == max(possible, key=lambda c: c.value).move
    assert turn.cost == round(turn.verdict.best.value - max(c.value for c in possible), 1) > 0
    assert turn.grade in ("inaccuracy", "mistake", "blunder")


def test_a_swap_that_may_have_been_the_advised_one_is_no_mistake():
    assert swap_between("ERNTAVV", "VIKLODM", (Move.swap("ERNTAVV"),)).cost == 0
    assert swap_between("ERNTAVV", "VIKLODM", (Move.swap("VV"),)).cost > 0
