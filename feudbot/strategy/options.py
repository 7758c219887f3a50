"""What a strategy is told besides the position, and which moves it may consider."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from threading import Event

import numpy as np

from feudbot.rules import BLANK, Move, Position
from feudbot.strategy.advice import Candidate
from feudbot.strategy.simulation.deals import Inference
from feudbot.strategy.thinking import Thinking
from feudbot.threads import cores
from feudbot.words import Lexicon


@dataclass(frozen=True)
class Options(Thinking):
    accepts: Callable[[str], bool] | None = None  # the words that I am willing to play
    trusts: Callable[[str], bool] | None = None  # the sure words, where an app may reject others
    include: tuple[Move, ...] = ()  # candidates whatever their rank
    explain: bool = True  # also work out what is only for show
    stop: Event = field(default_factory=Event)  # set by another thread to cut the thinking short
    unranked: tuple[Move, ...] = ()  # to be valued for `Advice.unranked`, which gives them no place
    inference: Inference | None = None  # without it, the opponent's rack is any of the unseen tiles

    def __post_init__(self) -> None:
        self.check()

    @property
    def thread_count(self) -> int:
        return self.threads or cores()

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(int(self.seed) % 2**64)

    def scaled(self, share: float) -> "Options":
        """Return the options with this share of the time or the work."""
        seconds = self.seconds and self.seconds * share
        return replace(self, seconds=seconds, effort=self.effort * share)

    def allows(self, move: Move) -> bool:
        return not self.accepts or all(map(self.accepts, move.words))

    def is_sure(self, move: Move) -> bool:
        return not self.trusts or all(map(self.trusts, move.words))

    def shown(self, order: Iterable[Candidate]) -> tuple[Candidate, ...]:
        """Return the first `k` candidates, and those that are to be included."""
        return tuple(c for at, c in enumerate(order) if at < self.k or c.move in self.include)

    def choices(self, ranked: Iterable[tuple[Move, float]]) -> Iterator[tuple[Move, float]]:
        """Yield the acceptable moves. Those that differ only in their blanks count once."""
        seen = set()
        for move, value in ranked:
            letters = letters_laid(move)
            if letters not in seen and self.allows(move):
                seen.add(letters)
                yield move, value


def accepted_words(lexicon: Lexicon, *, common: bool, sure: bool) -> Callable[[str], bool] | None:
    """Return the test for `Options.accepts`, or None if any word will do."""
    if not (common or sure):
        return None
    return cache(
        lambda word: (not sure or lexicon.is_sure(word)) and (not common or lexicon.is_common(word))
    )


def letters_laid(move: Move) -> tuple[tuple[int, int, str], ...]:
    """Return a move's letters and squares, which are the same wherever its blanks lie."""
    return tuple((row, column, tile.upper()) for row, column, tile in move.placements)


def last_resort(position: Position) -> Move:
    """Return the move for a rack with no play: a swap of all but the blanks, or a pass."""
    if not position.can_swap:
        return Move.passing()
    return Move.swap([tile for tile in position.rack if tile != BLANK] or position.rack)
