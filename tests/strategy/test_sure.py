"""A sure move wins a near tie, and `sure` allows no other."""

import json
import random
import zlib
from dataclasses import replace

import numpy as np
import pytest

from feudbot import Lexicon, Move, Position, advise, legal_moves, solve_endgame
from feudbot.engine import valued_moves
from feudbot.render.sentences import advice as says
from feudbot.review.assessment import assessment_steps
from feudbot.review.consult import consult
from feudbot.review.game_report import ReviewedTurn
from feudbot.rules import Game
from feudbot.rules.reading import Reading
from feudbot.steps import finish
from feudbot.strategy.advice import Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.drafts import paced
from feudbot.strategy.equity import by_equity
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.trials import Trial, contenders, ranked, so_far
from feudbot.strategy.thinking import STRATEGIES, Thinking
from tests.plain import position_with, with_unseen
from tests.strategy.games import danish, position_when, positions_of

BRIEF = {"effort": 0.03, "n": 10}
# RETAINS and NASTIER hook the same S on to CAT for the same points.
WORDS = Lexicon.from_words(["CAT", "CATS", "RETAINS", "NASTIER", "AT"], "en")
TWINS = position_with("RETAINS", ("CAT", 7, 7, "across"), bonuses=["." * 15] * 15)


@pytest.fixture
def doubt(monkeypatch):
    def only(*words):
        def is_sure(self, word):
            return word not in words or word in self.confirmed

        monkeypatch.setattr(Lexicon, "is_sure", is_sure)

    return only


@pytest.fixture
def a_third_unsure(monkeypatch):
    monkeypatch.setattr(Lexicon, "is_sure", lambda _, word: zlib.crc32(word.encode()) % 3 > 0)


@pytest.mark.usefixtures("a_third_unsure")
def test_equity_gives_up_at_most_two_points_for_a_sure_move():
    lexicon, changed = danish(), 0
    for position in (p for seed in range(3) for p in positions_of(seed)):
        [plain] = finish(paced(by_equity(position, lexicon, Options(k=1)))).candidates
        [first] = advise(position, lexicon, "equity", k=1).candidates
        assert advise(position, lexicon, "equity").candidates[0] == first
        assert plain.value - 2.001 <= first.value <= plain.value
        if first.move != plain.move:
            changed += 1
            assert (first.unsure, first.instead_of.move) == ((), plain.move)
        elif first.unsure:
            plays = valued_moves(position, lexicon, leaves_for("da")).with_values()
            sure = (value for move, value in plays if all(map(lexicon.is_sure, move.words)))
            assert next(sure, -999) < plain.value - 1.99
    assert changed


@pytest.mark.parametrize("k", [1, 5])
@pytest.mark.parametrize("unseen", ["QVW", "QVWWXZJKK", "QVWWXZJKK" + "O" * 8 + "I" * 9])
@pytest.mark.parametrize("strategy", ["equity", "strong"])
@pytest.mark.parametrize(("unsure", "sure"), [("RETAINS", "NASTIER"), ("NASTIER", "RETAINS")])
def test_of_two_equal_moves_the_sure_one_is_first(strategy, unseen, k, unsure, sure, doubt):
    doubt(unsure)
    advice = advise(with_unseen(TWINS, unseen), WORDS, strategy, k=k, **BRIEF)
    assert (advice.candidates[0].move.word, advice.best_sure) == (sure, None)
    assert len({candidate.move for candidate in advice.candidates}) == len(advice.candidates) <= k
    if advice.endgame:
        assert advice.endgame.exact
        assert advice.endgame.line[0] == advice.candidates[0].move


@pytest.mark.parametrize(("unsure", "sure"), [("RETAINS", "NASTIER"), ("NASTIER", "RETAINS")])
def test_drafts_lead_with_the_sure_move_too(unsure, sure, doubt, monkeypatch):
    doubt(unsure)
    monkeypatch.setattr("feudbot.strategy.drafts.STEP_SECONDS", 0)
    position = with_unseen(TWINS, "QVWWXZJKK" * 3)
    drafts = list(filter(None, advice_steps(position, WORDS, Thinking(k=1, **BRIEF))))
    assert len(drafts) > 2
    assert {draft.candidates[0].move.word for draft in drafts} == {sure}


def test_the_reference_near_tie_goes_to_the_sure_word(shared, doubt):
    doubt("NÆBES")
    case = json.loads((shared / "cases" / "near-tie.json").read_text(encoding="utf-8"))
    lexicon = danish().changed(allow=["SÆBEN", "FAXEN", "VE"])
    position = Position.from_dict(case)
    assert not advise(position, lexicon, "equity").candidates[0].unsure
    for seed in range(3):
        best = advise(position, lexicon, n=10, effort=0.3, seed=seed).candidates[0]
        assert (best.move.word, best.instead_of.move.word) == ("SÆBEN", "NÆBES")


def trial(name, gain, chance, *, sure, noise=0.0):
    luck = np.resize([noise, -noise], 100)
    return Trial(Candidate(Move.swap([name]), 0), gain + luck, np.full(100, chance), sure)


@pytest.mark.parametrize(
    ("chance", "rival", "wins"),
    [
        (0.5, trial("B", 18.1, 0.494, sure=True), True),
        (0.5, trial("B", 17, 0.5, sure=True), False),
        (0.5, trial("B", 17, 0.5, sure=True, noise=30), True),
        (0.5, trial("B", 19, 0.5, sure=False), False),
        (0.5, trial("B", 19.9, 0.45, sure=True), False),
        (1.0, trial("B", 19.9, 0.995, sure=True), False),
    ],
    ids=["near", "behind", "noisy", "unsure", "wins less", "risks a won game"],
)
def test_a_near_tie_is_in_points_and_in_the_chance_to_win(chance, rival, wins):
    trials = [trial("A", 20, chance, sure=False), rival]
    for order in (ranked(trials, [], noisy=True), so_far(trials, noisy=True)):
        assert (order[0].move == rival.candidate.move) == wins
        assert bool(order[0].instead_of) == wins


@pytest.mark.parametrize(
    ("score", "gain", "wins"), [(30, 16.5, True), (30, 15.5, False), (29, 16.5, False)]
)
def test_a_near_tie_is_wider_for_a_sure_play_that_scores_as_much(score, gain, wins):
    play = legal_moves(TWINS, WORDS)[0]
    unsure, sure = trial("A", 20, 0.5, sure=False), trial("B", gain, 0.488, sure=True)
    unsure.candidate = Candidate(replace(play, score=30), 0)
    sure.candidate = Candidate(replace(legal_moves(TWINS, WORDS)[1], score=score), 0)
    assert (ranked([unsure, sure], [], noisy=True)[0].move == sure.candidate.move) == wins
    assert sure in contenders([unsure, sure]) or not wins


def test_the_race_keeps_a_sure_move_that_is_near():
    near, far = trial("B", 19, 0.497, sure=True), trial("C", 10, 0.45, sure=True)
    unsure, sure = (trial("A", 20, 0.5, sure=sure) for sure in (False, True))
    assert contenders([unsure, near, far]) == [unsure, near]
    assert contenders([sure, near, far]) == [sure]


@pytest.mark.usefixtures("a_third_unsure")
@pytest.mark.parametrize("k", [1, 4])
def test_a_proven_endgame_keeps_its_spread(k):
    ends = [p for seed in range(4) for p in positions_of(seed)[-2:] if not p.in_bag]
    for position in (p for p in ends if len(p.rack) + len(p.unseen) < 10):
        advice, best = advise(position, danish(), k=k, n=1), solve_endgame(position, danish())
        first, endgame = advice.candidates[0], advice.endgame
        assert (endgame.exact, endgame.spread, first.value) == (True, best.spread, best.spread)
        assert endgame.line[0] == first.move
        game = Game(position.rules, position.board, (), (position.rack, position.unseen))
        for move in endgame.line:
            game = game.after(move, random.Random(0))
        assert game.final_scores[0] - game.final_scores[1] == best.spread
        assert not first.unsure or advice.best_sure.value < first.value


@pytest.mark.usefixtures("a_third_unsure")
@pytest.mark.parametrize("in_bag", [range(40, 60), range(2, 3), range(1)])
def test_near_ties_are_the_same_on_any_number_of_threads(in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    one, three = (advise(position, lexicon, threads=t, effort=0.1, n=10) for t in (1, 3))
    assert one == three


@pytest.mark.usefixtures("a_third_unsure")
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_sure_keeps_all_my_moves_to_sure_words(strategy):
    for position in [*positions_of(1)[:-4:6], *positions_of(1)[-4:]]:
        advice = advise(position, danish(), strategy, sure=True, **BRIEF)
        mine = [c.move for c in advice.candidates]
        mine += advice.endgame.line[::2] if advice.endgame else ()
        assert all(danish().is_sure(word) for move in mine for word in move.words)


def test_the_opponent_still_answers_with_unsure_words(doubt):
    doubt("SO")
    position = with_unseen(position_with("S", ("CAT", 7, 7, "across")), "O" * 20)
    lexicon = Lexicon.from_words(["CATS", "SO"], "en")
    assert advise(position, lexicon, "reply", sure=True).candidates[0].expected_reply > 0


def test_one_sentence_says_why_the_order_changed(doubt, monkeypatch):
    monkeypatch.setattr(Lexicon, "load", lambda *_: WORDS)
    doubt()
    plain = consult(Reading(TWINS), thinking=Thinking("equity"))
    assert "sure_goes_first" not in [reason.code for reason in says.reasons(plain)]
    word = plain.advice.candidates[0].move.word
    doubt(word)
    report = consult(Reading(TWINS), thinking=Thinking("equity"))
    [why] = (reason for reason in says.reasons(report) if reason.code == "sure_goes_first")
    assert f"Wordfeud may reject {word}, so the sure move comes first" in why
    [standing] = says.comparison(TWINS, report.advice, report.advice.candidates[1])
    assert standing.code == "as_good_but_unsure"


@pytest.mark.parametrize("word", ["RETAINS", "NASTIER"])
def test_an_analysis_counts_the_word_that_was_played_as_sure(word, doubt):
    doubt(word)
    move = next(move for move in legal_moves(TWINS, WORDS) if move.word == word)
    turn = ReviewedTurn("me", "play", TWINS, move, None)
    verdict = finish(assessment_steps(turn, WORDS, Thinking("equity")))
    assert (verdict.cost, verdict.found_best, verdict.best.instead_of) == (0, True, None)
