"""`equity`: points plus the learned worth of the tiles kept."""

import heapq
from itertools import islice

from feudbot.engine.moves import valued_moves, valued_swaps
from feudbot.rules import Move, Position
from feudbot.rules.game import LAST_PASS
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.options import Options, can_swap
from feudbot.strategy.values import values_for
from feudbot.words import Lexicon

_MOST_SWAPS = 3  # more would crowd out the plays


def best_by_equity(
    position: Position, lexicon: Lexicon, options: Options, count: int
) -> list[Candidate]:
    ranked, rack = valued_moves(position, lexicon, values_for(position.language).leaves)
    plays = list(islice(options.choices(ranked.with_values()), count))
    others: list[tuple[Move, float]] = []
    # A swap may count as the pass that ends the game, which equity knows nothing about.
    if not plays or (can_swap(position) and position.passes < LAST_PASS - 1):
        kind = "swap" if can_swap(position) else "pass"
        swaps = (swap for swap in valued_swaps(rack, position.tiles) if swap[0].kind == kind)
        others = list(islice(swaps, _MOST_SWAPS))
    best = islice(heapq.merge(plays, others, key=lambda choice: -choice[1]), count)
    leaves = ((move, round(value - move.score, 2)) for move, value in best)
    return [Candidate(move, move.score + leave, leave_value=leave) for move, leave in leaves]


def by_equity(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    return Advice("equity", tuple(best_by_equity(position, lexicon, options, options.k)))
