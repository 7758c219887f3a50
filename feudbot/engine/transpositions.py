"""What the endgame search remembers of positions that it has met.

A result is a spread × 2, plus 1 if it is proven: if no guess at the horizon went into it.
"""

import numpy as np

from feudbot.engine.kernel import Record, Records, inner, record

PROVEN = 127  # in place of a depth
INFINITY = 1 << 19
UNKNOWN = 4 * INFINITY  # in place of a result

ENTRY = record(
    key="i8",
    lower="i4",
    upper="i4",
    best="i4",  # see `signature`
    lower_depth="i1",  # -1 for no bound
    upper_depth="i1",
    effort="i2",
)


def empty_table(work: float) -> Records:
    """Large enough for that much work, up to 50 MB."""
    return np.zeros(1 << max(10, min(21, int(min(work, 1e9)).bit_length() - 1)), ENTRY)


@inner
def signature(play: Record) -> int:
    """Tells a position's plays apart well enough to try the best one first."""
    mixed: int = (play.tiles % 65521 << 15 | play.places) ^ play.line << 26
    return mixed & 0x7FFFFFFF


@inner
def entry_for(table: Records, key: int) -> Record:
    """The position's entry, or else the cheaper of the two that it may replace."""
    at = key & len(table) - 1
    first, second = table[at], table[at ^ 1]
    if first.key == key or (second.key != key and first.effort <= second.effort):
        return first
    return second


@inner
def recall(entry: Record, depth: int, alpha: int, beta: int) -> int:
    """The result, if bounds from at least this depth settle it for the window, else UNKNOWN."""
    lower = entry.lower if entry.lower_depth >= depth else -INFINITY
    upper = entry.upper if entry.upper_depth >= depth else INFINITY
    sure_lower, sure_upper = entry.lower_depth == PROVEN, entry.upper_depth == PROVEN
    if upper <= alpha and (sure_upper or lower < beta):
        return int(2 * upper + sure_upper)
    if lower >= beta:
        return int(2 * lower + sure_lower)
    if lower == upper:
        return int(2 * lower + (sure_lower & sure_upper))
    return UNKNOWN


@inner
def remember(
    table: Records, key: int, result: int, depth: int, alpha: int, beta: int, best: int, work: int
) -> None:
    """Keep a result as the bounds that it gives. A proven one holds at any depth."""
    entry, spread = entry_for(table, key), result >> 1
    if entry.key != key:
        entry.key, entry.lower_depth, entry.upper_depth, entry.effort = key, -1, -1, 0
        entry.best = best
    entry.effort = min(entry.effort + (work >> 4), 32767)
    depth = PROVEN if result & 1 else depth
    if spread > alpha:
        entry.lower, entry.lower_depth, entry.best = spread, depth, best
    if spread < beta:
        entry.upper, entry.upper_depth = spread, depth
