"""Finding whole numbers in print, and reading those that are clear."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.pixels import blurred, dots, resampled_each, softened
from feudbot.vision.screen.text import LOWEST, TALLEST, WIDTH, Print, around, part
from feudbot.vision.templates import FIGURE, templates

_MOST_DIGITS = 4
_LOWEST_DIGIT = 8.5  # pixels of the picture itself; below that 3, 5, 6 and 8 run together

# In heights of a digit:
_UNEVEN = 0.13  # between the tops, or the feet, of two digits
_WIDEST_GAP = 0.52  # Roboto's 11 has 0.42, and the nearest avatar stood 0.6 away
_WIDEST_DIGIT, _PITCH = 0.98, 0.75  # a bold 0 is 0.85 wide
_MINUS_GAP = 0.35  # well under the gap to an avatar, which may have a dash at its edge
_SMOOTHING = 0.04  # so that half a pixel of error does not count
_HALO = 0.15  # of blur around a digit
_RIM = 0.2  # nearer to the picture's edge, a crop may have cut through it

_ROOM = 0.017 * WIDTH  # an avatar stands 0.02 of the width away, however large the print
_COVERED = 10  # grey levels between the backdrops on a number's two sides; 7 in a JPEG
_FAINT_INK = 0.35  # of the number's brightness
_WORST_FIT = 0.1  # 1 less the correlation; real digits had 0.04 at most
# Every other mark must misfit by so many times as much, and so much more. Real ones had 0.026 more.
_LEAD, _MARGIN = 1.6, 0.01
_RIVALS, _FORMS = 6, 3  # how many marks are fitted closely, and in how many forms each


def level(one: Box, other: Box) -> bool:
    off = max(abs(one.top - other.top), abs(one.bottom - other.bottom))
    return off <= _UNEVEN * max(one.height, other.height)


def numerals(marks: list[Box]) -> list[list[Box]]:
    """Group close marks of one height, as a number's are. An avatar's scraps seldom join."""
    found: list[list[Box]] = []
    for mark in marks:
        if LOWEST < mark.height < TALLEST:
            reach = mark.left - _WIDEST_GAP * mark.height
            for run in found:
                if run[-1].right > reach and level(run[-1], mark):
                    run.append(mark)
                    break
            else:
                found.append([mark])
    return [run for run in found if around(run).width < _MOST_DIGITS * run[0].height]


def signed(text: Print, digits: Box) -> Box:
    """Return the number's box, with its minus if it has one."""
    height = digits.height
    before = Box(digits.left - 0.8 * height, digits.top, digits.left, digits.bottom)
    for mark in text.marks_in(before):
        halfway = digits.top + 0.35 * height < mark.top and mark.bottom < digits.bottom - height / 5
        dash = 1.5 * mark.height <= mark.width < 0.8 * height and mark.width > height / 5
        if halfway and dash and digits.left - mark.right < _MINUS_GAP * height:
            return digits._replace(left=mark.left)
    return digits


def read_lone_number(text: Print, marks: list[Box]) -> int | None:
    """Read a number that has room on both sides. It may be negative."""
    digits = around(marks)
    box = signed(text, digits)
    if _has_ink(text, box, _sides(box)) or (value := read_digits(text, marks)) is None:
        return None
    return value if box == digits else -value or None


def _sides(box: Box) -> tuple[Box, Box]:
    """Where one more digit would begin."""
    near, far = 0.2 * box.height, min((_WIDEST_GAP - 0.04) * box.height, _ROOM)
    before = box._replace(left=box.left - far, right=box.left - near)
    return before, box._replace(left=box.right + near, right=box.right + far)


def _has_ink(text: Print, number: Box, gaps: Iterable[Box]) -> bool:
    """Ink in a gap is a minus, a digit or a part of one that blur has left too faint to count."""
    return max(map(text.brightness, gaps), default=0) > _FAINT_INK * text.brightness(number)


def _may_be_hidden(text: Print, box: Box) -> bool:
    """In part: by a crop, or by something such as a floating button."""
    rim = _RIM * box.height
    before, after = (part(text.grey, side) for side in _sides(box))
    if box.top < rim or box.bottom > len(text.grey) - rim or not (before.size and after.size):
        return True
    return bool(abs(np.median(before) - np.median(after)) > _COVERED)


def read_digits(text: Print, marks: list[Box]) -> int | None:
    box = around(marks)
    if box.height < _LOWEST_DIGIT * text.zoom or _may_be_hidden(text, box):
        return None
    gaps = (box._replace(left=one.right, right=other.left) for one, other in pairwise(marks))
    if _has_ink(text, box, (gap.grown(-_HALO * box.height, 0) for gap in gaps)):
        return None
    digits = ""
    for mark in marks:
        for single in _separated(text.ink, mark):
            if (digit := _digit(text.ink, single)) is None:
                return None
            digits += digit
    return int(digits) if len(digits) <= _MOST_DIGITS and str(int(digits)) == digits else None


def _separated(ink: Array, mark: Box) -> list[Box]:
    """Digits that touch, cut apart where there is least ink."""
    if mark.width <= _WIDEST_DIGIT * mark.height:
        return [mark]
    pitch = mark.width / max(round(mark.width / mark.height / _PITCH), 2)
    first, last = round(0.7 * pitch), round(1.3 * pitch)
    at = mark.left + first + int(part(ink, mark).sum(0)[first : last + 1].argmin())
    return [mark._replace(right=at), *_separated(ink, mark._replace(left=at + 1))]


def _unit(shapes: Array) -> Array:
    flat = shapes.reshape(*shapes.shape[:-2], FIGURE * FIGURE)
    flat = flat - flat.mean(-1, keepdims=True)
    return np.asarray(flat / np.maximum(np.linalg.norm(flat, axis=-1, keepdims=True), 1e-6))


@cache
def _figures() -> tuple[list[str], Array]:
    """The marks' names, and their shapes by name and form: each font, sharp and soft."""
    names = np.array(templates().figure_names)
    shapes = [_unit(blurred(templates().figures, sigma)) for sigma in (0.9, 1.5)]
    distinct = sorted(set(templates().figure_names))
    return distinct, np.array([np.vstack([s[names == name] for s in shapes]) for name in distinct])


def _digit(ink: Array, mark: Box) -> str | None:
    own = np.pad(part(ink, mark.grown(1, 2)), 2).astype(np.float32)
    own, boxes = softened(own, _SMOOTHING * mark.height), []
    for taller, across, down in np.ndindex(3, 3, 3):
        half = (mark.height + 0.8 * (taller - 1)) * FIGURE / (FIGURE - 4) / 2
        x, y = own.shape[1] / 2 + 0.6 * (across - 1), own.shape[0] / 2 + 0.5 * (down - 1)
        boxes.append((x - half, y - half, x + half, y + half))
    views, (names, figures) = _unit(resampled_each(own[None], np.array(boxes), FIGURE)), _figures()
    plain = views[None, len(views) // 2]  # the view that is neither moved nor scaled
    rough = dots(figures.reshape(-1, FIGURE**2), plain).reshape(len(names), -1)
    rivals = rough.max(1).argsort()[-_RIVALS:]
    forms = figures[rivals[:, None], rough[rivals].argsort(1)[:, -_FORMS:]]
    misfits = 1 - dots(forms.reshape(-1, FIGURE**2), views).reshape(len(forms), -1).max(1)
    best, (least, second) = names[rivals[misfits.argmin()]], np.sort(misfits)[:2]
    is_clear = least < _WORST_FIT and second > _LEAD * least + _MARGIN
    return best if is_clear and best.isdigit() else None
