"""Finding the rack: tile-coloured squares of one size, outside the board, that bear letters."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from feudbot.rules import RACK_SIZE
from feudbot.vision.box import Array, Box
from feudbot.vision.glyphs import MARGIN, resemblance
from feudbot.vision.imaging import balanced, closed, cut, opened
from feudbot.vision.locate import SIZE
from feudbot.vision.pixels import averaged, greyed, patches, resampled
from feudbot.vision.templates import CELL

_SQUARE = 24  # pixels to a board square while searching
_SMALLEST, _LARGEST = 0.86 * _SQUARE, 3.2 * _SQUARE  # the tiles-left badge is just too small
PITCH = 1.06  # from one tile to the next, in tile widths
_RIM = 0.035 / 0.93  # around a tile, to make it a square of the board
_BLANK_WORTH = 0.1
_CONVINCING = 2.5


class Rack(NamedTuple):
    boxes: list[Box]
    faces: Array  # each tile in grey, framed like a square of the board
    colour: Array


def find_rack(picture: Array, board: Box, gains: Array | None = None) -> Rack | None:
    """Look under the board, and then anywhere near it. `gains` undo the picture's tint."""
    below = Box(board.left, board.bottom, board.right, board.bottom + 1.2 * board.height)
    around = board.grown(1.5 * board.width, 0.6 * board.height)
    for region in (below, around):
        if boxes := _tiles_in(picture, region.within(picture), board, gains):
            faces = balanced(np.stack([_face(picture, box) for box in boxes]), gains)
            grey = np.stack([greyed(face) for face in faces])
            inner = faces[:, MARGIN + 5 : -MARGIN - 5, MARGIN + 5 : -MARGIN - 5].reshape(-1, 3)
            paper = inner[inner.sum(1).argsort()[len(inner) // 2 : len(inner) * 4 // 5]]
            return Rack(boxes, grey.astype(np.float32), paper.mean(0))
    return None


def _face(picture: Array, tile: Box) -> Array:
    share, side = _RIM + MARGIN / CELL / 0.93, CELL + 2 * MARGIN
    return cut(picture, tile.grown(share * tile.width, share * tile.height), side, side)


def _tiles_in(picture: Array, region: Box, board: Box, gains: Array | None) -> list[Box]:
    width = round(region.width / board.width * SIZE * _SQUARE)
    height = round(region.height / board.height * SIZE * _SQUARE)
    if min(width, height) < _SMALLEST:
        return []
    scale = np.array([region.width / width, region.height / height] * 2)
    origin = np.array([region.left, region.top] * 2)
    pixels = balanced(cut(picture, region, width, height), gains)
    left, top, right, bottom = np.maximum((board - origin) / scale, 0).round().astype(int)
    pixels[top:bottom, left:right] = 0
    grey = greyed(pixels)
    beside = region.top < board.bottom
    best, most = _likeliest(pixels, grey, beside)
    # Away from the usual place, a bare square is more likely anything else than a blank.
    if most <= (2 * _BLANK_WORTH if beside else 0):
        return []
    return [Box(*(box * scale + origin).tolist()) for box in best]


def _likeliest(pixels: Array, grey: Array, beside: bool) -> tuple[tuple[Box, ...], float]:
    worths: dict[tuple[Box, ...], float] = {(): 0}
    for mask in _masks(pixels, grey):
        for group in _groups(_squares(mask), beside):
            if group not in worths:
                worths[group] = _worth(group, pixels, grey)
            if len(group) == RACK_SIZE and worths[group] > _CONVINCING:
                return group, worths[group]
    return max(worths.items(), key=lambda item: item[1])


def _masks(pixels: Array, grey: Array) -> Iterator[Array]:
    """Tiles are far lighter than a dark backdrop, and a little lighter or warmer than a light."""
    smooth = averaged(grey, 3, 3)
    top = int(smooth.max())
    for share in (0.55, 0.75):
        yield grey > share * top
    unlettered = closed(smooth, 9)
    for share in (0.86, 0.89, 0.91, 0.93, 0.95, 0.97):
        yield unlettered > share * top
    warmth = averaged(pixels[..., 0].astype(np.float32) - pixels[..., 2], 3, 3).round()
    for level in (-2, 3):
        yield (unlettered > 0.7 * top) & (warmth > level)


def _squares(mask: Array) -> list[Box]:
    """The square patches. A row of tiles may have run together into one strip."""
    solid = opened(mask.view(np.uint8), 3)
    found = []
    for left, top, right, bottom in patches(solid, least_fill=0.6):
        width, height = right - left, bottom - top
        count = min(round((width / height - 1) / PITCH) + 1, RACK_SIZE)
        side = width / (1 + (count - 1) * PITCH) if count else 0
        if 0.9 < side / height < 1.13 and _SMALLEST <= height <= _LARGEST:
            starts = np.linspace(left, left + width - side, count).tolist()
            found += [Box(x, top, x + side, top + height) for x in starts]
    return found


def _groups(squares: list[Box], beside: bool) -> Iterator[tuple[Box, ...]]:
    """Squares of one size in one row. Beside the board they may stand in several."""
    for one in squares:
        group = [
            box
            for box in squares
            if abs(box.height - one.height) < 0.1 * one.height + 1
            and (beside or abs(box.top - one.top) < 0.2 * one.height)
        ]
        if len(group) <= RACK_SIZE:
            yield tuple(sorted(group, key=lambda b: (round((b.top - one.top) / one.height), b)))


def _worth(group: tuple[Box, ...], pixels: Array, grey: Array) -> float:
    """How much like a rack these squares look: up to 0.5 for each letter."""
    faces = []
    for box in group:
        faces.append(resampled(grey, box.grown(_RIM * box.width, _RIM * box.height), CELL, CELL))
        colour = pixels[int(box.top + 0.7 * box.height), int(box.left + 0.8 * box.width)]
        if colour.max() < 70 or np.ptp(colour) > 0.3 * colour.max():
            return 0
    inner = np.array(faces)[:, 6:-6, 6:-6]
    bare = inner.min((1, 2)) > 0.8 * inner.max((1, 2))
    if bare.sum() > 2:
        return 0
    return float(np.where(bare, _BLANK_WORTH, resemblance(np.array(faces)) - 0.5).sum())
