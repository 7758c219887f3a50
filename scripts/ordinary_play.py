"""Games by a model of an ordinary player, for measuring the coach."""

import random
from itertools import islice
from typing import NamedTuple

from feudbot import Lexicon, advise
from feudbot.engine import legal_moves
from feudbot.rules import STANDARD_BONUSES, Game, Move, Position, Rules


class Turn(NamedTuple):
    position: Position
    move: Move


def ordinary_move(position: Position, lexicon: Lexicon, luck: random.Random) -> Move:
    """The player knows everyday words, sees one play in three, and takes the highest score."""
    known = (m for m in legal_moves(position, lexicon) if all(map(lexicon.is_common, m.words)))
    plays = list(islice(known, 10))
    if not plays:
        return equity_move(position, lexicon)
    return next((play for play in plays if luck.random() < 1 / 3), plays[-1])


def equity_move(position: Position, lexicon: Lexicon) -> Move:
    return advise(position, lexicon, "equity", k=1, sure=True).candidates[0].move


def ordinary_game(lexicon: Lexicon, seed: int) -> tuple[list[Turn], Game]:
    """Return the turns of the ordinary player, who begins against `equity`, and the end."""
    luck = random.Random(seed)
    game, turns = Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck), []
    while not game.over:
        if game.player:
            move = equity_move(game.position, lexicon)
        else:
            move = ordinary_move(game.position, lexicon, luck)
            turns.append(Turn(game.position, move))
        game = game.after(move, luck)
    return turns, game
