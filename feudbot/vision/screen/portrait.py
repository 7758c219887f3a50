"""The opponent's avatar and name, cut out and set side by side, so that the score is left out."""

from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec

import numpy as np

from feudbot.rules.reading import Portrait
from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import cut
from feudbot.vision.png import png_of
from feudbot.vision.screen.header import ScorePlaces
from feudbot.vision.screen.text import WIDTH, Print, around, part

# In the portrait's pixels, of which two make one on the page:
_HEIGHT, _WIDEST, _MARGIN = 64, 300, 12
_DIGIT = 26  # the height that a score's digit would have had, which sets the size of the name

# In heights of a score's digit:
_NAME_LINE = (1.9, 0.15)  # from and to, above the score
_FLUSH = 0.5  # between the right ends of the name and the score
_WIDEST_SPACE = 0.8  # within a name
_LETTER_GAP = 0.25  # an avatar stands further off
_LOWEST_NAME = 0.45  # one of small letters alone has 0.55
_HALO = 0.1  # of blur around the name
_LARGER_ELSEWHERE = 1.2  # the classic iOS look sets both in one size, and the others do not

# In widths of the board. An avatar's side is 0.08 to 0.1, and it stands 0.02 from the score.
_AVATAR_SPAN, _AVATAR_REACH = (0.012 * WIDTH, 0.13 * WIDTH), 0.058 * WIDTH
_SMALLEST_AVATAR = 0.075 * WIDTH
_ROW_START = 0.555 * WIDTH  # in the classic iOS look, just after the last button

_UNLIKE = 24  # levels of grey between an avatar and the backdrop
_LEVEL_STEP = 8  # fewer levels of colour halve the file, and do not show at this size


_Given = ParamSpec("_Given")


def _or_none(crop: Callable[_Given, Portrait | None]) -> Callable[_Given, Portrait | None]:
    """A portrait is only a label, so no fault in cutting it may cost the reading."""

    def attempted(*given: _Given.args, **named: _Given.kwargs) -> Portrait | None:
        with suppress(Exception):
            return crop(*given, **named)
        return None

    return attempted


@_or_none
def portrait_in_header(picture: Array, header: Print, places: ScorePlaces) -> Portrait | None:
    """On Android and in the new iOS look, the name is over the score and the avatar beside it."""
    score, digit = places.theirs, places.theirs.height
    top, bottom = (score.top - heights * digit for heights in _NAME_LINE)
    name = _last_name(header.marks_in(Box(0, top, score.right + _FLUSH * digit, bottom)), digit)
    if name is None or abs(name.right - score.right) > _FLUSH * digit:
        return None
    # A crop has cut through it, or it runs together with my own name.
    if name.top < _HALO * digit or name.left < places.mine.left + digit:
        return None
    name = _run_on(name, header.marks_in(Box(name.right, top, WIDTH, bottom)), digit)
    return _composed(picture, header, name, digit, _avatar(header, around([name, score])))


@_or_none
def portrait_in_row(picture: Array, footer: Print, score: Box) -> Portrait | None:
    """In the classic iOS look, the name is on the score's line and there is no avatar."""
    line = score._replace(left=_ROW_START, right=score.left - _FLUSH * score.height)
    marks = footer.marks_in(line.grown(0, _HALO * score.height))
    digit = _LARGER_ELSEWHERE * score.height
    return _composed(picture, footer, around(marks), digit, None) if marks else None


def _last_name(marks: list[Box], digit: float) -> Box | None:
    """Return the box of the marks that follow each other up to the right end of the line."""
    name = None
    for mark in sorted(marks, key=lambda mark: -mark.right):
        if name and name.left - mark.right > _WIDEST_SPACE * digit:
            break
        name = around([name or mark, mark])
    return name


def _run_on(name: Box, marks: list[Box], digit: float) -> Box:
    """Add the letters that go on past the score's end, as those of a centred name do."""
    for mark in sorted(marks, key=lambda mark: mark.left):
        if mark.left - name.right > _LETTER_GAP * digit:
            break
        name = around([name, mark])
    return name


def _avatar(header: Print, text: Box) -> Box | None:
    """Return the square around whatever stands out from the backdrop to the right of the text."""
    middle = (text.top + text.bottom) / 2
    left, right = (text.right + away for away in _AVATAR_SPAN)
    place = Box(left, middle - _AVATAR_REACH, right, middle + _AVATAR_REACH).within(header.grey)
    grey = part(header.grey, place).astype(np.int16)
    unlike = abs(grey - np.median(grey[:, 0])) > _UNLIKE
    columns, rows = (np.flatnonzero(unlike.mean(axis) > 0.05) for axis in (0, 1))
    if not (columns.size and rows.size):
        return None
    found = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
    # A dark photograph stands out only in part, so the square may be larger than what was found.
    side = min(max(found.width, found.height, _SMALLEST_AVATAR), place.width, place.height)
    x = place.left + min(max((found.left + found.right - side) / 2, 0), place.width - side)
    y = place.top + min(max((found.top + found.bottom - side) / 2, 0), place.height - side)
    return Box(x, y, x + side, y + side)


def _composed(
    picture: Array, text: Print, name: Box, digit: float, avatar: Box | None
) -> Portrait | None:
    if name.height < _LOWEST_NAME * digit:
        return None
    name, start = name.grown(_HALO * digit, _HALO * digit), _MARGIN + (_HEIGHT if avatar else 0)
    zoom = min(_DIGIT / digit, (_WIDEST - start - _MARGIN) / name.width, _HEIGHT / name.height)
    width, height = round(zoom * name.width), round(zoom * name.height)
    letters = cut(picture, text.in_picture(name), width, height)
    backdrop = np.median(letters[[0, -1]], axis=(0, 1)).astype(np.int16)
    pixels = np.full((_HEIGHT, start + width + _MARGIN, 3), backdrop)
    pixels[(_HEIGHT - height) // 2 :, start:][:height, :width] = letters
    if avatar:
        pixels[:, :_HEIGHT] = cut(picture, text.in_picture(avatar), _HEIGHT, _HEIGHT)
    # The steps are counted from the backdrop, so that a JPEG's specks around the name vanish.
    steps = (pixels - backdrop + _LEVEL_STEP // 2) // _LEVEL_STEP
    png = png_of((backdrop + _LEVEL_STEP * steps).clip(0, 255).astype(np.uint8))
    return Portrait(png, _sharpness(part(text.grey, name)))


def _sharpness(grey: Array) -> int:
    """Return how many tenths of the contrast the steepest edges cross from pixel to pixel."""
    rises = abs(np.diff(grey.astype(np.int16), axis=1)).max(axis=1)
    return round(10 * float(np.median(rises)) / max(int(np.ptp(grey)), 1))
