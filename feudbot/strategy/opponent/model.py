"""An opponent as a few figures, and the file of simulated people that they come from.

`--help` reads the levels, so nothing heavy is loaded.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message

Level = Literal["beginner", "ordinary", "good", "expert"]

# The least handicap of each level.
LEVELS: dict[Level, float] = {"beginner": 320, "ordinary": 170, "good": 50, "expert": -math.inf}
_MOST_POINTS = 1_000


@dataclass(frozen=True)
class Opponent:
    """An opponent is described by how they differ from feudbot. The defaults are its equal."""

    handicap: float = 0  # the points by which they would lose a whole game to it, on average
    doubt: float = 0  # the standard deviation of that estimate
    share: float = 1  # of the points that the board offers, they score this much
    rare_words: float = 1  # the share that they know of the words beyond the everyday ones

    def __post_init__(self) -> None:
        limits = _MOST_POINTS, _MOST_POINTS, 1, 1
        pairs = zip(astuple(self), limits, strict=True)
        if not all(
            isinstance(figure, int | float) and 0 <= figure <= most for figure, most in pairs
        ):
            raise FeudbotError(Message("bad_opponent"))

    @property
    def level(self) -> Level:
        return next(level for level, least in LEVELS.items() if self.handicap >= least)


def model_file() -> Path:
    return paths.bundled("dictionaries") / "opponents.json"


@cache
def model() -> dict[str, Any]:
    """Return what `scripts/fit_opponents` has fitted. Its `fitting.py` explains the keys."""
    fitted: dict[str, Any] = json.loads(model_file().read_text(encoding="utf-8"))
    return fitted


def of_level(level: Level) -> Opponent:
    """Return the usual opponent of a level. An expert is feudbot's equal."""
    if level == "expert":
        return Opponent()
    return mixed([Opponent(handicap).level == level for handicap, *_ in model()["people"]])


def mixed(weights: Sequence[float]) -> Opponent:
    """Return the mean of the people by these weights. It is rounded, so all machines agree."""
    handicaps, *others = zip(*model()["people"], strict=True)
    handicap, share, rare_words = (fmean(column, weights) for column in (handicaps, *others))
    doubt = math.sqrt(fmean([(each - handicap) ** 2 for each in handicaps], weights))
    return Opponent(round(handicap), round(doubt), round(share, 2), round(rare_words, 2))
