"""Telling a real gap between two moves from the luck of the sample."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from numpy.typing import NDArray

Samples: TypeAlias = NDArray[Any]  # a number for each deal
CONFIDENCE = 1.96  # standard errors: 95%


def short_of_certain(chance: float) -> float:
    """Keep a chance away from 0% and 100%, which only a proof may claim."""
    return min(max(chance, 0.0001), 0.9999)


def gap(better: Samples, worse: Samples) -> tuple[float, float]:
    """Return the mean difference over the deals that both have met, and its standard error."""
    count = min(len(better), len(worse))
    differences = (better[:count] - worse[:count]).astype(float)
    mean = float(differences.sum()) / count
    squares = max(0.0, float(differences @ differences) - count * mean**2)
    return mean, (squares / max(1, count - 1) / count) ** 0.5


def within_noise(ranked: Sequence[Samples]) -> list[bool | None]:
    """Return, for each move's results, whether the next move's could be as good."""
    gaps = (gap(better, worse) for better, worse in pairwise(ranked))
    return [*(mean <= CONFIDENCE * error for mean, error in gaps), None]
