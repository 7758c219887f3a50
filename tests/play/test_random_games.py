"""Whole games under random options, with every kind of turn in them."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from feudbot.errors import FeudbotError
from feudbot.play import computer, turns
from feudbot.play.practice import new_game
from feudbot.play.settings import CHOICES, SWITCHES, Settings
from feudbot.render.json.practice import game_json
from feudbot.rules import EMPTY, RACK_SIZE
from feudbot.rules.position import rack_tile
from tests.play.games import top_move
from tests.stored import reopened


def random_settings(rng):
    chosen = {name: rng.choice(choices) for name, choices in CHOICES.items()}
    chosen |= {name: rng.random() < 0.5 for name in SWITCHES}
    chosen |= {"hints": rng.choice((None, 0, 3)), "timer": rng.choice((0, 30))}
    return Settings(**chosen | {"language": rng.choice(("da", "en"))})


def some_turn(practice, rng):
    rack, move, lot = practice.position.rack, top_move(practice), rng.random()
    practice = turns.clocked(practice, rng.uniform(0, 45))
    if lot < 0.08:
        return turns.swap(practice, rng.sample(rack, rng.randint(1, len(rack))))
    if lot < 0.16:
        return computer.hint(practice)
    if lot < 0.24:
        return turns.strike(practice, rng.choice(turns.strikable(practice) or ["NO"]))
    if lot < 0.27 or move is None:
        return turns.pass_turn(practice)
    if lot < 0.45:  # the right squares, and most likely the wrong order
        letters = rng.sample([tile for _, _, tile in move.placements], len(move.placements))
        laid = [(*old[:2], tile) for old, tile in zip(move.placements, letters, strict=True)]
        if lot < 0.33:
            practice = turns.allow(practice, turns.attempt(practice, laid).unknown)
        return turns.play(practice, laid)
    practice = turns.play(practice, move.placements)
    return computer.teach(practice) if lot > 0.9 else practice


def every_tile(practice):
    game = practice.game
    covered = [
        before.board[row][column]
        for turn, before in zip(practice.turns, practice.games, strict=False)
        for row, column, _ in (turn.move.placements if turn.move else ())
    ]
    down = [rack_tile(tile) for row in (*game.board, covered) for tile in row if tile != EMPTY]
    return Counter([*game.bag, *game.racks[0], *game.racks[1], *down])


@pytest.mark.parametrize("seed", range(6))
def test_no_tile_is_lost_or_made_and_each_score_is_the_sum_of_its_turns(seed):
    rng = random.Random(seed)
    practice = new_game(random_settings(rng), seed)
    tiles = every_tile(practice)
    assert tiles.total() == 104 or practice.game.rules.size == 11
    while not (practice := computer.reply(practice)).ending:
        with suppress(FeudbotError):
            practice = some_turn(practice, rng)
        game = practice.game
        assert every_tile(practice) == tiles
        assert not game.bag or [len(rack) for rack in game.racks] == [RACK_SIZE] * 2
        assert Counter(game.position.unseen) == Counter(game.bag + game.racks[1 - game.player])
    view = game_json(practice)
    assert every_tile(practice) == tiles
    for seat, player in enumerate(view["players"]):
        points = sum(turn["points"] for turn in view["turns"] if turn["player"] == seat)
        assert player["score"] == points + player["leftovers"]
    assert game_json(reopened(practice)) == view
