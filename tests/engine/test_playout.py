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
from feudbot.strategy.deals import deal
from feudbot.strategy.leave_values import leaves_for
from feudbot.strategy.network_file import network_for
from tests.plain import small_games, with_endings, with_unseen
from tests.strategy.games import position_when

GREEDY = SCORE_ONLY, SCORE_ONLY


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load("da")


def start(lexicon, rack=()):
    rules = Rules(lexicon.tiles)
    return Position(rules, rules.empty_board(), tuple(rack))


@pytest.mark.parametrize("seed", range(5))
def test_no_tile_is_lost_or_made(lexicon, seed):
    position, leaves = start(lexicon, "CCXZVVJ"), leaves_for("da")
    dealt = deal(position, 1, np.random.default_rng(seed))
    game = Playouts(position, lexicon, Move.swap("CXZ")).game_after(dealt, (leaves, leaves))
    laid = [tile if tile.isupper() else BLANK for *_, tile in game.position.placed]
    assert game.bag == ()
    assert Counter([*laid, *game.racks[0], *game.racks[1]]) == lexicon.tiles.bag()


def test_the_lead_is_the_scores_and_the_leftovers(lexicon):
    deals, playouts = (
        deal(start(lexicon), 20, np.random.default_rng(0)),
        Playouts(start(lexicon), lexicon),
    )
    games = playouts.play(deals, GREEDY, TO_THE_END, 80)
    assert games.over.all()
    for at, turns in enumerate(games.log.score):
        game = playouts.game_after(deals.some(slice(at, at + 1)), GREEDY, TO_THE_END)
        first, second = map(lexicon.tiles.total, game.racks)
        went_out = game.passes < 3
        assert games.lead[at] == turns[::2].sum() - turns[1::2].sum() + (second - first) * (
            1 + went_out
        )


@pytest.mark.parametrize("in_bag", [range(64, 80), range(12, 20), range(2, 6)])
def test_moves_that_share_their_first_reply_play_on_as_each_would_alone(in_bag):
    position, lexicon = position_when(lambda p: p.in_bag in in_bag)
    moves, leaves = [*legal_moves(position, lexicon)[:40], Move.passing()], (leaves_for("da"),) * 2
    deals, network = deal(position, 4, np.random.default_rng(0)), network_for("da")
    groups = alike(position, moves)
    assert sorted(at for group in groups for at in group) == list(range(len(moves)))
    assert any(len(group) > 1 for group in groups) or position.in_bag < 3

    def replies(*firsts):
        games = Playouts(position, lexicon, *firsts).play(deals, leaves, 2, 2, network)
        return (games.log.score + games.log.leave)[:, 1].tolist()

    for group in groups:
        alone = [value for at in group for value in replies(moves[at])]
        assert replies(*(moves[at] for at in group)) == pytest.approx(alone, abs=0.001)


@pytest.mark.parametrize("seed", range(4))
def test_each_turn_of_a_playout_is_the_best_by_equity(lexicon, seed):
    """Stopping after N turns and after N + 1 shows the position and the choice made in it."""
    empty, leaves = start(lexicon), (leaves_for("da"),) * 2
    playouts, dealt = Playouts(empty, lexicon), deal(empty, 1, np.random.default_rng(seed))
    for turns in range(1, 18):
        log = playouts.play(dealt, leaves, turns + 1, turns + 1).log
        if log.in_bag[0, turns] < 8:
            break
        position = playouts.game_after(dealt, leaves, turns).position
        # Not the first, which may be a sure move that is worth a little less.
        best = max(each.value for each in advise(position, lexicon, "equity").candidates)
        assert log.score[0, turns] + log.leave[0, turns] == pytest.approx(best, abs=0.01)
    assert turns > 10


def test_a_third_pass_ends_the_game(lexicon):
    position = replace(start(lexicon, "AE"), passes=2)
    deals = deal(position, 3, np.random.default_rng(0))
    games = Playouts(position, lexicon, Move.swap("A")).play(deals, GREEDY, TO_THE_END)
    assert games.over.all() and (games.turns == 1).all()


@settings(max_examples=120)
@given(small_games(sizes=(5, 7), most_turns=2), st.data())
def test_a_playout_ends_when_and_as_a_game_does(game, data):
    position, lexicon, letters = game
    unseen = random.Random(0).choices(letters, k=data.draw(st.sampled_from((1, 3, 8, 16))))
    position = with_unseen(data.draw(with_endings(position)), unseen)
    playouts, dealt = Playouts(position, lexicon), deal(position, 1, np.random.default_rng(0))
    outcome = playouts.play(dealt, GREEDY, TO_THE_END, 200)
    end = playouts.game_after(dealt, GREEDY, TO_THE_END)
    assert outcome.over[0] and end.over
    assert outcome.lead[0] == end.final_scores[0] - end.final_scores[1]
    assert end.passes <= position.rules.pass_limit


@pytest.mark.parametrize(
    ("scores", "ends"), [((100, 300), True), ((300, 100), False), (None, False)]
)
def test_a_wary_opponent_takes_a_last_pass_that_wins(lexicon, scores, ends):
    position = replace(start(lexicon, "AEINRST"), passes=1, scores=scores)
    deals = deal(position, 20, np.random.default_rng(0))
    games = Playouts(position, lexicon, Move.swap("A"), wary=True).play(deals, GREEDY, 3)
    assert (games.over & (games.turns == 2)).tolist() == [ends] * 20
