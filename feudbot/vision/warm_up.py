"""A made-up picture to read in advance, so that the first real one is not the slow one."""

import numpy as np

from feudbot.rules import EMPTY, RACK_SIZE, STANDARD_BONUSES, TileSet
from feudbot.rules.reading import Reading
from feudbot.vision.box import Array
from feudbot.vision.imaging import cells
from feudbot.vision.locate import SIZE
from feudbot.vision.reader import read_picture
from feudbot.vision.templates import CELL, FIGURE, templates

_COLOURS = {
    EMPTY: (44, 47, 54),
    "d": (110, 160, 90),
    "t": (60, 110, 170),
    "D": (200, 130, 30),
    "T": (150, 60, 60),
}
_PAPER = np.array([240, 236, 230])
_ABOVE, _BELOW = 3, 3  # rows of squares around the board


def warm_up() -> Reading:
    """Load the templates and the kernels, and let a browser optimise them. No word list opens."""
    return read_picture(_picture(), TileSet.of("en"), None)


def _picture() -> Array:
    picture = np.zeros(((_ABOVE + SIZE + _BELOW) * CELL, SIZE * CELL, 3), np.uint8)
    squares, shapes = cells(picture, CELL)[_ABOVE:, :, 1:-1, 1:-1], templates()
    for row, column in np.ndindex(SIZE, SIZE):
        squares[row, column] = _COLOURS[bonus := STANDARD_BONUSES[row][column]]
        if bonus != EMPTY:
            squares[row, column, 14:24, 10:28] = _PAPER
    ink = np.maximum(shapes.letters[shapes.letter_names.index("E")], shapes.points[0, 0])
    squares[(SIZE // 2, SIZE + 1), 4 : 4 + RACK_SIZE] = (1 - ink[1:-1, 1:-1, None]) * _PAPER
    score = shapes.figures[shapes.figure_names.index("7"), ..., None] * _PAPER
    for left in (4 * CELL, 11 * CELL - FIGURE):
        picture[CELL : CELL + FIGURE, left : left + FIGURE] = score
    return picture
