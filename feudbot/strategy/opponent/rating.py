"""Rating an opponent: each simulated person is weighed by how likely they make what was seen."""

from collections.abc import Iterable

import numpy as np

from feudbot.rules import Move, Position
from feudbot.strategy.opponent.model import Opponent, mixed, model
from feudbot.strategy.opponent.signs import signs_of_board, signs_of_play
from feudbot.strategy.simulation.inference import last_turn
from feudbot.words import Lexicon

Play = tuple[Position, Move]

MOST_PLAYS = 40  # more would settle on one of the people, and no real player is just like them


def rate_opponent(
    plays: Iterable[Play], lexicon: Lexicon, board: Position | None = None
) -> Opponent:
    """Estimate how good an opponent is. With nothing to go by, they are an ordinary player.

    `plays` are theirs, each with the position before it, and the oldest first. `board` is a
    position with my score first, from before those plays, for the turns that are not known.
    """
    fitted = model()
    logs = np.zeros(len(fitted["people"]))
    for before, play in list(plays)[-MOST_PLAYS:]:
        if signs := signs_of_play(before, play, lexicon):
            logs += np.array(fitted["plays"]) @ signs
    if board:
        logs += np.array(fitted["boards"]) @ signs_of_board(board, lexicon)
    return mixed(np.exp(logs - logs.max()).tolist())


def rate_from_board(position: Position, lexicon: Lexicon) -> Opponent:
    """Rate them by a lone position: the scores, the board's words and their last move."""
    last = last_turn(position)
    return rate_opponent([last] if last else [], lexicon, position)
