"""What the tiles kept are worth."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from feudbot.engine.kernel import Record, Records, inner, lowest_bit, record
from feudbot.engine.rack import BEST, left_by
from feudbot.rules import RACK_SIZE
from feudbot.rules.tiles import MOST_TILES

STAGE_STARTS = (0, 1, 7, 16, 36, 61)  # by the tiles in the bag before the move
LATE = 16  # with fewer tiles than this left to draw, it matters just how many there are

LEAVES = record(
    stage=("i1", MOST_TILES + 1),  # by the tiles in the bag
    single=("f4", (len(STAGE_STARTS), 32)),
    duplicate=("f4", (len(STAGE_STARTS), 32)),  # for each copy that a tile already has
    balance=("f4", (len(STAGE_STARTS), 8, 8)),  # by vowels, and consonants
    pair=("f4", (32, 32)),  # for two different tiles, while there are tiles to draw
    timing=("f4", RACK_SIZE + LATE + 1),  # by RACK_SIZE + tiles in the bag - tiles played
    vowels="i4",
    learned="?",  # if not, only the score counts
)
LeaveTables: TypeAlias = Annotated[Records, LEAVES]


class Leaves:
    """These are the learned leave values, as LEAVES lays them out. Without any, only score counts.

    `single` and `duplicate` have a row for each stage. A tile's column is its code.
    """

    def __init__(self, vowels: Iterable[int] = (), **weights: ArrayLike) -> None:
        self.table = np.zeros(1, LEAVES)
        for name, values in weights.items():
            self.table[name][0][tuple(map(slice, np.shape(values)))] = values
        self.table["learned"], self.table["vowels"] = bool(weights), sum({1 << v for v in vowels})
        self.table["stage"] = np.searchsorted(STAGE_STARTS, range(MOST_TILES + 1), "right") - 1


SCORE_ONLY = Leaves()


@inner
def _value_parts(rack: Record, leaves: Record, in_bag: int) -> None:
    """Each part is worth what its parent is, and what its last tile adds to that."""
    stage = leaves.stage[in_bag]
    for size in range(1, rack.size + 1):
        for place in range(rack.ways[size]):
            part = rack.parts[size, place]
            parent, tile = rack.parts[size - 1, part.parent], rack.tiles[part.kind]
            worth = parent.worth + leaves.single[stage, tile]
            worth += (parent.tally >> 4 * part.kind) * leaves.duplicate[stage, tile]
            for kind in range(part.kind if in_bag else 0):
                worth += (parent.tally >> 4 * kind & 15) * leaves.pair[tile, rack.tiles[kind]]
            part.worth, part.vowels = worth, parent.vowels + (leaves.vowels >> tile & 1)


@inner
def timing(leaves: Record, in_bag: int, played: int) -> float:
    worth: float = leaves.timing[RACK_SIZE + min(in_bag - played, LATE)] if in_bag else 0.0
    return worth


@inner
def value_leaves(rack: Record, leaves: Record, in_bag: int, going_out: int) -> None:
    """Give each part of a split rack its leave. `going_out` is what that would gain."""
    if not leaves.learned:
        return
    _value_parts(rack, leaves, in_bag)
    for size in range(rack.size + 1):
        best = rack.parts[size, BEST]
        best.leave = -1e6
        for place in range(rack.ways[size]):
            part, kept = rack.parts[size, place], left_by(rack, size, place)
            consonants = rack.size - size - kept.vowels - kept.blanks
            balance = leaves.balance[leaves.stage[in_bag], kept.vowels, consonants]
            part.leave = kept.worth + balance + timing(leaves, in_bag, size)
            part.swap_leave = kept.worth + balance + timing(leaves, in_bag, 0)
            if not in_bag and size == rack.size:
                part.leave = going_out
            # Cheaper tiles score less, by at least the difference in their points.
            best.leave = max(best.leave, part.leave + part.points - best.points)


@inner
def worth_of(leaves: Record, counts: Records, in_bag: int) -> float:
    """Return the worth of one leave, without its `timing`, from how many it has of each tile."""
    stage, worth = leaves.stage[in_bag], 0.0
    size = vowels = earlier = 0
    for tile in range(32):
        count = counts[tile]
        if count:
            worth += count * leaves.single[stage, tile]
            worth += count * (count - 1) // 2 * leaves.duplicate[stage, tile]
            others = earlier if in_bag else 0
            while others:
                worth += count * counts[lowest_bit(others)] * leaves.pair[tile, lowest_bit(others)]
                others &= others - 1
            earlier |= 1 << tile
            size, vowels = size + count, vowels + count * (leaves.vowels >> tile & 1)
    whole: float = worth + leaves.balance[stage, vowels, size - vowels - counts[0]]
    return whole
