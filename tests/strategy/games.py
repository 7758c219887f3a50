"""Positions from real Danish games, for the tests that need a whole word list."""

import random
from functools import cache
from itertools import count

from feudbot import Lexicon, advise
from feudbot.rules import Game, Rules


@cache
def danish():
    return Lexicon.load("da")


@cache
def positions_of(seed):
    rng = random.Random(seed)
    game, positions = Game.deal(Rules(danish().tiles), rng), []
    while not game.over:
        positions.append(game.position)
        game = game.after(advise(game.position, danish(), "greedy", k=1).candidates[0].move, rng)
    return positions


def position_when(wanted):
    positions = (position for seed in count() for position in positions_of(seed))
    return next(filter(wanted, positions)), danish()
