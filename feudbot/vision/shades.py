"""What a tile's shade tells: yellow for the last move, grey for placed but not yet played."""

from typing import NamedTuple

import numpy as np

from feudbot.rules import EMPTY, RACK_SIZE, Square
from feudbot.vision.box import Array
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.imaging import cells, luma
from feudbot.vision.locate import SIZE
from feudbot.vision.pixels import averaged
from feudbot.vision.squares import Survey
from feudbot.vision.templates import CELL

PLAIN = np.array([242, 238, 233], np.float32)

# A bonus shows through the tile on it.
_TINTS = {
    EMPTY: PLAIN,
    "d": (221, 224, 210),
    "t": (211, 215, 220),
    "D": (235, 219, 200),
    "T": (225, 209, 206),
}
_GREY = 0.855  # of a plain tile's lightness: a pending one has 0.82, one on a bonus 0.89 or more
_YELLOW = 35  # green over blue: at most 19 on a bonus, at least 59 when highlighted
_BAG_LASTS = 88  # with fewer tiles down, every rack is full
_ENOUGH = 15  # tiles, for the lightest of them to be plain


class Shades(NamedTuple):
    last_move: list[Square]
    pending: dict[Square, str]  # with the bonus that seems to lie under each
    maybe_pending: list[Square]  # too near the line to be sure, on either side of it
    last_move_unsure: bool


def shades(seen: Survey, rack_colour: Array | None, room: int) -> Shades:
    """`room` is the number of empty slots in the rack.

    The rack's tiles are always plain, so they show what the picture has made of that colour.
    """
    if not seen.tiles:
        return Shades([], {}, [], False)
    plain = _plain(seen.colours) if rack_colour is None else rack_colour
    colours = seen.colours * PLAIN / plain
    yellowness = colours[:, 1] - colours[:, 2]
    yellow = yellowness > _YELLOW
    lightness = luma(colours) / luma(PLAIN)
    if (~yellow).sum() >= _ENOUGH:  # blur darkens the board's small tiles more than the rack's
        lightness /= np.percentile(lightness[~yellow], 80)
    margin = np.clip(0.8 * seen.bleed, 7, 25)
    grey, unsure = _grey(np.where(yellow, 1, lightness), np.array(seen.tiles), room)
    return Shades(
        [seen.tiles[i] for i in np.flatnonzero(yellow)],
        {seen.tiles[i]: _bonus_under(colours[i]) for i in np.flatnonzero(grey)},
        [seen.tiles[i] for i in np.flatnonzero(unsure)],
        bool((abs(yellowness - _YELLOW) < margin).any()),
    )


def _grey(lightness: Array, squares: Array, room: int) -> tuple[Array, Array]:
    """Which tiles are pending, and which may or may not be."""
    grey, none = lightness < _GREY, np.zeros(len(lightness), bool)
    if not room:  # with every tile in the rack, a grey one is only blurred
        return none, none
    if grey.sum() > room:
        return none, grey
    scattered = grey.any() and np.ptp(squares[grey], axis=0).all()
    unsure = (abs(lightness - _GREY) < 0.008) | (grey & scattered)
    if room < RACK_SIZE and len(lightness) < _BAG_LASTS:
        # The darkest tiles may be those that the rack lacks.
        suspects = lightness.argsort()[grey.sum() : room]
        unsure[suspects] |= lightness[suspects] < 0.92
    return grey, unsure


def _plain(colours: Array) -> Array:
    """With no rack to go by, the lightest tiles, unless there are too few for one to be plain."""
    if len(colours) < _ENOUGH:
        return PLAIN
    return np.asarray(np.median(colours[np.argsort(colours.min(1))[-5:]], axis=0))


def _bonus_under(colour: Array) -> str:
    tints = np.array(list(_TINTS.values()))
    apart = tints / luma(tints)[:, None] - colour / luma(colour)
    return list(_TINTS)[int((apart**2).sum(1).argmin())]


def without_bubble(framed: Array, seen: Survey, pending: list[Square]) -> Array:
    """The board with the pending move's score painted out. It sits on a corner of one tile."""
    framed = framed.copy()
    pixels = framed[MARGIN:-MARGIN, MARGIN:-MARGIN]
    squares = cells(pixels, CELL)
    usual = np.median(squares[:, :, 5:-5:3, 5:-5:3], axis=(2, 3))
    own = np.maximum(usual[..., :2].min(2) - usual[..., 2], 0).repeat(CELL, 0).repeat(CELL, 1)
    yellow = np.maximum(np.minimum(pixels[..., 0], pixels[..., 1]) - own - pixels[..., 2], 0)
    yellow = averaged(yellow.astype(np.float32), CELL // 2, CELL // 3)
    y, x = np.ogrid[: len(yellow), : len(yellow)]
    near = np.zeros(yellow.shape, bool)
    for row, column in seen.tiles:
        if any(row == square[0] or column == square[1] for square in pending):
            near |= np.hypot(x - (column + 1) * CELL, y - (row + 1) * CELL) <= CELL // 4
    down, across = np.unravel_index((yellow * near).argmax(), yellow.shape)
    if (yellow * near)[down, across] < 25:
        return framed
    hidden = cells(np.hypot((x - across) / 0.385, (y - down) / 0.31) <= CELL, CELL)
    for row, column in np.ndindex(SIZE, SIZE):
        squares[row, column][hidden[row, column]] = usual[row, column]
    return framed
