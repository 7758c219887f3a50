"""Finding whole numbers in print, and reading those that are sure."""

from functools import cache

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import blurred
from feudbot.vision.pixels import resampled, softened
from feudbot.vision.screen.text import LOWEST, TALLEST, Print, around, part
from feudbot.vision.templates import FIGURE, templates

_MOST_DIGITS = 4
_LOWEST_DIGIT = 8.5  # pixels of the picture itself; below that 3, 5, 6 and 8 run together

# In heights of a digit:
_UNEVEN = 0.13  # between the tops, or the feet, of two digits
_WIDEST_GAP = 0.52  # Roboto's 11 has 0.42, and the nearest avatar stood 0.6 away
_WIDEST_DIGIT, _PITCH = 0.98, 0.75  # a bold 0 is 0.85 wide
_RIM = 0.2  # nearer to the picture's edge, a crop may have cut through it

_FAINT_COMPANY = 0.35  # of the number's brightness; JPEG's ringing reaches 0.2
_WORST_FIT = 0.1  # 1 less the correlation
_LEAD = 1.6  # times the best misfit, which every other mark must exceed
_RIVALS, _FORMS = 6, 3  # how many marks are fitted closely, and in how many forms each


def level(one: Box, other: Box) -> bool:
    off = max(abs(one.top - other.top), abs(one.bottom - other.bottom))
    return off <= _UNEVEN * max(one.height, other.height)


def numerals(marks: list[Box]) -> list[list[Box]]:
    """Close marks of one height, as a number's are. An avatar's scraps seldom join them."""
    found: list[list[Box]] = []
    for mark in marks:
        if LOWEST < mark.height < TALLEST:
            for run in found:
                if mark.left - run[-1].right < _WIDEST_GAP * mark.height and level(run[-1], mark):
                    run.append(mark)
                    break
            else:
                found.append([mark])
    return [run for run in found if around(run).width < _MOST_DIGITS * run[0].height]


def signed(text: Print, digits: Box) -> Box:
    """The number's box, with its minus if it has one."""
    height = digits.height
    before = Box(digits.left - 0.8 * height, digits.top, digits.left, digits.bottom)
    for mark in text.marks_in(before):
        halfway = digits.top + 0.35 * height < mark.top and mark.bottom < digits.bottom - height / 5
        dash = 1.5 * mark.height <= mark.width < 0.8 * height and mark.width > height / 5
        if halfway and dash and digits.left - mark.right < _WIDEST_GAP * height:
            return digits._replace(left=mark.left)
    return digits


def read_lone_number(text: Print, marks: list[Box]) -> int | None:
    """A number with room on both sides, which may be negative."""
    digits = around(marks)
    box = signed(text, digits)
    if _has_company(text, box) or (value := read_digits(text, marks)) is None:
        return None
    return value if box == digits else -value or None


def _has_company(text: Print, box: Box) -> bool:
    """Ink beside a number is a minus or a digit that blur has left too faint to count."""
    near, far = 0.2 * box.height, (_WIDEST_GAP - 0.04) * box.height
    before = box._replace(left=box.left - far, right=box.left - near)
    after = box._replace(left=box.right + near, right=box.right + far)
    cut_off = before.left < 0 or box.right + near > text.grey.shape[1]
    beside = max(text.brightness(before), text.brightness(after))
    return cut_off or beside > _FAINT_COMPANY * text.brightness(box)


def read_digits(text: Print, marks: list[Box]) -> int | None:
    box = around(marks)
    rim = _RIM * box.height
    if box.height < _LOWEST_DIGIT * text.zoom or not rim <= box.top <= len(text.ink) - 6 * rim:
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
    shapes = []
    for taller, across, down in np.ndindex(3, 3, 3):
        half = (mark.height + 0.8 * (taller - 1)) * FIGURE / (FIGURE - 4) / 2
        x, y = own.shape[1] / 2 + 0.6 * (across - 1), own.shape[0] / 2 + 0.5 * (down - 1)
        view = resampled(own, Box(x, y, x, y).grown(half, half), FIGURE, FIGURE)
        shapes.append(softened(view, 0.75))
    views, (names, figures) = _unit(np.array(shapes)), _figures()
    rough = figures @ views[len(views) // 2]  # the view that is neither moved nor scaled
    rivals = rough.max(1).argsort()[-_RIVALS:]
    forms = figures[rivals[:, None], rough[rivals].argsort(1)[:, -_FORMS:]]
    misfits = 1 - (forms @ views.T).max((1, 2))
    best, (least, second) = names[rivals[misfits.argmin()]], np.sort(misfits)[:2]
    sure = least < _WORST_FIT and second > _LEAD * least + 0.01
    return best if sure and best.isdigit() else None
