"""When too much of a board is spoilt for doubts to do, and what the cause is."""

from collections.abc import Collection

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Square
from feudbot.vision.box import Array
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.imaging import luma
from feudbot.vision.squares import Survey

_MOST_BLUR = 0.078  # of a square: the points are gone by then
_FINE = 22  # pixels to a square
_DIALOG = 6  # squares wide, at least
_MOST_ODD_IF_SOFT = 4
_MOST_ODD_IF_SHARP = 9  # as many as a spot or a ring around one square reaches
_SHARP = 0.27  # of the way from dark to light, in one pixel of the framed board


def refuse_if_spoilt(
    framed: Array, squares: Survey, smudged: Collection[Square], blur: float, pitch: float
) -> None:
    """Refuse a board that is too spoilt. `blur` and `pitch` are in the picture's pixels."""
    strange, tiles, blur = squares.strange, len(squares.tiles), blur / pitch
    odd = {*strange, *smudged}
    if blur <= _MOST_BLUR and len(odd) <= _MOST_ODD_IF_SOFT:
        return
    steepness = _steepness(framed)
    sharp = pitch >= _FINE and steepness > _SHARP
    if sharp and blur <= _MOST_BLUR and len(odd) <= _MOST_ODD_IF_SHARP:
        return
    only_tiles = len(smudged) > max(tiles / 3, 4 * len(strange))
    if _block(odd) and not only_tiles and steepness > _SHARP / 2:
        raise FeudbotError(Message("covered"))
    if not sharp:
        raise FeudbotError(Message("blurred"))
    raise FeudbotError(Message("strange_tiles" if only_tiles or not odd else "drawn_on"))


def _steepness(framed: Array) -> float:
    grey = luma(framed[::7, 2 * MARGIN : -2 * MARGIN])
    dark, light = np.percentile(grey, (0.5, 99.5))
    return float(np.percentile(abs(np.diff(grey)), 99.7) / max(light - dark, 1))


def _block(odd: set[Square]) -> bool:
    """Return whether long rows of squares are spoilt, as by a dialog and seldom by a pen."""
    rows = {r for r, c in odd if all((r, c + across) in odd for across in range(_DIALOG))}
    return len(rows) >= 2
