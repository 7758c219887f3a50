"""Where the unseen tiles may lie."""

from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import Deals, rack_codes
from feudbot.rules import RACK_SIZE, Position


def _unseen(position: Position) -> NDArray[np.int8]:
    return np.array([position.tiles.code(tile) for tile in position.unseen], np.int8)


def _seeded(unseen: NDArray[np.int8], rng: np.random.Generator) -> Deals:
    return Deals(unseen, rng.integers(2**31, size=len(unseen)))


def deal(position: Position, count: int, rng: np.random.Generator) -> Deals:
    """At random."""
    return _seeded(rng.permuted(np.tile(_unseen(position), (count, 1)), axis=1), rng)


def every_draw(position: Position, rng: np.random.Generator) -> Deals:
    """A deal for each possible bag. Three tiles get one of their six orders, to keep to 120."""
    codes = _unseen(position).tolist()
    choose = combinations if position.in_bag > 2 else permutations
    rows = [
        [code for at, code in enumerate(codes) if at not in bag]
        + [codes[at] for at in (rng.permutation(bag) if position.in_bag > 2 else bag)]
        for bag in choose(range(len(codes)), position.in_bag)
    ]
    return _seeded(np.array(rows, np.int8), rng)


def sample_racks(position: Position, n: int, rng: np.random.Generator) -> NDArray[np.int8]:
    """Only the opponent's racks. With an empty bag there is only one."""
    if not position.in_bag:
        return rack_codes(position.unseen, position.tiles)[None]
    unseen = _unseen(position)
    # Each tile draws a lot, which carries the tile in its last bits. It is quicker than shuffling.
    lots = rng.integers(1 << 26, size=(n, len(unseen)), dtype=np.int32) << 5 | unseen
    lots.sort()
    return (lots[:, :RACK_SIZE] & 31).astype(np.int8)
