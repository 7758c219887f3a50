"""Finding the print in a part of the picture, and measuring how bright and how bold it is."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from feudbot.rules.reading import Portrait
from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import cut, opened
from feudbot.vision.pixels import averaged, dilated, greyed, patches

WIDTH = 900  # the board's width in the pixels that text is measured in
LOWEST, TALLEST = 0.016 * WIDTH, 0.06 * WIDTH  # a digit: 0.021 to 0.034 of the width were seen

_WIDEST_STROKE = 13  # pixels; a bold one has 6
_FAINTEST_INK = 45  # grey levels over the backdrop; a greyed caption has about 70
_EDGE = 0.55  # of the brightest ink near by, where a stroke ends
_ROWS = 31  # that decide whether a backdrop is light, or a button's white outline would
_LEAST_MARK = 8  # pixels in its box, to leave out specks
_MOST_MARKS = 1500  # more is a photograph, and slow to search


class Print:
    """Print has grey pixels, their ink (thin strokes that stand out) and the ink's marks."""

    def __init__(self, grey: Array, region: Box, zoom: float) -> None:
        self.grey, self.region = grey, region
        self.zoom = zoom  # of these pixels to one of the picture's

    @classmethod
    def of(cls, picture: Array, region: Box, board: Box) -> "Print":
        region, zoom = region.within(picture), WIDTH / board.width
        width, height = round(region.width * zoom), round(region.height * WIDTH / board.height)
        if min(width, height) < LOWEST:
            return cls(np.zeros((1, 1), np.uint8), region, zoom)
        top = int(region.top)
        grey = greyed(picture[top : int(region.bottom) + 1])
        moved = region._replace(top=region.top - top, bottom=region.bottom - top)
        return cls(cut(grey, moved, width, height), region, zoom)

    @cached_property
    def ink(self) -> Array:
        # Row by row, since a white system bar or desktop may adjoin a dark app.
        share = (self.grey[:, ::8] > 127).mean(1, keepdims=True, dtype=np.float32)
        light = averaged(share, 1, _ROWS) > 0.5
        grey = self.grey ^ (255 * light).astype(np.uint8)
        return np.asarray(grey - opened(grey, _WIDEST_STROKE))

    @cached_property
    def strokes(self) -> Array:
        near = dilated(self.ink, _WIDEST_STROKE + 2)
        return np.asarray((self.ink > _FAINTEST_INK) & (self.ink > np.float32(_EDGE) * near))

    @cached_property
    def marks(self) -> list[Box]:
        """These are the boxes of the connected strokes, from left to right."""
        marks = [mark for mark in patches(self.strokes) if mark.width * mark.height > _LEAST_MARK]
        return sorted(marks) if len(marks) < _MOST_MARKS else []

    def marks_in(self, box: Box) -> list[Box]:
        """Return the marks whose middle lies in the box."""
        return [
            mark
            for mark in self.marks
            if box.top < (mark.top + mark.bottom) / 2 < box.bottom
            and box.left < middle(mark) < box.right
        ]

    def brightness(self, box: Box) -> int:
        return int(part(self.ink, box).max(initial=0))

    def weight(self, box: Box) -> float | None:
        """Return the ink for each pixel of outline. Blur spreads a stroke, but keeps this."""
        box = box.grown(2, 2)
        strokes = part(self.strokes, box).astype(np.int8)
        if strokes.sum() < LOWEST:
            return None
        across, down = np.diff(strokes, axis=1), np.diff(strokes, axis=0)
        outline = np.hypot(across[1:] + across[:-1], down[:, 1:] + down[:, :-1]).sum() / 2
        ink = part(self.ink, box) * dilated(strokes.view(np.uint8), 5)
        return float(ink.sum() / max(outline, 1))

    def in_picture(self, box: Box) -> Box:
        down = self.region.height / len(self.grey)
        left, top = self.region.left + box.left / self.zoom, self.region.top + box.top * down
        return Box(left, top, left + box.width / self.zoom, top + box.height * down)


def part(pixels: Array, box: Box) -> Array:
    left, top, right, bottom = (max(round(edge), 0) for edge in box)
    return pixels[top:bottom, left:right]


def middle(box: Box) -> float:
    return (box.left + box.right) / 2


def around(marks: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*marks, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Screen(NamedTuple):
    """This is what was read around the board. Each field is None unless it was clear."""

    scores: tuple[int, int] | None = None  # mine first
    tiles_left: int | None = None
    my_turn: bool | None = None
    portrait: Portrait | None = None
