"""The moves that a player wonders about, however poor: the top score and the best swap."""

from itertools import islice

from feudbot.engine import legal_moves, valued_parts
from feudbot.rules import Move, Position
from feudbot.strategy.leave_values import leaves_for
from feudbot.strategy.options import Options
from feudbot.words import Lexicon


def landmarks(position: Position, lexicon: Lexicon, options: Options) -> tuple[Move, ...]:
    """Those of the two that there are. The swap is the one that keeps the best tiles."""
    plays = options.choices(legal_moves(position, lexicon).with_values())
    moves = [move for move, _ in islice(plays, 1)]
    if position.can_swap:
        parts = valued_parts(position, lexicon, leaves_for(lexicon.language))
        moves.append(next(Move.swap(tiles) for tiles, _, _ in parts if tiles))
    return tuple(moves)
