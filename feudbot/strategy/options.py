"""What a strategy is told besides the position, and which moves it may consider."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from numbers import Integral, Real
from threading import Event

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.rules import BLANK, RACK_SIZE, Move, Position

MOST_CANDIDATES = 1_000
MOST_RACKS = 100_000
MOST_REPLIES = 2_000_000  # candidates × racks
MOST_THREADS = 256
MOST_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Options:
    k: int = 10
    n: int = 200
    seed: int = 0
    threads: int = 1
    seconds: float | None = None
    effort: float = 1.0  # the share of the usual work to do, when no time is set
    accepts: Callable[[str], bool] | None = None  # the words that I am willing to play
    include: tuple[Move, ...] = ()  # candidates whatever their rank
    explain: bool = True  # also work out what is only for show
    stop: Event = field(default_factory=Event)  # set by another thread to cut the thinking short

    def __post_init__(self) -> None:
        check_count("k, the number of candidates,", self.k, MOST_CANDIDATES)
        check_count("n, the number of racks,", self.n, MOST_RACKS)
        check_count("k × n, the number of replies,", self.k * self.n, MOST_REPLIES)
        check_count("The number of threads", self.threads, MOST_THREADS)
        check_seconds(self.seconds)
        if not isinstance(self.seed, Integral):
            raise FeudbotError("The seed must be a whole number.")
        if not (isinstance(self.effort, Real) and 0 < self.effort < math.inf):
            raise FeudbotError("The effort must be a number above 0.")

    def rng(self) -> np.random.Generator:
        return np.random.default_rng(int(self.seed) % 2**64)

    def choices(self, ranked: Iterable[tuple[Move, float]]) -> Iterator[tuple[Move, float]]:
        """The acceptable moves. The same letters on the same squares count once, at their best."""
        seen = set()
        for move, value in ranked:
            letters = tuple((row, column, tile.upper()) for row, column, tile in move.placements)
            if letters not in seen and (not self.accepts or all(map(self.accepts, move.words))):
                seen.add(letters)
                yield move, value


def check_count(name: str, count: object, most: int) -> None:
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        raise FeudbotError(f"{name} must be a whole number from 1 to {most:,}.")


def check_seconds(seconds: object) -> None:
    if seconds is not None and not (
        isinstance(seconds, Real) and 0 <= float(seconds) <= MOST_SECONDS
    ):
        raise FeudbotError(f"The time to think must be from 0 to {MOST_SECONDS:,} seconds.")


def can_swap(position: Position) -> bool:
    return position.in_bag >= RACK_SIZE and bool(position.rack)


def last_resort(position: Position) -> Move:
    """With nothing to play: swap all but the blanks, or pass."""
    if not can_swap(position):
        return Move.passing()
    return Move.swap([tile for tile in position.rack if tile != BLANK] or position.rack)
