"""Where the unseen tiles may lie."""

from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import Deals, rack_codes
from feudbot.rules import RACK_SIZE, Position

_LOT_BITS = 26


class Inference(NamedTuple):
    """An inference has weighted guesses at the tiles that the opponent kept last turn."""

    kept: NDArray[np.bool_]  # a row for each guess, and a column for each of `Position.unseen`
    weights: NDArray[np.int64]


def unseen_codes(position: Position) -> NDArray[np.int8]:
    return np.array([position.tiles.code(tile) for tile in position.unseen], np.int8)


def deal(
    position: Position,
    count: int,
    rng: np.random.Generator,
    inference: Inference | None = None,
    *,
    evenly: bool = False,
) -> Deals:
    """Deal the unseen tiles at random. `evenly` stratifies the deals, which lessens the noise."""
    # Each tile draws a lot, which carries the tile in its last bits. It is quicker than shuffling.
    unseen = unseen_codes(position)
    lots = rng.integers(1 << _LOT_BITS, size=(count, len(unseen)), dtype=np.int32)
    if evenly:  # a Latin hypercube: each tile's lots cover the whole range
        strata = rng.permuted(np.arange(count, dtype=np.int64)[:, None] + 0 * unseen, axis=0)
        lots = (((strata << _LOT_BITS) + lots) // count).astype(np.int32)
    if inference:
        lots[inference.kept[_picked(inference.weights, count, rng)]] = -1
    lots = lots << 5 | unseen
    lots.sort()
    return Deals((lots & 31).astype(np.int8), _seeds(count, rng))


def sample_racks(
    position: Position, n: int, rng: np.random.Generator, inference: Inference | None = None
) -> NDArray[np.int8]:
    """Return `n` racks that the opponent may hold, or with an empty bag the only one."""
    if not position.in_bag:
        return rack_codes(position.unseen, position.tiles)[None]
    return deal(position, n, rng, inference).unseen[:, :RACK_SIZE]


def every_draw(
    position: Position, rng: np.random.Generator, inference: Inference | None = None
) -> tuple[Deals, NDArray[np.float64]]:
    """Return a deal for each possible bag, and its weight. Three tiles get one random order."""
    codes = unseen_codes(position)
    choose = combinations if position.in_bag > 2 else permutations
    bags = np.array(list(choose(range(len(codes)), position.in_bag)))
    bags = rng.permuted(bags, axis=1) if position.in_bag > 2 else bags
    rows = [np.concatenate([np.delete(codes, bag), codes[bag]]) for bag in bags]
    weights = np.ones(len(bags))
    if inference:  # a bag has the weight of all the guesses that it allows
        weights = (inference.weights @ ~inference.kept[:, bags].any(axis=2) + 1).astype(float)
    return Deals(np.array(rows), _seeds(len(rows), rng)), weights


def _picked(weights: NDArray[np.int64], count: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """Systematic sampling: at even steps through the weights, and then in any order."""
    ends = np.cumsum(weights)
    steps = np.arange(count, dtype=np.int64) * ends[-1] + rng.integers(ends[-1], dtype=np.int64)
    return rng.permutation(ends.searchsorted(steps // count, "right"))


def _seeds(count: int, rng: np.random.Generator) -> NDArray[np.int64]:
    return rng.integers(2**31, size=count, dtype=np.int64)
