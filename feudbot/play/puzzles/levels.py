"""The levels of Three Plays, apart from the rest so that `--help` need not load the engine."""

from typing import NamedTuple


class Level(NamedTuple):
    par_percent: int  # of the computer's score
    rare_tiles: int  # in the deal


LEVELS = {
    "easy": Level(50, 0),
    "medium": Level(60, 0),
    "hard": Level(70, 1),
    "expert": Level(85, 2),
}
DEFAULT_LEVEL = "easy"
