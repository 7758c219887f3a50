"""What an opponent's mistakes add to the figures that assume an equal one."""

from collections.abc import Sequence

import numpy as np

from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.strategy.noise import Samples
from feudbot.strategy.opponent.model import Opponent, model

_LOGISTIC = 1.7  # a normal deviation of this is like a logistic scale of 1


def edge_after(
    position: Position, moves: Sequence[Move], opponent: Opponent
) -> tuple[Samples, Samples]:
    """Return the points that they will give away after each move, and a logistic scale for it.

    Their handicap is spread over the tiles still to be drawn, so a longer game gives more of it.
    """
    last_turns, full = model()["last_turns"], position.tiles.bag().total() - 2 * RACK_SIZE
    left = [max(0, position.in_bag - len(move.placements)) + last_turns for move in moves]
    goes_on = [not position.ends_game(move) for move in moves]
    to_go = np.array(left) * goes_on / (max(full, 1) + last_turns)
    return opponent.handicap * to_go, opponent.doubt * to_go / _LOGISTIC


def missed_of(replies: Samples, opponent: Opponent) -> Samples:
    """Return how much more than usual they miss of each best reply. The usual is in the edge."""
    missed: Samples = (1 - opponent.share) * (replies - model()["usual_reply"])
    return missed
