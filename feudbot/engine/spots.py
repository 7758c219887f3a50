"""Spots: the stretches of a line that one word could fill, whatever the rack."""

from typing import Annotated, TypeAlias

from feudbot.engine.anagrams import KEYS
from feudbot.engine.board import DOWN, NO_CROSS_WORD, turned
from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.rules import RACK_SIZE

MOST_SPOTS = 30 * 15 * 7  # on one board: lines × starts × sizes
ANY_LETTER = -1

SPOT = record(
    key="i8",  # of the letters already there
    pattern="i8",  # those among its first eight, as a word holds them, with zeros between
    boards="i4",  # a mask of the boards on which it exists
    reach="i4",  # a mask of its places and the one at each end: a change there makes it stale
    hook="i4",  # the cross-checks of two of its empty cells, to rule racks out quickly
    other_hook="i4",
    base="i4",  # the points that do not depend on the new tiles
    factor="i4",  # the word bonuses
    # How many more times than `factor` the new tiles count: the most, the next, and the rest.
    extra=("i4", 3),
    start="i2",
    length="i1",
    size="i1",  # the new tiles that it takes
)
Spots: TypeAlias = Annotated[Records, SPOT]


@inner
def extra_weight(board: Record, cell: int, factor: int) -> int:
    """Return how often a new tile counts beyond `factor`, by its letter bonus and cross-word."""
    crossing = 0 if board.cross_points[cell] == NO_CROSS_WORD else board.word_bonus[cell]
    weight: int = board.letter_bonus[cell] * (factor + crossing) - factor
    return weight


@inner
def _heaviest(board: Record, start: int, end: int, factor: int) -> tuple[int, int, int]:
    """The largest extra weight of these cells, the next, and the sum of all."""
    most = second = total = 0
    for cell in range(start, end):
        weight = 0 if board.tiles[cell] else extra_weight(board, cell, factor)
        most, second, total = max(most, weight), max(second, min(most, weight)), total + weight
    return most, second, total


@inner
def _add_from(board: Record, start: int, largest: int, spots: Records, count: int) -> int:
    key = pattern = size = points = cross_points = crossings = most = second = total = 0
    factor, hook, other_hook = 1, ANY_LETTER, ANY_LETTER
    joined, cell = False, start
    while board.allowed[cell]:
        tile = board.tiles[cell]
        if tile:
            key, points, joined = key + KEYS[tile & 31], points + board.points[tile], True
            pattern |= (tile & 31) << 8 * (cell - start) if cell - start < 8 else 0
        elif size == largest:
            break
        else:
            if board.word_bonus[cell] > 1:
                factor *= board.word_bonus[cell]
                most, second, total = _heaviest(board, start, cell, factor)
            size, weight = size + 1, extra_weight(board, cell, factor)
            most, second, total = max(most, weight), max(second, min(most, weight)), total + weight
            if board.cross_points[cell] != NO_CROSS_WORD:
                cross_points += board.cross_points[cell] * board.word_bonus[cell]
                hook, other_hook = board.allowed[cell], hook
                crossings, joined = crossings + 1, True
            elif board.opening >= 0:
                joined |= board.opening == cell or board.opening == turned(cell)
        cell += 1
        if not joined or not size or board.tiles[cell] or cell - start < board.shortest_word:
            continue
        reach = (2 << (cell & 15)) - max(1 << (start & 15) >> 1, 1)
        # One tile that makes two words is one move, and the row has it.
        if not reach & board.changed[start >> 4] or (size == crossings == 1 and start >= DOWN):
            continue
        spot = spots[count]
        count += 1
        spot.key, spot.pattern = key, pattern
        spot.start, spot.length, spot.size = start, cell - start, size
        spot.boards, spot.reach, spot.hook, spot.other_hook = 1, reach, hook, other_hook
        spot.base = points * factor + cross_points + (board.bingo_bonus if size == 7 else 0)
        spot.factor = factor
        spot.extra[0], spot.extra[1], spot.extra[2] = most, second, total - most - second
    return count


@inner
def add_spots(board: Record, largest: int, spots: Records, count: int) -> int:
    """Append the spots of up to `largest` tiles that reach a changed place. Returns the count."""
    for line in range(32):
        if not board.changed[line]:
            continue
        tiles = anchors = 0
        for place in range(15):
            tiles |= (board.tiles[line * 16 + place] != 0) << place
            anchors |= (board.cross_points[line * 16 + place] != NO_CROSS_WORD) << place
        anchors |= tiles if board.opening < 0 else -1
        for place in range(14):
            near = anchors >> place & (2 << largest) - 1
            if near and board.changed[line] << 1 >> place and not tiles << 1 >> place & 1:
                count = _add_from(board, line * 16 + place, largest, spots, count)
    return count


@inner
def is_stale(board: Record, spot: Record) -> bool:
    stale: bool = board.changed[spot.start >> 4] & spot.reach != 0
    return stale


@inner
def renew_spots(board: Record, old: Records, count: int, spots: Records) -> int:
    """Fill `spots` with the old ones that the last play spared, and its new ones. Count them."""
    fresh = 0
    for at in range(count):
        spots[fresh] = old[at]
        fresh += not is_stale(board, old[at])
    return add_spots(board, RACK_SIZE, spots, fresh)
