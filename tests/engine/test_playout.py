from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from feudbot import Lexicon, Move, Position, advise
from feudbot.engine.moves import SCORE_ONLY
from feudbot.engine.playout import TO_THE_END, UNTIL_THE_BAG_IS_EMPTY, Playouts, deal
from feudbot.rules import EMPTY, Rules
from feudbot.strategy.leave_values import values_for


@pytest.fixture(scope="module")
def lexicon():
    return Lexicon.load("da")


def start(lexicon, rack=()):
    rules = Rules(lexicon.tiles)
    return Position(rules, rules.empty_board(), tuple(rack))


def tiles_in(game, board, tiles):
    codes = [*game["racks"].ravel(), *game["bag"][: game["in_bag"]]]
    codes += [code if code < 32 else 0 for code in board["tiles"][0, :256] if code]
    return Counter(tiles.tile(code) for code in codes if code >= 0)


@pytest.mark.parametrize("seed", range(5))
def test_no_tile_is_lost_or_made(lexicon, seed):
    position, leaves = start(lexicon, "CCXZVVJ"), values_for("da").leaves
    games = deal(position, 1, np.random.default_rng(seed))
    playouts = Playouts(position, lexicon, Move.swap("CXZ"))
    board, _ = playouts.play(games, (leaves, leaves), UNTIL_THE_BAG_IS_EMPTY)
    assert games["in_bag"] == 0
    assert tiles_in(games[0], board, lexicon.tiles) == lexicon.tiles.bag()


def test_the_lead_is_the_scores_and_the_leftovers(lexicon):
    games = deal(start(lexicon), 20, np.random.default_rng(0))
    _, log = Playouts(start(lexicon), lexicon).play(games, (SCORE_ONLY,) * 2, TO_THE_END, 80)
    for game, turns in zip(games, log["score"], strict=True):
        first, second = (
            lexicon.tiles.total(lexicon.tiles.tile(code) for code in rack if code >= 0)
            for rack in game["racks"]
        )
        went_out = game["passes"] < 3
        assert game["over"]
        assert game["lead"] == turns[::2].sum() - turns[1::2].sum() + (second - first) * (
            1 + went_out
        )


@pytest.mark.parametrize("seed", range(4))
def test_each_turn_of_a_playout_is_the_best_by_equity(lexicon, seed):
    """Stopping after N turns and after N + 1 shows the position and the choice made in it."""
    empty, leaves = start(lexicon), values_for("da").leaves
    playouts, dealt = Playouts(empty, lexicon), deal(empty, 1, np.random.default_rng(seed))
    for turns in range(1, 18):
        games = dealt.copy()
        playouts.play(games, (leaves, leaves), turns)
        rack = games["racks"][0, turns % 2]
        # The last turn is not laid, so the next run's board is the one that this rack meets.
        board, log = playouts.play(dealt.copy(), (leaves, leaves), turns + 1, turns + 1)
        if log["in_bag"][0, turns] < 8:
            break
        grid = board["tiles"][0, :256].reshape(16, 16)[:15, :15].tolist()
        position = replace(
            empty,
            board=tuple(tuple(letter(code, lexicon.tiles) for code in row) for row in grid),
            rack=tuple(map(lexicon.tiles.tile, rack)),
            passes=int(games["passes"][0]),
        )
        best, made = advise(position, lexicon, "equity").candidates[0], log[0, turns]
        assert made["score"] + made["leave"] == pytest.approx(best.value, abs=0.01)
    assert turns > 10


def letter(code, tiles):
    return EMPTY if not code else tiles.tile(code) if code < 32 else tiles.tile(code - 32).lower()


def test_a_third_pass_ends_the_game(lexicon):
    position = replace(start(lexicon, "AE"), passes=2)
    games = deal(position, 3, np.random.default_rng(0))
    Playouts(position, lexicon, Move.swap("A")).play(games, (SCORE_ONLY,) * 2, TO_THE_END)
    assert games["over"].all() and (games["turns"] == 1).all()
