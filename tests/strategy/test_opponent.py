"""Rating the opponent, and what the advice makes of the rating."""

from dataclasses import replace

import pytest

from feudbot import FeudbotError, Lexicon, Move, Opponent, advise, rate_opponent
from feudbot.steps import finish
from feudbot.strategy.opponent.model import LEVELS, of_level
from feudbot.strategy.opponent.odds import edge_after
from feudbot.strategy.opponent.rating import rate_from_board
from feudbot.strategy.thinking import Thinking
from feudbot.strategy.threats import Lookout
from scripts.ordinary_play import equity_move, ordinary_game
from tests.plain import position_with, with_unseen
from tests.strategy.games import danish, position_when

BRIEF = {"effort": 0.03, "n": 40}
ORDINARY = of_level("ordinary")


def plays_of(seed, *, is_strong=False):
    turns, _ = ordinary_game(danish(), seed)
    made = ((at, equity_move(at, danish()) if is_strong else move) for at, move in turns)
    return [(replace(at, rack=()), move) for at, move in made]


@pytest.mark.parametrize("seed", range(3))
def test_plays_move_the_rating_from_an_ordinary_player_and_lessen_its_doubt(seed):
    unknown = rate_opponent([], danish())
    weak, strong = (rate_opponent(plays_of(seed, is_strong=s), danish()) for s in (False, True))
    assert unknown.level == "ordinary"
    assert strong.handicap < 120 and weak.handicap > 260
    assert weak.share < unknown.share < strong.share
    assert weak.rare_words < 0.2 < 0.6 < strong.rare_words
    assert max(weak.doubt, strong.doubt) < unknown.doubt / 1.5


def test_what_says_nothing_is_passed_over():
    (position, play), *_ = plays_of(0)
    misread = replace(play, tiles=("Z",) * 7)
    plays = [(position, Move.passing()), (position, Move.swap("AB")), (position, misread)]
    assert rate_opponent(plays, danish()) == rate_opponent([], danish())


def test_a_lone_position_is_rated_by_its_scores_and_words():
    position = ordinary_game(danish(), 1)[0][9].position
    assert rate_from_board(position, danish()).handicap < 170
    turned = replace(position, scores=(position.scores[1], 100), last_move=())
    assert rate_from_board(turned, danish()).handicap > 250
    for scores in None, (9999, -9999):
        assert 0 <= rate_from_board(replace(position, scores=scores), danish()).handicap < 500


def test_each_level_stands_for_an_opponent_of_that_level():
    assert [of_level(level).level for level in LEVELS] == list(LEVELS)


@pytest.mark.parametrize("in_bag", [60, 5, 0])
def test_against_an_expert_the_advice_is_that_for_an_equal(in_bag):
    position, lexicon = position_when(lambda p: p.in_bag == in_bag)
    equal = advise(position, lexicon, **BRIEF)
    assert advise(position, lexicon, opponent=of_level("expert"), **BRIEF) == equal


@pytest.mark.parametrize("strategy", ["neural", "strong"])
@pytest.mark.parametrize("in_bag", [60, 20, 2])
def test_the_weaker_the_opponent_the_likelier_the_win(strategy, in_bag):
    position, lexicon = position_when(lambda p: p.in_bag == in_bag)
    position = replace(position, scores=(200, 260))
    bests = [
        advise(position, lexicon, strategy, effort=0.1, opponent=of_level(level)).candidates[0]
        for level in ("expert", "good", "beginner")
    ]
    assert bests[0].win_chance < bests[1].win_chance < bests[2].win_chance
    assert sum(bests[2].parts) == pytest.approx(bests[2].value)


def test_doubt_about_the_opponent_keeps_the_chance_nearer_to_even():
    position, lexicon = position_when(lambda p: p.in_bag == 60)
    sure, unsure = (
        advise(replace(position, scores=(0, 0)), lexicon, "neural", opponent=Opponent(200, doubt))
        for doubt in (0, 150)
    )
    assert sure.candidates[0].win_chance > unsure.candidates[0].win_chance > 0.5


def test_an_endgame_stays_proven_against_best_play():
    position, lexicon = position_when(lambda p: not p.in_bag and len(p.unseen) < 5)
    advice = advise(position, lexicon, opponent=of_level("beginner"), **BRIEF)
    assert advice.endgame.exact
    assert advice == advise(position, lexicon, **BRIEF)


def test_reply_assumes_no_opponent_in_its_risks_either():
    position, lexicon = position_when(lambda p: 40 < p.in_bag < 60)
    blind = advise(position, lexicon, "reply", n=60)
    assert advise(position, lexicon, "reply", n=60, opponent=of_level("beginner")) == blind


def test_a_move_that_ends_the_game_leaves_them_no_mistakes_to_make():
    position = replace(position_when(lambda p: p.in_bag == 60)[0], passes=2)
    play = advise(position, danish(), "equity").candidates[0].move
    edges, doubts = edge_after(position, [Move.passing(), play], ORDINARY)
    assert (edges[0], doubts[0]) == (0, 0)
    assert 0 < edges[1] < ORDINARY.handicap


@pytest.mark.parametrize(("word", "row", "is_everyday"), [("OOZES", 5, False), ("SIZE", 9, True)])
def test_a_threat_that_needs_a_rare_word_is_smaller_from_one_who_knows_few(word, row, is_everyday):
    lexicon = Lexicon.from_words(["CAT", "CATS", "AT", word], "en")
    bonuses = ["." * 10 + "T" + "." * 4 if at != 7 else "." * 15 for at in range(15)]
    board = position_with("A", ("CAT", 7, 7, "across"), bonuses=bonuses)
    position = with_unseen(board, "ZZZOOOSSSIIIEEE")
    assert lexicon.is_common(word) == is_everyday
    equal, weak = (
        finish(Lookout(position, (row, 10), lexicon, Thinking(opponent=opponent)).threat()).share
        for opponent in (None, Opponent(300, 40, 0.6, 0.3))
    )
    assert equal > 0.1
    assert weak == pytest.approx(equal if is_everyday else 0.3 * equal, abs=0.04)


@pytest.mark.parametrize(
    "make", [lambda: "ordinary", lambda: Opponent(-1), lambda: Opponent(share=2)]
)
def test_what_is_no_rating_is_refused(make):
    position, lexicon = position_when(lambda p: p.in_bag)
    with pytest.raises(FeudbotError) as caught:
        advise(position, lexicon, opponent=make())
    assert caught.value.code == "bad_opponent"
