"""The transposition table: what the endgame search remembers of positions that it has met.

A result is a spread × 2, plus 1 if it is proven: if no guess at the horizon went into it.

Threads share a table without locks, so an entry may be a mix of two writes. Its proven bounds are
one word, which is read once and must match `check`. The rest can only spoil a guess.
"""

import numpy as np

from feudbot.engine.kernel import Record, Records, inner, record

PROOF = 127  # a depth that never runs out
INFINITY = 1 << 19
UNKNOWN = 4 * INFINITY  # in place of a result
_NO_BOUNDS = -INFINITY << 32 | 2 * INFINITY

ENTRY = record(
    check="i8",  # the position's key ^ `proven`
    proven="i8",  # the lower bound << 32 | the upper bound + INFINITY
    lower="i4",  # guessed
    upper="i4",
    best="i4",  # the hash move, by its `signature`
    lower_depth="i1",  # -1 for no bound
    upper_depth="i1",
    effort="i2",
)


def empty_table(work: float) -> Records:
    """Return a table that is large enough for that much work, up to 64 MB."""
    return np.zeros(1 << max(10, min(21, int(min(work, 1e9)).bit_length() - 2)), ENTRY)


@inner
def signature(play: Record) -> int:
    """Return a hash of a play, by which the hash move is found among a position's plays."""
    mixed: int = (play.tiles % 65521 << 15 | play.places) ^ play.line << 26
    return mixed & 0x7FFFFFFF


@inner
def entry_for(table: Records, key: int) -> Record:
    """Return the position's entry, or else the cheaper of the two that it may replace."""
    at = key & len(table) - 1
    first, second = table[at], table[at ^ 1]
    if first.check ^ first.proven == key:
        return first
    return second if second.check ^ second.proven == key or second.effort < first.effort else first


@inner
def recall(entry: Record, key: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    """Return the result if the entry settles it, or else UNKNOWN, and the hash move or -1."""
    proven = entry.proven
    if entry.check ^ proven != key:
        return UNKNOWN, -1
    lower, upper, best = proven >> 32, (proven & 0xFFFFFFFF) - INFINITY, entry.best | 0
    if upper <= alpha:
        return 2 * upper + 1, best
    if lower >= beta or lower == upper:
        return 2 * lower + 1, best
    if depth < PROOF:
        upper = max(lower, min(upper, entry.upper)) if entry.upper_depth >= depth else upper
        lower = min(upper, max(lower, entry.lower)) if entry.lower_depth >= depth else lower
        if upper <= alpha:
            return 2 * upper, best
        if lower >= beta or lower == upper:
            return 2 * lower, best
    return UNKNOWN, best


@inner
def remember(
    table: Records, key: int, result: int, depth: int, alpha: int, beta: int, best: int, work: int
) -> None:
    """Keep a result as the bounds that it gives. A proven one holds at any depth."""
    entry, spread = entry_for(table, key), result >> 1
    proven = entry.proven
    if entry.check ^ proven != key:
        proven, entry.lower_depth, entry.upper_depth, entry.effort = _NO_BOUNDS, -1, -1, 0
        entry.best = best
    entry.effort = min(entry.effort + (work >> 4), 32767)
    lower, upper = proven >> 32, (proven & 0xFFFFFFFF) - INFINITY
    if spread > alpha:
        if result & 1 or lower == -INFINITY:  # the play of a proof is needed to show its line
            entry.best = best
        if result & 1:
            lower = max(lower, spread)
        else:
            entry.lower, entry.lower_depth = spread, depth
            entry.upper = max(entry.upper, spread)
    if spread < beta:
        if result & 1:
            upper = min(upper, spread)
        else:
            entry.upper, entry.upper_depth = spread, depth
            entry.lower = min(entry.lower, spread)
    proven = lower << 32 | upper + INFINITY
    entry.check, entry.proven = key ^ proven, proven
