"""The computer's levels. Each is a player for the arena too."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from feudbot.engine import legal_moves, valued_parts
from feudbot.play.stacking import stacked_plays
from feudbot.rules import Move, Position
from feudbot.rules.board import LARGEST_BOARD
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import Strategy, strategy_named
from feudbot.strategy.drafts import Drafts
from feudbot.strategy.equity import best_by_equity
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options, last_resort
from feudbot.words import Lexicon

_STACKS_WEIGHED = 200  # of the top scorers; what a play keeps seldom makes up for more


@dataclass(frozen=True)
class Amateur:
    """Plays one of the highest scores that its vocabulary allows, by lot."""

    name: str
    longest: int  # letters in a word
    everyday: bool
    among: int  # plays

    def __call__(self, position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
        def knows(word: str) -> bool:
            if len(word) > self.longest or (options.accepts and not options.accepts(word)):
                return False
            return not self.everyday or lexicon.is_common(word)

        yield None
        plays: Iterator[Move] = iter(legal_moves(position, lexicon))
        if position.rules.stacking:
            stacked = stacked_plays(position, lexicon, knows)
            plays = heapq.merge(plays, stacked, key=lambda move: -move.score)
        known = replace(options, accepts=knows).choices((move, move.score) for move in plays)
        moves = [move for move, _ in islice(known, self.among)] or [last_resort(position)]
        move = moves[options.rng().integers(len(moves))]
        return Advice(self.name, (Candidate(move, move.score),))


_AMATEURS = {
    amateur.name: amateur
    for amateur in (
        Amateur("beginner", longest=4, everyday=True, among=12),
        Amateur("casual", longest=8, everyday=True, among=2),
        Amateur("skilled", longest=LARGEST_BOARD, everyday=False, among=4),
    )
}


def level_named(name: str, *, stacking: bool = False) -> Strategy:
    """A level, or any other strategy. `stacking` says whether the rules to be played have it."""
    return _AMATEURS.get(name) or (_by_stacking if stacking else strategy_named(name))


def _by_stacking(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    """Points plus the worth of the tiles kept, as the simulation knows nothing of stacking."""
    parts = valued_parts(position, lexicon, leaves_for(lexicon.language))
    leaves = {tiles: leave for tiles, leave, _ in parts}
    yield None
    stacked = stacked_plays(position, lexicon, options.accepts or (lambda word: True))
    candidates = {c.move: c for c in best_by_equity(position, lexicon, options, options.k)}
    for move in islice(stacked, _STACKS_WEIGHED):
        leave = round(leaves[tuple(sorted(move.tiles))], 2)
        candidates[move] = Candidate(move, move.score + leave, leave_value=leave)
    return Advice("equity", tuple(sorted(candidates.values(), key=lambda c: -c.value)))
