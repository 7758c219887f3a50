"""My best answer to a threat, valued as the advice values moves."""

from collections.abc import Generator
from dataclasses import dataclass

from feudbot.rules import Position
from feudbot.steps import unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.near_tie import is_near
from feudbot.strategy.thinking import Thinking
from feudbot.strategy.threats import Lookout
from feudbot.words import Lexicon

_BLOCKS_RATED = 3  # besides those among the advice's own candidates


@dataclass(frozen=True)
class Block:
    candidate: Candidate
    best: Candidate  # the advice's move, which may be the same
    share: float  # of the racks can still score well there

    @property
    def is_best(self) -> bool:
        return self.candidate.move == self.best.move

    @property
    def behind(self) -> float:
        return float(self.best.value - self.candidate.value)


def best_block(
    position: Position,
    lexicon: Lexicon,
    thinking: Thinking,
    lookout: Lookout,
    advice: Advice | None = None,
) -> Generator[None, None, Block | None]:
    """Return my best block, or None. If the given advice's move blocks, that saves thinking."""
    if advice:
        best = advice.candidates[0]
        [share] = yield from lookout.shares_after([best.move])
        if lookout.is_blocked(share):
            return Block(best, best, share)
    moves = yield from lookout.blocks(_BLOCKS_RATED)
    advice = yield from unshown(advice_steps(position, lexicon, thinking, rate=moves))
    best = advice.candidates[0]
    valued = [*advice.candidates, *advice.yours, *filter(None, [advice.best_swap])]
    shares = yield from lookout.shares_after([candidate.move for candidate in valued])
    blocks = [
        Block(candidate, best, share)
        for candidate, share in zip(valued, shares, strict=True)
        if lookout.is_blocked(share)
    ]
    if not blocks or blocks[0].is_best:
        return next(iter(blocks), None)
    blocks.sort(key=lambda block: block.behind)
    if advice.order == "win_chance":
        blocks.sort(key=lambda block: -(block.candidate.win_chance or 0))
    top = blocks[0].candidate
    sure = (b for b in blocks if not b.candidate.unsure and is_near(top, b.candidate))
    return next(sure, blocks[0])
