"""The two scores. Any that cannot be read surely are left out."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import blurred, cut, opened
from feudbot.vision.pixels import dilated, greyed, patches, resampled
from feudbot.vision.templates import FIGURE, templates

_WIDTH = 900  # the board's width in pixels while searching
_MOST_DIGITS = 4
_LOWEST_DIGIT = 8.5  # pixels of the picture itself; below that 3, 5, 6 and 8 run together


class _TextRun(NamedTuple):
    box: Box
    marks: list[Box]


def read_scores(picture: Array, board: Box, rack: list[Box]) -> tuple[int, int] | None:
    """Mine and theirs: from the header, or in the classic iOS look from under the rack."""
    header = Box(board.left, board.top - 0.7 * board.height, board.right, board.top)
    scores = _side_by_side(_Text(picture, header, board))
    if scores is None and rack and rack[0].top > board.bottom:
        top, left = rack[0].bottom + 0.005 * board.height, board.left + 0.8 * board.width
        corner = Box(left, top, board.right, top + 0.22 * board.height)
        scores = _stacked(_Text(picture, corner, board))
    return scores


class _Text:
    """The words in one part of the picture."""

    def __init__(self, picture: Array, region: Box, board: Box) -> None:
        region = region.within(picture)
        self.zoom = _WIDTH / board.width
        self.width = round(region.width * self.zoom)
        height = round(region.height * _WIDTH / board.height)
        self.words: list[_TextRun] = []
        if min(self.width, height) < 10:
            return
        self.grey = greyed(cut(picture, region, self.width, height))
        light = np.median(self.grey[::4, ::4]) > 128
        grey = 255 - self.grey if light else self.grey
        self.ink = grey - opened(grey, 13)
        strokes = (self.ink > 45) & (self.ink > np.float32(0.55) * dilated(self.ink, 15))
        marks = [mark for mark in patches(strokes) if mark.width * mark.height > 12]
        if len(marks) < 600:  # more is a photograph
            self.words = _words([mark for mark in marks if mark.height < 0.06 * _WIDTH])

    def pair(self, first: _TextRun, second: _TextRun) -> tuple[int, int] | None:
        mine, theirs = self._number(first), self._number(second)
        return None if mine is None or theirs is None else (mine, theirs)

    def _number(self, word: _TextRun) -> int | None:
        """The word's value, if it is surely a whole number and nothing else."""
        box = word.box
        if not _shaped_like_number(word) or box.height < _LOWEST_DIGIT * self.zoom:
            return None
        rim = 0.2 * box.height
        if box.top < rim or box.bottom > len(self.ink) - rim:  # a crop may have cut through it
            return None
        if self._has_company(box):
            return None
        digits = ""
        for mark in word.marks:
            if (digit := _digit(self.ink, mark)) is None:
                return None
            digits += digit
        return int(digits) if len(digits) <= _MOST_DIGITS and str(int(digits)) == digits else None

    def _has_company(self, box: Box) -> bool:
        """Ink beside a word is a minus, or a digit that blur has left too faint to count."""
        left, top, right, bottom = map(int, box)
        line, near, far = self.ink[top:bottom].max(0), (bottom - top) // 4, (bottom - top) * 3 // 4
        beside = np.r_[
            line[max(left - far, 0) : max(left - near, 0)], line[right + near : right + far]
        ]
        return bool(beside.max(initial=0) > 0.35 * line[left:right].max())


def _words(marks: list[Box]) -> list[_TextRun]:
    words: list[_TextRun] = []
    for mark in sorted(marks):
        for i, (box, others) in enumerate(words):
            if box.top < mark.bottom and mark.top < box.bottom and _continues(box, mark):
                top, bottom = min(box.top, mark.top), max(box.bottom, mark.bottom)
                box = Box(box.left, top, max(box.right, mark.right), bottom)
                words[i] = _TextRun(box, [*others, mark])
                break
        else:
            words.append(_TextRun(mark, [mark]))
    return words


def _continues(word: Box, mark: Box) -> bool:
    shared = min(word.bottom, mark.bottom) - max(word.top, mark.top)
    low, tall = sorted((word.height, mark.height))
    return shared > 0.5 * low and mark.left - word.right < 0.9 * tall


def _side_by_side(text: _Text) -> tuple[int, int] | None:
    """The lowest two numbers that mirror each other about the middle. Names stand above them."""
    words = [word for word in text.words if _shaped_like_number(word)]
    for left in sorted(words, key=lambda word: -word.box.bottom):
        for right in words:
            slack = 0.2 * left.box.height
            level = max(abs(left.box.top - right.box.top), abs(left.box.bottom - right.box.bottom))
            mirrored = abs(_middle(left) + _middle(right) - 1) < 0.05
            if level < slack and mirrored and 0.14 < _middle(left) < 0.4:
                return text.pair(left, right)
    return None


def _shaped_like_number(word: _TextRun) -> bool:
    even = all(mark.height > 0.85 * word.box.height for mark in word.marks)
    return even and len(word.marks) <= _MOST_DIGITS and word.box.height > 0.016 * _WIDTH


def _middle(word: _TextRun) -> float:
    return (word.box.left + word.box.right) / 2 / _WIDTH


def _stacked(text: _Text) -> tuple[int, int] | None:
    """Mine, theirs and the tiles left, set flush right."""
    rows = [w for w in text.words if w.box.right > text.width - 0.06 * _WIDTH and w.box.height > 9]
    rows.sort(key=lambda word: word.box.top)
    if len(rows) != 3 or np.ptp([word.box.right for word in rows]) > 0.4 * rows[0].box.height:
        return None
    if any(lower.box.top - upper.box.bottom > upper.box.height for upper, lower in pairwise(rows)):
        return None
    # The oldest look has them in another order, on a glossy panel in place of a flat bar.
    backdrop = np.median(text.grey[int(rows[0].box.top) : int(rows[2].box.bottom)], axis=1)
    if np.ptp(backdrop) > 12 or backdrop.min() < 15:
        return None
    return text.pair(rows[0], rows[1])


def _unit(shapes: Array) -> Array:
    flat = shapes.reshape(-1, FIGURE * FIGURE)
    flat = flat - flat.mean(1, keepdims=True)
    return np.asarray(flat / np.maximum(np.linalg.norm(flat, axis=1, keepdims=True), 1e-6))


@cache
def _figures() -> Array:
    return np.stack([_unit(blurred(templates().figures, sigma)) for sigma in (0.9, 1.5)])


def _digit(ink: Array, mark: Box) -> str | None:
    if mark.width > 0.95 * mark.height:
        return None
    left, top, right, bottom = map(int, mark)
    own = np.pad(ink[max(top - 2, 0) : bottom + 2, max(left - 1, 0) : right + 1], 2)
    views = []
    for taller, across, down in np.ndindex(3, 3, 3):
        half = (mark.height + 0.8 * (taller - 1)) * FIGURE / (FIGURE - 4) / 2
        x, y = own.shape[1] / 2 + 0.6 * (across - 1), own.shape[0] / 2 + 0.5 * (down - 1)
        views.append(resampled(own, Box(x, y, x, y).grown(half, half), FIGURE, FIGURE))
    misfits = 1 - (_figures() @ _unit(blurred(np.array(views, np.float32), 0.7)).T).max((0, 2))
    names = np.array(templates().figure_names)
    best = str(names[misfits.argmin()])
    sure = misfits.min() < 0.1 and misfits[names != best].min() > 1.6 * misfits.min() + 0.01
    return best if sure and best.isdigit() else None
