"""When too much of a board is spoilt for doubts to do, and what the cause is."""

from collections.abc import Collection

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Square
from feudbot.vision.box import Array
from feudbot.vision.imaging import luma

_MOST_BLUR = 0.078  # of a square: the points are gone by then
_MOST_ODD_IF_SOFT = 4
_MOST_ODD_IF_SHARP = 9  # as many as a spot or a ring around one square reaches
_SHARP = 0.36  # of the way from dark to light, in one pixel of the framed board


def refuse_if_spoilt(
    framed: Array, strange: Collection[Square], smudged: Collection[Square], tiles: int, blur: float
) -> None:
    """`blur` is that of the letters, as a share of a square."""
    odd = {*strange, *smudged}
    if blur <= _MOST_BLUR and len(odd) <= _MOST_ODD_IF_SOFT:
        return
    sharp = _steepness(framed) > _SHARP
    if sharp and blur <= _MOST_BLUR and len(odd) <= _MOST_ODD_IF_SHARP:
        return
    only_tiles = len(smudged) > max(tiles / 3, 4 * len(strange))
    if _block(odd) and not only_tiles and (sharp or blur <= _MOST_BLUR):
        raise FeudbotError(Message("covered"))
    if not sharp:
        raise FeudbotError(Message("blurred"))
    raise FeudbotError(Message("strange_tiles" if only_tiles or not odd else "drawn_on"))


def _steepness(framed: Array) -> float:
    grey = luma(framed[::7])
    dark, light = np.percentile(grey, (0.5, 99.5))
    return float(np.percentile(abs(np.diff(grey)), 99.5) / max(light - dark, 1))


def _block(odd: set[Square]) -> bool:
    """A dialog spoils whole rows of squares, one under another. A pen spoils a line of them."""
    blocks = [{(r + down, c + across) for down in (0, 1) for across in range(4)} for r, c in odd]
    return len(set().union(*(block for block in blocks if block <= odd))) > len(odd) / 2
