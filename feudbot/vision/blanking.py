"""A screenshot with all but the board and the rack painted over, so that it names nobody."""

from typing import NamedTuple

import numpy as np

from feudbot.rules import RACK_SIZE
from feudbot.vision.box import Array, Box
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.locate import find_board
from feudbot.vision.rack import PITCH, Rack
from feudbot.vision.screen.text import around, part
from feudbot.vision.upright import upright

_DARK = (32, 34, 40)
_RIM = 0.02  # of a rack tile's side; in the classic iOS look a name begins 0.06 under it
_INK = 0.6  # of the paper's brightness, at most


class Blanked(NamedTuple):
    pixels: Array  # turned and sized as the original, so that the reader meets the same picture
    slots: int  # how many of the rack's slots show


def blanked(original: Array) -> Blanked:
    view = upright(original, find_board(original))
    picture, rack = view.picture, view.rack
    row = _whole_row(rack, view.board) if rack else None
    tiles = rack.boxes if rack else []
    rim = _RIM * tiles[0].height if tiles else 0
    kept = [box.grown(rim, rim) for box in ([row] if row else tiles)]
    pixels = np.full_like(picture, _bar_colour(picture, kept[0]) if kept else _DARK)
    for box in (view.board, *kept):
        part(pixels, box)[:] = part(picture, box)
    return Blanked(np.rot90(pixels, -view.turns), RACK_SIZE if row else len(tiles))


def _whole_row(rack: Rack, board: Box) -> Box | None:
    """Return all seven slots, centred under the board, so that a tile that was missed shows too.

    Squares with no letter may be buttons, which have the players' names beside them.
    """
    tiles, side = around(rack.boxes), rack.boxes[0].width
    faces = rack.faces[:, MARGIN + 6 : -MARGIN - 6, MARGIN + 6 : -MARGIN - 6]
    has_letter = (faces.min((1, 2)) < _INK * faces.max((1, 2))).any()
    if not has_letter or tiles.top < board.bottom or tiles.height > 1.5 * side:
        return None
    centre, reach = (board.left + board.right) / 2, PITCH * side * RACK_SIZE / 2
    return around([tiles, tiles._replace(left=centre - reach, right=centre + reach)])


def _bar_colour(picture: Array, rack: Box) -> Array:
    """The reader tells tiles and empty slots by the bar behind them, so the paint is like it."""
    depth = 2 * _RIM * rack.height
    strips = [rack._replace(top=y, bottom=y + depth + 1) for y in (rack.top - depth, rack.bottom)]
    colours = np.vstack([part(picture, strip).reshape(-1, 3) for strip in strips])
    return np.asarray(np.median(colours, axis=0), np.uint8)
