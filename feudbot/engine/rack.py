"""A rack split into its parts: every different choice of tiles to play.

A choice of tiles is a tally, with four bits for each kind of tile in the rack that say how many.
"""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

import numpy as np

from feudbot.engine.anagrams import KEYS
from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import BLANK, RACK_SIZE, TileSet
from feudbot.rules.tiles import MOST_BLANKS

NO_TILE = -1  # pads a short rack
MEMOS = 256
BEST = 35  # after the most parts that one size can have: what the best of them could offer

PART = record(
    key="i8",  # of its letters, without the blanks
    leave="f4",  # the worth of the tiles that stay behind
    swap_leave="f4",  # the same, if it is swapped and the bag does not shrink
    worth="f4",  # its own, if it were what stays
    letters="i4",
    tally="i4",
    points="i2",
    highest=("i1", 3),  # the points of its three dearest tiles
    blanks="i1",
    vowels="i1",
    kind="i1",  # of the tile that was added last,
    parent="i1",  # to this part of one size smaller
)
RACK = record(
    parts=(PART, (RACK_SIZE + 1, BEST + 1)),  # by size
    # What has been looked up. Each memo is for the spots of one key and size:
    tags=("i8", MEMOS),  # which those are, or 0
    promising=("i8", MEMOS),  # a mask of the parts that may make a word there
    ways=("i4", RACK_SIZE + 1),  # how many parts each size has
    tiles=("i4", RACK_SIZE),  # by kind, the dearest first
    kinds="i4",
    tally="i4",
    size="i4",
)
Racks: TypeAlias = Annotated[Records, RACK]
Tiles: TypeAlias = Annotated[Records, np.int8]


def rack_codes(rack: Sequence[str], tiles: TileSet) -> Tiles:
    """Return a rack as a row of RACK_SIZE tile codes."""
    if (blanks := rack.count(BLANK)) > MOST_BLANKS:
        raise FeudbotError(Message("engine_too_many_blanks", count=blanks))
    try:
        codes = np.array([*map(tiles.code, rack), *[NO_TILE] * (RACK_SIZE - len(rack))], np.int8)
        return codes.reshape(RACK_SIZE)
    except (KeyError, ValueError):
        raise FeudbotError(Message("engine_bad_rack", most=RACK_SIZE)) from None


def checked_racks(racks: Records, tiles: TileSet) -> Records:
    """Return rows of tile codes as the kernels take them, or refuse them."""
    if not (
        isinstance(racks, np.ndarray)
        and racks.dtype.kind in "iu"
        and (racks := np.asarray(racks)).shape[1:] == (RACK_SIZE,)
        and ((racks >= NO_TILE) & (racks <= len(tiles.letters))).all()
        and (np.count_nonzero(racks, axis=1) >= RACK_SIZE - MOST_BLANKS).all()
    ):
        raise FeudbotError(Message("engine_bad_racks", most=RACK_SIZE))
    return np.array(racks, np.int8, order="C")


@inner
def sort_rack(rack: Record, board: Record, tiles: Records) -> None:
    """Set the kinds of tile and their tally."""
    rack.kinds = rack.tally = 0
    previous = 1 << 20
    while True:
        dearest = count = -1
        for at in range(RACK_SIZE):
            order = -1 if tiles[at] == NO_TILE else board.points[tiles[at]] << 5 | tiles[at]
            if dearest <= order < previous:
                dearest, count = order, count + 1 if order == dearest else 1
        if dearest < 0:
            return
        rack.tiles[rack.kinds] = dearest & 31
        rack.tally += count << 4 * rack.kinds
        rack.kinds += 1
        previous = dearest


@inner
def _grow(rack: Record, board: Record, size: int, parent: int, kind: int) -> int:
    """Add the part that has one more tile than its parent, and return its place."""
    place: int = rack.ways[size + 1]
    rack.ways[size + 1] += 1
    rack.parts[size + 1, place] = rack.parts[size, parent]
    part, tile = rack.parts[size + 1, place], rack.tiles[kind]
    part.key += KEYS[tile]
    part.letters |= 1 << tile & ~1
    part.tally += 1 << 4 * kind
    part.points += board.points[tile]
    part.blanks += tile == 0
    part.kind, part.parent = kind, parent
    if size < 3:
        part.highest[size] = board.points[tile]
    return place


@inner
def split_rack(rack: Record, board: Record) -> None:
    """List the parts of the tally, with no worth given to what they leave.

    Each size comes out in rising order of tally, so what the first part of one size leaves is the
    last part of the opposite size, and so on. The rack must have been made with zeros.
    """
    for size in range(RACK_SIZE + 1):
        rack.ways[size] = size == 0
    rack.size = rack.parts[0, 0].leave = rack.parts[0, 0].swap_leave = 0
    for kind in range(rack.kinds):
        copies = rack.tally >> 4 * kind & 15
        for size in range(rack.size, -1, -1):
            for parent in range(rack.ways[size]):
                place = parent
                for copy in range(copies):
                    place = _grow(rack, board, size + copy, place, kind)
        rack.size += copies
    for memo in range(MEMOS):
        rack.tags[memo] = 0
    whole = rack.parts[rack.size, 0]
    for size in range(1, rack.size + 1):
        rack.parts[size, BEST] = rack.parts[size, 0]  # the dearest tiles
        rack.parts[size, BEST].letters = -1 if whole.blanks else whole.letters


@inner
def left_by(rack: Record, size: int, place: int) -> Record:
    """Return the part that stays behind when this one is played."""
    return rack.parts[rack.size - size, rack.ways[size] - 1 - place]
