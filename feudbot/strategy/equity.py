"""`equity`: points plus the learned worth of the tiles kept."""

import heapq
from collections.abc import Iterable
from functools import partial
from itertools import chain, islice, starmap

from feudbot.engine import legal_moves, valued_moves, valued_parts
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.near_tie import sure_first
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

_MOST_SWAPS = 3  # more would crowd out the plays


def best_by_equity(
    position: Position, lexicon: Lexicon, options: Options, count: int
) -> list[Candidate]:
    """Return the best `count` and the included moves, and the best sure one if none is."""
    leaves = leaves_for(lexicon.language)
    ranked = valued_moves(position, lexicon, leaves)
    later = options.choices(ranked.with_values())
    plays = list(islice(later, count))
    parts = partial(valued_parts, position, lexicon, leaves)
    others: Iterable[tuple[Move, float]] = ()
    # A swap may count as the pass that ends the game, which equity knows nothing about.
    if position.can_swap and (not plays or position.passes_left > 1):
        swaps = ((Move.swap(tiles), leave) for tiles, _, leave in parts() if tiles)
        others = islice(swaps, _MOST_SWAPS)
    elif not plays:
        others = ((Move.passing(), leave) for tiles, _, leave in parts() if not tiles)
    choices = heapq.merge(chain(plays, later), others, key=lambda choice: -choice[1])
    chosen = dict(islice(choices, count))
    if not any(map(options.is_sure, chosen)):
        chosen.update(islice((choice for choice in choices if options.is_sure(choice[0])), 1))
    asked = equities(position, lexicon, (move for move in options.include if move not in chosen))
    return sorted([*starmap(_candidate, chosen.items()), *asked], key=lambda c: -c.value)


def equities(position: Position, lexicon: Lexicon, moves: Iterable[Move]) -> list[Candidate]:
    """Return these moves' equities. Their words need not be in the list."""
    leaves, candidates = leaves_for(lexicon.language), []
    for move in dict.fromkeys(moves):
        parts = valued_parts(position, lexicon, leaves)
        played, swapped = next(rest for tiles, *rest in parts if tiles == tuple(sorted(move.tiles)))
        leave = played if move.kind == "play" else swapped
        candidates.append(_candidate(move, move.score + leave))
    return candidates


def _candidate(move: Move, equity: float) -> Candidate:
    leave = round(equity - move.score, 2)
    return Candidate(move, move.score + leave, leave_value=leave)


def by_equity(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    yield None
    order = best_by_equity(position, lexicon, options, options.k)
    unranked = tuple(equities(position, lexicon, options.unranked))
    return Advice("equity", options.shown(sure_first(order, options)), unranked=unranked)


def landmarks(position: Position, lexicon: Lexicon, options: Options) -> tuple[Move, ...]:
    """Return the moves that a player wonders about: the top score and the best swap, if any."""
    plays = options.choices(legal_moves(position, lexicon).with_values())
    moves = [move for move, _ in islice(plays, 1)]
    if position.can_swap:
        parts = valued_parts(position, lexicon, leaves_for(lexicon.language))
        moves.append(next(Move.swap(tiles) for tiles, _, _ in parts if tiles))
    return tuple(moves)
