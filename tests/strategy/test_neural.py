import random
from dataclasses import replace

import numpy as np
import pytest

from feudbot import Lexicon, Move, advise
from feudbot.engine import KEPT_WORTHS, LAYERS, POINTS, TO_THE_END, Playouts
from feudbot.play.layouts import rules_for
from feudbot.rules import LANGUAGES, Game, Position, judge
from feudbot.strategy.learned import leaves_for, network_file, network_for
from feudbot.strategy.simulation.deals import deal
from tests.plain import position_with
from tests.strategy.games import danish, position_when


def self_play(lexicon, board, games):
    rules = rules_for(board, lexicon.tiles, random.Random(0))
    start, leaves = Position(rules, rules.empty_board(), ()), (leaves_for(lexicon.language),) * 2
    deals, network = deal(start, games, np.random.default_rng(0)), network_for(lexicon.language)
    return Playouts(start, lexicon).play(deals, leaves, TO_THE_END, 40, network)


def test_the_kernel_computes_what_the_weights_say():
    games = self_play(danish(), "standard", 200)  # enough for a swap near the end of a stage
    inputs = found = games.inputs[:, :15, 1].astype(float)
    for name in LAYERS:
        weights = network_for("da").table[name][0]
        outputs = found @ weights[:-1] + weights[-1]
        found = np.maximum(outputs, 0)
    mine, theirs = (inputs[..., at] for at in KEPT_WORTHS)
    expected = POINTS * (mine - theirs + outputs[..., 0])
    is_early = games.log.in_bag[:, 1:16] > 0  # and so not the last turn, which is not judged
    assert games.log.outlook[:, :15][is_early] == pytest.approx(expected[is_early], abs=0.01)
    assert POINTS * mine[is_early] == pytest.approx(games.log.worth[:, :15][is_early], abs=0.01)


@pytest.mark.parametrize("board", ["standard", "random"])
def test_the_network_foresees_the_next_turn_better_than_the_leaves_do(board):
    log = self_play(danish(), board, 1000).log  # in 60 games, luck is larger than the gain
    score, outlook, worth = (column[:, 1:16] for column in (log.score, log.outlook, log.worth))
    by_leaves = worth - log.worth[:, :15]

    def surprise(values):
        return (values[:, :-1] + score[:, 1:] + values[:, 1:]).std()

    assert surprise(outlook) < 0.99 * surprise(by_leaves)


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
