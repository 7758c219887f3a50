"""Which 15 × 15 squares of a lattice are the board."""

from contextlib import suppress

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from feudbot.errors import FeudbotError, NoBoardError
from feudbot.messages import Message
from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import cells, chroma, cut, luma, tint
from feudbot.vision.lattice import Lattice, lattices, spot_sets

SIZE = 15
SMALLEST_SQUARE = 14  # pixels

_SIDE = 16
_MOST_TILT = 0.012  # radians: a corner is then an eighth of a square out of place
_MARKED = 4  # grey levels
_FEWEST_MARKED = 6
_OVERHANG = 0.15  # of a square: a tight crop may shave the board's rim


def find_board(picture: Array) -> Box:
    """Return the board's place, or refuse the picture and say why."""
    refusal: FeudbotError = NoBoardError(Message("no_board"))
    for spots in spot_sets(picture):
        for lattice in lattices(spots):
            try:
                board, squares = _board_on(picture, lattice)
            except FeudbotError as error:
                if isinstance(refusal, NoBoardError):
                    refusal = error
                continue
            if _another_board(picture, spots, board):
                raise FeudbotError(Message("two_boards"))
            if _inverted(squares):
                raise FeudbotError(Message("inverted"))
            return board
    raise refusal


def _another_board(picture: Array, spots: Array, board: Box) -> bool:
    """A thumbnail or a part of a board does not count: nobody means that one."""
    outside = ((spots[:, :2] < board[:2]) | (spots[:, :2] > board[2:])).any(1)
    for lattice in lattices(spots[outside]):
        with suppress(FeudbotError):
            _board_on(picture, lattice)
            return True
    return False


def _inverted(squares: Array) -> bool:
    """Bonuses come in several tints and bear light marks. Tiles are alike, and bear dark ones."""
    marks, tints = _marks(squares), tint(squares[:, :, (3, 12)][:, :, :, (3, 12)].mean((2, 3)))
    light, dark = (
        abs(tints[own] - tints[own].mean()).mean() if own.sum() >= _FEWEST_MARKED else 0
        for own in (marks > _MARKED, marks < -_MARKED)
    )
    return bool(dark > 1.5 * light + 10)


def _board_on(picture: Array, lattice: Lattice) -> tuple[Box, Array]:
    """The board's place, and a small picture of each of its squares."""
    corner, pitch, seen, tilt = lattice
    middle = np.median(seen, axis=0).astype(int)
    first = np.maximum(np.ceil(-corner / pitch - _OVERHANG), middle - SIZE).astype(int)
    size = np.array(picture.shape[1::-1])
    last = np.minimum(np.floor((size - corner) / pitch + _OVERHANG), middle + SIZE + 1)
    count = last.astype(int) - first
    if count.min() < 3:
        raise NoBoardError(Message("no_board"))
    region = Box(*(corner + first * pitch), *(corner + last * pitch))
    squares = cells(cut(picture, region, *(count * _SIDE).tolist()), _SIDE).astype(np.float32)
    lined = _lined(luma(squares))
    colours = np.median(squares[:, :, 3:-3:2, 3:-3:2], axis=(2, 3))
    if lined.sum() < 20 or not _captioned(squares, seen - first) or _motley(colours, lined):
        raise NoBoardError(Message("no_board"))
    if pitch.min() < SMALLEST_SQUARE:
        raise FeudbotError(Message("too_small"))
    if abs(tilt) > _MOST_TILT:
        raise FeudbotError(Message("tilted"))
    if count.min() < SIZE:
        raise FeudbotError(Message("cut_off"))
    row, column = _best_window(lined, colours)
    start = first + np.array([column, row])
    board = Box(*(corner + start * pitch).tolist(), *(corner + (start + SIZE) * pitch).tolist())
    return board, squares[row : row + SIZE, column : column + SIZE]


def _captioned(squares: Array, seen: Array) -> bool:
    """Coloured squares carry a caption or a letter, which a mosaic or a chart does not."""
    seen = seen[((seen >= 0) & (seen < squares.shape[1::-1])).all(1)]
    marked = abs(_marks(squares[seen[:, 1], seen[:, 0]])) > _MARKED
    return len(seen) > 0 and bool(marked.mean() > 0.5)


def _motley(colours: Array, lined: Array) -> bool:
    """On a board, many squares are empty and so alike."""
    some = colours.reshape(-1, 3)[np.argsort(-lined, axis=None, kind="stable")[: SIZE * SIZE]]
    return bool((abs(some - commonest(some)).max(1) < 12).mean() < 0.12)


def _marks(squares: Array) -> Array:
    """How much lighter each square is in its middle than towards its corners."""
    middle = squares[..., 5:11, 5:11, :].mean((-3, -2))
    return luma(middle - squares[..., 3:13:9, 3:13:9, :].mean((-3, -2)))


def _lined(grey: Array) -> Array:
    """From 0 to 1, how clearly a grid line runs along each square's sides."""
    across, down = grey[:, :, 3:-3].mean(2), grey[:, :, :, 3:-3].mean(3)
    steps = [
        abs(profile[..., inner] - profile[..., outer])
        for profile in (across, down)
        for outer, inner in ((0, 2), (-1, -3))
    ]
    return np.asarray(np.clip(np.sort(steps, axis=0)[1] / 3, 0, 1))


def _best_window(lined: Array, colours: Array) -> tuple[int, int]:
    row, column = _fullest(lined)
    inside = colours[row : row + SIZE, column : column + SIZE].reshape(-1, 3)
    empty = commonest(inside)
    # Heavy compression wipes out the lines between empty squares, but not their colour.
    plain = abs(colours - empty).max(2) < 6
    marked = (chroma(colours) > 36) | (luma(colours) > 150)
    likeness = np.maximum(lined * np.where(marked | plain, 1, 0.6), 0.6 * plain)
    row, column = _fullest(likeness)
    board = likeness[row : row + SIZE, column : column + SIZE]
    lines = lined[row : row + SIZE, column : column + SIZE]
    for rim in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        if board[rim].mean() < 0.55 or lines[rim].mean() < 0.4 * lines.mean():
            raise FeudbotError(Message("edge_missing"))
    return row, column


def _fullest(evidence: Array) -> tuple[int, int]:
    totals = sliding_window_view(evidence, (SIZE, SIZE)).sum((2, 3))
    row, column = np.unravel_index(totals.argmax(), totals.shape)
    return int(row), int(column)


def commonest(colours: Array) -> Array:
    """Return the colour that most of these share. On a board, it is that of an empty square."""
    alike = np.logical_and.reduce([abs(part[:, None] - part) < 7 for part in colours.T])
    return np.asarray(np.median(colours[alike[alike.sum(1).argmax()]], axis=0))
