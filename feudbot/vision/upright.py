"""Which way up a picture is, by its letters."""

from typing import NamedTuple

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.vision.box import Array, Box
from feudbot.vision.glyphs import MARGIN, resemblance
from feudbot.vision.imaging import balanced
from feudbot.vision.rack import Rack, find_rack
from feudbot.vision.squares import Survey, framed_board, survey, white_balance

_SAMPLE = 10  # tiles
_UPRIGHT = 0.95  # letters resemble their templates this well only the right way up
_LEGIBLE = 0.6
_BETTER = 0.035


class View(NamedTuple):
    """A view is a picture after some quarter turns to the left, and a first look at it."""

    turns: int
    picture: Array
    board: Box
    framed: Array
    squares: Survey
    rack: Rack | None


def upright(picture: Array, board: Box) -> View:
    framed = framed_board(picture, board)
    gains = white_balance(framed)
    framed = balanced(framed, gains)
    squares = survey(framed)

    def view(turns: int) -> View:
        turned, box = _turned(picture, board, turns)
        frame = np.ascontiguousarray(np.rot90(framed, turns))
        seen = survey(frame) if turns else squares
        return View(turns, turned, box, frame, seen, find_rack(turned, box, gains))

    if len(squares.tiles) > 1:
        return view(_quarter_turns(squares.faces))
    # On an empty board, only the rack has letters.
    for tried in map(view, range(4)):
        if tried.rack:
            more = _quarter_turns(tried.rack.faces)
            return view((tried.turns + more) % 4) if more else tried
    return view(0)


def _quarter_turns(faces: Array) -> int:
    """How many turns to the left make these tiles upright. Mirrored ones are refused."""
    faces = faces[:: -(-len(faces) // _SAMPLE), MARGIN:-MARGIN, MARGIN:-MARGIN]
    fits = [float(resemblance(faces).mean())]
    if fits[0] > _UPRIGHT:
        return 0
    turned = [np.rot90(faces, turns, (1, 2)) for turns in range(4)]
    views = turned[1:] + [view[..., ::-1] for view in turned]
    fits += [float(resemblance(view).mean()) for view in views]
    if max(fits) < max(_LEGIBLE, fits[0] + _BETTER):
        return 0
    if max(fits[4:]) > max(fits[:4]) + _BETTER:
        raise FeudbotError(Message("mirrored"))
    return int(np.argmax(fits[:4]))


def _turned(picture: Array, box: Box, turns: int) -> tuple[Array, Box]:
    for _ in range(turns):
        width = picture.shape[1]
        box = Box(box.top, width - box.right, box.bottom, width - box.left)
        picture = np.rot90(picture)
    return np.ascontiguousarray(picture), box
