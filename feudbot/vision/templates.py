"""The shapes that are matched, as ink from 0 to 1. scripts/make_templates.py renders them."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.paths import bundled

CELL = 40  # every square and rack tile is resampled to this many pixels across
FIGURE = 24  # and every digit of a score to this many


class Templates(NamedTuple):
    letter_names: tuple[str, ...]  # a letter may come in several forms
    letters: NDArray[np.float32]
    points: NDArray[np.float32]  # by style, then by points less one
    figure_names: tuple[str, ...]
    figures: NDArray[np.float32]


@cache
def templates() -> Templates:
    with np.load(bundled("templates") / "glyphs.npz") as file:
        ink = {key: file[key].astype(np.float32) / 255 for key in ("letters", "points", "figures")}
        names = {key: tuple(file[key].tolist()) for key in ("letter_names", "figure_names")}
    return Templates(
        names["letter_names"], ink["letters"], ink["points"], names["figure_names"], ink["figures"]
    )
