"""Finding the rack: the tile-coloured squares of one size outside the board."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from feudbot.rules import RACK_SIZE
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.locate import SIZE
from feudbot.vision.pixels import Array, Box, cut
from feudbot.vision.templates import CELL

_SQUARE = 20  # pixels to a board square while searching
_SMALLEST, _LARGEST = 0.86 * _SQUARE, 3.2 * _SQUARE  # the tiles-left badge is just too small
_PITCH = 1.07  # from one tile to the next, in tile heights


class Rack(NamedTuple):
    boxes: list[Box]
    faces: Array  # each tile in grey, framed like a square of the board
    colour: Array


def find_rack(picture: Image.Image, board: Box) -> Rack | None:
    """Under the board, or failing that, anywhere near it."""
    below = Box(board.left, board.bottom, board.right, board.bottom + 1.2 * board.height)
    around = board.grown(1.5 * board.width, 0.6 * board.height)
    for region in (below, around):
        if boxes := _tiles_in(picture, region.within(picture), board):
            faces = np.stack([_face(picture, box) for box in boxes])
            grey = np.stack([cv2.cvtColor(face, cv2.COLOR_RGB2GRAY) for face in faces])
            inner = faces[:, MARGIN + 5 : -MARGIN - 5, MARGIN + 5 : -MARGIN - 5].reshape(-1, 3)
            return Rack(boxes, grey.astype(np.float32), np.percentile(inner, 70, axis=0))
    return None


def _face(picture: Image.Image, tile: Box) -> Array:
    share = (0.035 + MARGIN / CELL) / 0.93  # a board tile fills 0.93 of its square
    side = CELL + 2 * MARGIN
    return cut(picture, tile.grown(share * tile.width, share * tile.height), side, side)


def _tiles_in(picture: Image.Image, region: Box, board: Box) -> list[Box]:
    scale = np.array([board.width, board.height] * 2) / (SIZE * _SQUARE)
    width, height = round(region.width / scale[0]), round(region.height / scale[1])
    if min(width, height) < _SMALLEST:
        return []
    scale = np.array([region.width / width, region.height / height] * 2)
    origin = np.array([region.left, region.top] * 2)
    pixels = cut(picture, region, width, height)
    left, top, right, bottom = np.maximum((board - origin) / scale, 0).round().astype(int)
    pixels[top:bottom, left:right] = 0
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    found = [
        box for mask in _masks(pixels, grey) for box in _squares(mask) if _is_tile(pixels, box)
    ]
    tiles = _likeliest(_merged(found), grey, beside=region.top < board.bottom)
    return [Box(*(box * scale + origin).tolist()) for box in tiles]


def _masks(pixels: Array, grey: Array) -> Iterator[Array]:
    """Tiles are lighter than a dark backdrop, and warmer than a light one."""
    top = int(grey.max())
    for level in (0.55 * top, 0.72 * top, 0.85 * top, 230, 235):
        yield grey > level
    warmth = pixels[..., 0].astype(np.int16) - pixels[..., 2]
    for level in (-2, 3):
        yield (grey > 0.7 * top) & (warmth > level)


def _squares(mask: Array) -> Iterator[Array]:
    """Left, top, right and bottom of each square patch. Blur may have joined a row of them."""
    stats = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)[2][1:]
    sized = (stats[:, 3] >= _SMALLEST) & (stats[:, 3] <= _LARGEST)
    for left, top, width, height, area in stats[sized].tolist():
        count = round(width / height / _PITCH + 0.05)
        side = width / (1 + (count - 1) * 1.06)
        if 1 <= count <= RACK_SIZE and 0.9 < side / height < 1.13 and area > 0.55 * width * height:
            for start in np.linspace(left, left + width - side, count):
                yield np.array([start, top, start + side, top + height, count])


def _inside(pixels: Array, box: Array) -> Array:
    rim = 0.12 * (box[2] - box[0])
    left, top, right, bottom = np.round(box[:4] + np.array([rim, rim, -rim, -rim])).astype(int)
    return pixels[top:bottom, left:right]


def _is_tile(pixels: Array, box: Array) -> bool:
    colour = np.percentile(_inside(pixels, box)[::2, ::2], 65, axis=(0, 1))
    return bool(colour.min() > 110 and np.ptp(colour) < 0.3 * colour.max())


def _merged(found: list[Array]) -> list[Array]:
    """One box for each tile, from the masks that show it apart from its neighbours if any do."""
    boxes, merged = np.array(sorted(found, key=lambda box: box[4])), []
    while len(boxes):
        same = abs(boxes[:, :4] - boxes[0, :4]).max(1) < 0.3 * (boxes[0, 2] - boxes[0, 0])
        merged.append(np.median(boxes[same & (boxes[:, 4] == boxes[0, 4]), :4], axis=0))
        boxes = boxes[~same]
    return merged


def _likeliest(boxes: list[Array], grey: Array, beside: bool) -> list[Array]:
    """The group with the most lettered area. Beside the board, a rack need not be one row."""
    lettered = [_lettered(_inside(grey, box)) for box in boxes]
    best: list[Array] = []
    most = 0.0
    for _, top, _, bottom in boxes:
        side = bottom - top
        group = [
            i
            for i, box in enumerate(boxes)
            if abs(box[3] - box[1] - side) < 0.1 * side + 1
            and (beside or abs(box[1] - top) < 0.2 * side)
        ]
        letters = sum(lettered[i] for i in group)
        weight = (letters + 0.1) * side**2
        possible = len(group) <= RACK_SIZE and len(group) - letters <= 2
        if possible and weight > most and (letters > 0 or not beside):
            best = sorted(
                (boxes[i] for i in group), key=lambda box: (round((box[1] - top) / side), box[0])
            )
            most = weight
    return best


def _lettered(face: Array) -> bool:
    dark, light = np.percentile(face, (3, 70))
    return bool(dark < 0.75 * light)
