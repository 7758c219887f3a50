"""Spots: the stretches of a line that one word could fill, whatever the rack."""

from feudbot.engine.anagrams import KEYS
from feudbot.engine.board import DOWN, NO_CROSS_WORD, turned
from feudbot.engine.kernel import Record, Records, inner, record

MOST_SPOTS = 30 * 15 * 7  # on one board: lines × starts × sizes
ANY_LETTER = -1

SPOT = record(
    key="i8",  # of the letters already there
    boards="i4",  # a mask of the boards on which it exists
    reach="i4",  # a mask of its places and the one at each end: a change there makes it stale
    hook="i4",  # what two of its empty cells allow
    other_hook="i4",
    base="i4",  # the points that do not depend on the new tiles
    factor="i4",  # the word bonuses
    # How many more times than `factor` the new tiles count: the most, the next, and the rest.
    extra=("i4", 3),
    start="i2",
    length="i1",
    size="i1",  # the new tiles that it takes
)


@inner
def extra_weight(board: Record, cell: int, factor: int) -> int:
    """How often a new tile counts beyond `factor`: by its letter bonus and its cross-word."""
    crossing = 0 if board.cross_points[cell] == NO_CROSS_WORD else board.word_bonus[cell]
    weight: int = board.letter_bonus[cell] * (factor + crossing) - factor
    return weight


@inner
def _weigh(board: Record, spot: Record) -> None:
    most = second = total = 0
    for cell in range(spot.start, spot.start + spot.length):
        weight = 0 if board.tiles[cell] else extra_weight(board, cell, spot.factor)
        most, second, total = max(most, weight), max(second, min(most, weight)), total + weight
    spot.extra[0], spot.extra[1], spot.extra[2] = most, second, total - most - second


@inner
def _add_from(board: Record, start: int, largest: int, spots: Records, count: int) -> int:
    key = size = points = cross_points = crossings = 0
    factor, hook, other_hook = 1, ANY_LETTER, ANY_LETTER
    joined, cell = False, start
    while board.allowed[cell]:
        tile = board.tiles[cell]
        if tile:
            key, points, joined = key + KEYS[tile & 31], points + board.points[tile], True
        elif size == largest:
            break
        else:
            size, factor = size + 1, factor * board.word_bonus[cell]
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
        spot.key, spot.boards, spot.reach = key, 1, reach
        spot.hook, spot.other_hook, spot.factor = hook, other_hook, factor
        spot.base = points * factor + cross_points + (board.bingo_bonus if size == 7 else 0)
        spot.start, spot.length, spot.size = start, cell - start, size
        _weigh(board, spot)
    return count


@inner
def add_spots(board: Record, largest: int, spots: Records, count: int) -> int:
    """Append the spots of up to `largest` tiles that reach a changed place. Returns the count."""
    for line in range(32):
        if board.changed[line]:
            for start in range(line * 16, line * 16 + 14):
                if not board.tiles[start - 1 & 511]:
                    count = _add_from(board, start, largest, spots, count)
    return count


@inner
def is_stale(board: Record, spot: Record) -> bool:
    stale: bool = board.changed[spot.start >> 4] & spot.reach != 0
    return stale
