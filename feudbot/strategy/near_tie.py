"""A sure move goes before one that the app may reject, where little is lost by it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from feudbot.strategy.advice import Candidate

if TYPE_CHECKING:  # `--help` loads this module, and must not load numpy
    from feudbot.strategy.options import Options

NEAR_POINTS = 2.0
_NEAR_CHANCE = 0.01  # about what those points are worth in an even game
_ROUNDING = 1e-9


def simulated_width(best: Candidate, other: Candidate) -> int:
    """A near tie is twice as wide where a doubtful word would not even score more."""
    return 2 if other.move.score >= best.move.score > 0 else 1


def is_near(
    best: Candidate, other: Candidate, points: float = 0, chance: float = 0, width: int = 1
) -> bool:
    """Return whether `other` gives up little. Gaps of `points` and `chance` could be noise."""
    if best.value - other.value > _with_noise(width * NEAR_POINTS, points) + _ROUNDING:
        return False
    if best.win_chance is None or other.win_chance is None:
        return True
    # A point moves the chance less the more the game is decided, and a proof not at all.
    slope = width * 4 * best.win_chance * (1 - best.win_chance)
    return best.win_chance - other.win_chance <= _with_noise(slope * _NEAR_CHANCE, chance)


def _with_noise(near: float, noise: float) -> float:
    """A gap just over the line may be under it but for the sample, so noise widens the line."""
    return max(near + min(noise, near / 2), noise)


def sure_first(order: list[Candidate], options: "Options") -> list[Candidate]:
    """Put a sure move first if it is near the best. This is for figures with no known noise."""
    best = order[0]
    sure = next((c for c in order if options.is_sure(c.move) and is_near(best, c)), best)
    if sure is best:
        return order
    return [replace(sure, instead_of=best), *(c for c in order if c is not sure)]
