"""The Android look: the mover's name is bold, and a tile among the buttons has the tiles left."""

import numpy as np

from feudbot.vision.box import Box
from feudbot.vision.pixels import patches
from feudbot.vision.screen.header import ScorePlaces
from feudbot.vision.screen.numbers import numerals, read_digits
from feudbot.vision.screen.text import LOWEST, WIDTH, Print, Screen, around, middle, part
from feudbot.vision.screen.turn import agreed, both_greyed_out, first_is_bolder, turn_by_buttons

_BOLD_NAME = 1.4  # times the other's weight; 1.8 to 2.0 seen, since the other is dimmer too
_NAME = 0.16 * WIDTH  # as much as is weighed, since a long one may reach past the middle
_BADGE = (0.035 * WIDTH, 0.08 * WIDTH)  # the tile's side; 0.046 to 0.053 of the width seen
_BADGE_FILL = 0.88  # of its box; it has 0.96, and a disc 0.79
_BADGE_CONTRAST = 12  # grey levels; a white tile on the light theme's bar has 30
_BADGE_RIM = 0.06  # of its side, where the edge is blurred
_OFF_CENTRE = 0.08  # of its side, for the number
_BUTTONS_BEFORE = 3  # of the same width as the badge's


def read_android(
    header: Print, places: ScorePlaces | None, footer: Print, may_pass: bool
) -> Screen:
    by_name = _my_name_is_bold(header, places) if places else None
    scores = places.scores if places else None
    captioned = [box for box in _squares(footer) if footer.marks_in(_caption(box, middle(box)))]
    badges = {box: number for box in captioned if (number := _number(footer, box)) is not None}
    if len(badges) != 1:
        return Screen(scores, None, by_name)
    badge, tiles_left = badges.popitem()
    if both_greyed_out(footer, _captions(badge)):
        return Screen(scores, tiles_left)
    by_buttons = turn_by_buttons(footer, _captions(badge), may_pass)
    return Screen(scores, tiles_left, agreed(by_name, by_buttons))


def _my_name_is_bold(header: Print, places: ScorePlaces) -> bool | None:
    mine, theirs = places.mine, places.theirs
    top, bottom = mine.top - 2 * mine.height, mine.top - 0.25 * mine.height
    if top < 0:
        return None
    my_name = Box(mine.left, top, mine.left + _NAME, bottom)
    their_name = Box(theirs.right - _NAME, top, theirs.right, bottom)
    return first_is_bolder(header, my_name, their_name, _BOLD_NAME)


def _squares(footer: Print) -> list[Box]:
    """Solid squares, lighter or darker than their row's backdrop."""
    grey = footer.grey
    backdrop = np.median(grey[:, ::16], axis=1)
    lighter = backdrop + np.maximum((grey.max() - backdrop) / 2, _BADGE_CONTRAST)
    light = grey > lighter.clip(0, 255).astype(np.uint8)[:, None]
    dark = grey < (backdrop / 2).astype(np.uint8)[:, None]
    return [
        box
        for mask in (light, dark)
        for box in patches(mask, _BADGE_FILL)
        if _BADGE[0] < box.height < _BADGE[1] and 0.9 < box.width / box.height < 1.4
    ]


def _face(footer: Print, badge: Box) -> Print:
    """The tile's inside as light print on a dark ground, with a margin."""
    rim = _BADGE_RIM * badge.height
    inside = part(footer.grey, badge.grown(-rim, -rim)).astype(np.int16)
    paper = int(np.median(inside))
    ink = paper - inside if paper - inside.min() > inside.max() - paper else inside - paper
    return Print(np.pad(ink.clip(0).astype(np.uint8), round(LOWEST)), badge, footer.zoom)


def _number(footer: Print, badge: Box) -> int | None:
    face = _face(footer, badge)
    marks = [mark for mark in face.marks if mark.height > LOWEST / 2]  # not the round corners
    if numerals(marks) != [marks]:
        return None
    off = abs(middle(around(marks)) - face.grey.shape[1] / 2)  # as it is when a digit is lost
    return read_digits(face, marks) if off < _OFF_CENTRE * badge.height else None


def _captions(badge: Box) -> list[Box]:
    pitch = middle(badge) / (_BUTTONS_BEFORE + 0.5)
    return [_caption(badge, (place + 0.5) * pitch) for place in (0, 1, _BUTTONS_BEFORE)]


def _caption(badge: Box, x: float) -> Box:
    side = badge.height
    return Box(x - side, badge.bottom + 0.15 * side, x + side, badge.bottom + side)
