import random
from dataclasses import replace

import numpy as np
import pytest

from feudbot import Lexicon, Move, advise, legal_moves
from feudbot.engine import LAYERS, Network, Playouts, appraise
from feudbot.engine.network import AGE, LEAST_UNCERTAINTY, NOW, OLDEST, POINTS
from feudbot.play.layouts import rules_for
from feudbot.rules import LANGUAGES, Game, judge
from feudbot.strategy.learned import leaves_for, network_file, network_for
from feudbot.strategy.simulation.deals import deal
from tests.plain import position_with
from tests.strategy.games import danish, position_when


def network_of(source, scale):
    """One path through the layers, so that the output is a known multiple of one input."""
    layers = {name: np.zeros((inputs + 1, outputs)) for name, (inputs, outputs) in LAYERS.items()}
    layers["first"][source, 5], layers["first"][-1, 6] = 1, -1  # the ReLU must cut off the second
    layers["second"][5:7, 3], layers["last"][3] = 1, scale
    real = network_for("da").table[NOW]
    return Network(layers | {name: real[name] for name in ("words", "fit")})


def test_the_kernel_computes_what_the_weights_say():
    position, lexicon = position_when(lambda p: 40 < p.in_bag < 60)
    moves, leaves = legal_moves(position, lexicon)[:20], leaves_for("da")
    deals = deal(position, 3, np.random.default_rng(0))
    for move in moves:
        playouts = Playouts(position, lexicon, move)
        games = playouts.play(deals, (leaves, leaves), 3, 3, network_of(AGE, (0.5, 3)))
        by_leaves = games.log.worth[:, 2] - games.log.worth[:, 1]
        assert games.outlook == pytest.approx(by_leaves + POINTS * 0.5 * 2 / OLDEST, abs=0.01)
        assert games.uncertainty == pytest.approx(LEAST_UNCERTAINTY + POINTS * 3 * 2 / OLDEST)


@pytest.mark.parametrize("board", ["standard", "random"])
def test_the_network_foresees_a_playout_better_than_the_leaves_do(board):
    lexicon, leaves, network, rng = danish(), leaves_for("da"), network_for("da"), random.Random(0)
    game, errors = Game.deal(rules_for(board, lexicon.tiles, rng), rng), []
    while len(game.bag) > 30:
        position = game.position
        ranked = advise(position, lexicon, "equity", k=12).candidates
        moves, deals = [c.move for c in ranked], deal(position, 300, np.random.default_rng(0))
        games = Playouts(position, lexicon, *moves).play(deals, (leaves, leaves), 3, 0, network)
        true = (games.lead + games.outlook).reshape(len(moves), -1).mean(axis=1)
        said = appraise(position, lexicon, moves, leaves, network)
        guesses = said.lead + said.outlook, [c.value for c in ranked]
        errors.append([(true - guess).var() for guess in guesses])
        game = game.after(moves[0], rng)
    by_network, by_leaves = np.mean(errors, axis=0)
    assert by_network < 0.9 * by_leaves


def test_a_network_judges_only_for_the_player_of_a_given_move():
    position, lexicon = position_when(lambda p: 40 < p.in_bag < 60)
    deals, leaves = deal(position, 1, np.random.default_rng(0)), (leaves_for("da"),) * 2
    for firsts, turns in ((), 3), ((Move.passing(),), 2):
        with pytest.raises(ValueError, match="network"):
            Playouts(position, lexicon, *firsts).play(deals, leaves, turns, 0, network_for("da"))


def test_every_language_has_its_table_and_the_file_is_small():
    assert network_file().stat().st_size < 2_000_000
    tables = [network_for(language).table[0] for language in LANGUAGES]
    assert [table["language"] for table in tables] == list(range(len(LANGUAGES)))
    assert all(table["words"][2:9].all() for table in tables)


def test_opening_a_triple_word_costs_something():
    def value(bonuses):
        position = position_with("HUSMKLR", bonuses=bonuses, language="da")
        move = judge(position, [(7, 7, "H"), (7, 8, "U"), (7, 9, "S")])
        advice = advise(position, danish(), "neural", k=1, include=[move])
        return next(c.value for c in advice.candidates if c.move == move)

    plain = ["." * 15] * 15
    assert value([*plain[:4], ".........T.....", *plain[5:]]) < value(plain) - 3


def test_neural_samples_nothing_and_heeds_the_score():
    position, lexicon = position_when(lambda p: 30 < p.in_bag < 50)
    level, ahead = (replace(position, scores=scores) for scores in [(200, 200), (300, 200)])
    advice = advise(level, lexicon, "neural", seed=1)
    assert advice == advise(level, lexicon, "neural", seed=2, threads=1)
    best, leading = advice.candidates[0], advise(ahead, lexicon, "neural").candidates[0]
    assert 0.2 < best.win_chance < leading.win_chance < 1
    assert (
        advise(replace(position, scores=None), lexicon, "neural").candidates[0].win_chance is None
    )


def test_a_move_that_ends_the_game_is_worth_just_what_it_gains():
    position, lexicon = position_when(lambda p: not p.in_bag)
    position = replace(position, passes=2)
    advice = advise(position, lexicon, "neural", include=[Move.passing()])
    passing = next(c for c in advice.candidates if c.move.kind == "pass")
    total = position.tiles.total
    assert passing.value == total(position.unseen) - total(position.rack)


def test_neural_plays_a_whole_game_on_a_small_board_with_another_list():
    lexicon, rng = Lexicon.load("en"), random.Random(0)
    game = Game.deal(rules_for("small", lexicon.tiles, rng), rng)
    while not game.over:
        best = advise(game.position, lexicon, "neural", k=1).candidates[0]
        assert abs(best.value) < 250
        game = game.after(best.move, rng)
    assert min(game.scores) > 100
