"""The order of simulated candidates, such that one of their figures never rises down the list."""

from dataclasses import replace
from itertools import pairwise

from feudbot.strategy.advice import Candidate
from feudbot.strategy.options import Options

_WORTH_A_PLACE = 0.02  # of the chance to win: a smaller rise does not undo an order by value


def in_order(order: list[Candidate], options: Options) -> list[Candidate]:
    """Keep the first one first, and sort the rest by value, or by chance where that differs.

    A sure move that won a near tie stands outside the order, above the move that lost it.
    """
    first, *rest = order
    leader = first.instead_of or first
    rest = [held_below(first if options.is_sure(c.move) else leader, c) for c in rest]
    rest.sort(key=lambda c: (c.move != leader.move, -c.value))
    rows = (rest if first.instead_of else [first, *rest])[: options.k]
    if any(_is_misplaced(upper, lower) for upper, lower in pairwise(rows)):
        rest.sort(key=lambda c: (c.move != leader.move, -(c.win_chance or 0)))
        rest = [_no_likelier(leader, c) for c in rest]
    followers = {upper.move: lower.move for upper, lower in pairwise(order)}
    return [
        upper
        if lower and followers.get(upper.move) == lower.move and upper.close_to_next is not None
        else replace(upper, close_to_next=_is_close(upper, lower) if lower else None)
        for upper, lower in zip([first, *rest], [*rest, None], strict=True)
    ]


def held_below(best: Candidate, other: Candidate) -> Candidate:
    """Cap a move that lost to `best` but looks better in every way, since that is noise."""
    if other.value <= best.value or (other.win_chance or 0) < (best.win_chance or 0):
        return other
    return _no_likelier(best, replace(other, value=best.value))


def _no_likelier(best: Candidate, other: Candidate) -> Candidate:
    if best.win_chance is None or other.win_chance is None:
        return other
    return replace(other, win_chance=min(best.win_chance, other.win_chance))


def _is_misplaced(upper: Candidate, lower: Candidate) -> bool:
    rise = (lower.win_chance or 0) - (upper.win_chance or 0)
    return lower.value > upper.value or rise > _WORTH_A_PLACE


def _is_close(upper: Candidate, lower: Candidate) -> bool | None:
    """Judge whether two moves are close, when each was compared only with the best one."""
    if upper.noise is None or lower.noise is None:
        return None
    if upper.win_chance == 1 != lower.win_chance:  # a proven win is never close to an estimate
        return False
    chances = abs((upper.win_chance or 0) - (lower.win_chance or 0))
    gap = abs(upper.value - lower.value)
    return gap <= max(upper.noise, lower.noise) and chances <= _WORTH_A_PLACE
