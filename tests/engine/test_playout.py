import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot import Lexicon, Move, Position, advise, legal_moves
from feudbot.engine import SCORE_ONLY, TO_THE_END, Playouts, alike
from feudbot.rules import BLANK, Rules
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.simulation.deals import deal
from tests.engine.replay import replayed
from tests.plain import ENDINGS, small_games, with_ending, with_unseen
from tests.strategy.games import position_when

GREEDY = SCORE_ONLY, SCORE_ONLY


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load("da")


def start(lexicon, rack=()):
    rules = Rules(lexicon.tiles)
    return Position(rules, rules.empty_board(), tuple(rack))


def by_top_score(lexicon, scores):
    def is_right(position, turn):
        return scores[turn] == max((m.score for m in legal_moves(position, lexicon)[:1]), default=0)

    return is_right


def by_equity(lexicon, log):
    def is_right(position, turn):
        if not position.in_bag:  # where the kernel knows the other rack better
            return True
        # Not the first, which may be a sure move that is worth a little less.
        best = max(each.value for each in advise(position, lexicon, "equity").candidates)
        return log.score[0, turn] + log.leave[0, turn] == pytest.approx(best, abs=0.01)

    return is_right


@pytest.mark.parametrize("seed", range(5))
def test_no_tile_is_lost_or_made(lexicon, seed):
    position, leaves = start(lexicon, "CCXZVVJ"), (leaves_for("da"),) * 2
    dealt = deal(position, 1, np.random.default_rng(seed))
    swap = Move.swap("CXZ")
    outcome = Playouts(position, lexicon, swap).play(dealt, leaves, TO_THE_END, 80)
    game = replayed(position, lexicon, dealt, outcome, by_equity(lexicon, outcome.log), first=swap)
    laid = [tile if tile.isupper() else BLANK for *_, tile in game.position.placed]
    assert game.over and game.bag == ()
    assert Counter([*laid, *game.racks[0], *game.racks[1]]) == lexicon.tiles.bag()


def test_the_lead_is_the_scores_and_the_leftovers(lexicon):
    empty = start(lexicon)
    deals = deal(empty, 20, np.random.default_rng(0))
    games = Playouts(empty, lexicon).play(deals, GREEDY, TO_THE_END, 80)
    assert games.over.all()
    for at, turns in enumerate(games.log.score):
        game = replayed(empty, lexicon, deals, games, by_top_score(lexicon, turns), at)
        first, second = map(lexicon.tiles.total, game.racks)
        went_out = game.passes < 3
        assert games.lead[at] == turns[::2].sum() - turns[1::2].sum() + (second - first) * (
            1 + went_out
        )


@pytest.mark.parametrize("in_bag", [range(64, 80), range(12, 20), range(2, 6)])
def test_moves_that_share_their_first_reply_play_on_as_each_would_alone(in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    moves, leaves = [*legal_moves(position, lexicon)[:40], Move.passing()], (leaves_for("da"),) * 2
    deals = deal(position, 4, np.random.default_rng(0))
    groups = alike(position, moves)
    assert sorted(at for group in groups for at in group) == list(range(len(moves)))
    assert any(len(group) > 1 for group in groups) or position.in_bag < 3

    def replies(*firsts):
        games = Playouts(position, lexicon, *firsts).play(deals, leaves, 2, 2)
        return (games.log.score + games.log.leave)[:, 1].tolist()

    for group in groups:
        alone = [value for at in group for value in replies(moves[at])]
        assert replies(*(moves[at] for at in group)) == pytest.approx(alone, abs=0.001)


@pytest.mark.parametrize("seed", range(4))
def test_each_turn_of_a_playout_is_the_best_by_equity(lexicon, seed):
    empty, leaves = start(lexicon), (leaves_for("da"),) * 2
    dealt = deal(empty, 1, np.random.default_rng(seed))
    outcome = Playouts(empty, lexicon).play(dealt, leaves, 18, 18)
    assert outcome.turns[0] >= 18
    assert replayed(empty, lexicon, dealt, outcome, by_equity(lexicon, outcome.log))


def test_a_third_pass_ends_the_game(lexicon):
    position = replace(start(lexicon, "AE"), passes=2)
    deals = deal(position, 3, np.random.default_rng(0))
    games = Playouts(position, lexicon, Move.swap("A")).play(deals, GREEDY, TO_THE_END)
    assert games.over.all() and (games.turns == 1).all()


@pytest.mark.parametrize(("limit", "leftovers"), ENDINGS)
@settings(max_examples=12)
@given(small_games(sizes=(5, 7), most_turns=2), st.data())
def test_a_playout_ends_when_and_as_a_game_does(limit, leftovers, game, data):
    position, lexicon, letters = game
    unseen = random.Random(0).choices(letters, k=data.draw(st.sampled_from((1, 3, 8, 16))))
    passes = data.draw(st.integers(0, limit - 1))
    position = with_unseen(with_ending(position, limit, leftovers, passes), unseen)
    dealt = deal(position, 1, np.random.default_rng(0))
    outcome = Playouts(position, lexicon).play(dealt, GREEDY, TO_THE_END, 200)
    end = replayed(position, lexicon, dealt, outcome, by_top_score(lexicon, outcome.log.score[0]))
    assert outcome.over[0] and end.over
    assert outcome.lead[0] == end.final_scores[0] - end.final_scores[1]


@pytest.mark.parametrize(("limit", "leftovers"), [(3, "transferred"), (4, "deducted")])
@pytest.mark.parametrize(
    ("scores", "ends"), [((100, 300), True), ((300, 100), False), (None, False)]
)
def test_a_wary_opponent_takes_a_last_pass_that_wins(lexicon, scores, ends, limit, leftovers):
    position = replace(start(lexicon, "AEINRST"), scores=scores)
    position = with_ending(position, limit, leftovers, passes=limit - 2)
    deals = deal(position, 20, np.random.default_rng(0))
    games = Playouts(position, lexicon, Move.swap("A"), knows_score=True).play(deals, GREEDY, 3)
    assert (games.over & (games.turns == 2)).tolist() == [ends] * 20
