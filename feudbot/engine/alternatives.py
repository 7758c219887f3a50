"""What a player could have done instead of a move, for each rack that they may have held."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import Boards, board_of
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Numbers, Records, kernel
from feudbot.engine.leaves import Leaves, LeaveTables, timing, value_leaves, worth_of
from feudbot.engine.plays import PLAY, Plays
from feudbot.engine.rack import NO_TILE, checked_racks, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots
from feudbot.rules import RACK_SIZE, Position
from feudbot.rules.tiles import MOST_TILES
from feudbot.words import Lexicon


def hindsight(
    before: Position, lexicon: Lexicon, racks: Records, played: int, in_bag: int, leaves: Leaves
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Return two figures for each rack, of which the first `played` tiles were played.

    The first is the least score that would have made it the best play by score plus leave. The
    second is what the tiles kept are worth.
    """
    index, racks = index_for(before, lexicon), checked_racks(racks, before.tiles)
    space = np.empty(MOST_SPOTS, SPOT), Scratch.for_spots(MOST_SPOTS), np.empty(1, PLAY)
    found, counts = np.empty((2, len(racks)), np.float32), np.empty(32, np.int32)
    numbers = min(max(played, 0), RACK_SIZE), min(max(in_bag, 1), MOST_TILES)
    _look_back(index, board_of(before, index), *space, racks, *numbers, leaves.table, counts, found)
    return found[0], found[1]


@kernel
def _look_back(
    index: Numbers,
    boards: Boards,
    spots: Spots,
    scratch: Scratch,
    best: Plays,
    racks: Annotated[Records, np.int8, 2],
    played: int,
    in_bag: int,
    leaves: LeaveTables,
    counts: Annotated[Records, np.int32],
    found: Annotated[Records, np.float32, 2],
) -> None:
    count, rack = add_spots(boards[0], RACK_SIZE, spots, 0), scratch.rack[0]
    for at in range(len(racks)):
        sort_rack(rack, boards[0], racks[at])
        split_rack(rack, boards[0])
        value_leaves(rack, leaves[0], in_bag, 0)
        best_plays(index, boards, spots, count, scratch, best)
        for code in range(32):
            counts[code] = 0
        for tile in racks[at, played:]:
            counts[tile & 31] += tile != NO_TILE
        worth = worth_of(leaves[0], counts, in_bag)
        found[0, at], found[1, at] = (
            best[0].value - worth - timing(leaves[0], in_bag, played),
            worth,
        )
