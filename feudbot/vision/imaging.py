"""Cutting, blurring and measuring colour, on top of `pixels`."""

import math

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.pixels import dilated, eroded, reduced, resampled, softened

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_PALETTE = 256  # colours, at most, in a GIF or a reduced PNG


def cut(picture: Array, box: Box, width: int, height: int) -> Array:
    """Return the box, resampled to a size. What lies outside the picture is black."""
    step = max(1, int(min(box.width / width, box.height / height)))
    left, top = math.floor(box.left), math.floor(box.top)
    right = left + step * math.ceil((box.right - left) / step)
    bottom = top + step * math.ceil((box.bottom - top) / step)
    pixels = reduced(_cropped(picture, left, top, right, bottom), step)
    across = box.width / width / step
    if across > 1.3:  # or thin strokes would fall between the samples
        pixels = softened(pixels, 0.4 * across)
    x, y = (box.left - left) / step, (box.top - top) / step
    inside = Box(x, y, x + box.width / step, y + box.height / step)
    return resampled(pixels, inside, width, height, sharp=across < 0.8)


def _cropped(picture: Array, left: int, top: int, right: int, bottom: int) -> Array:
    part = picture[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if part.shape[:2] == (bottom - top, right - left):
        return part
    padded = np.zeros((bottom - top, right - left, *picture.shape[2:]), picture.dtype)
    padded[max(-top, 0) :, max(-left, 0) :][: part.shape[0], : part.shape[1]] = part
    return padded


def cells(pixels: Array, side: int) -> Array:
    """Split an image into squares, indexed by row and column first."""
    rows, columns = pixels.shape[0] // side, pixels.shape[1] // side
    return pixels.reshape(rows, side, columns, side, *pixels.shape[2:]).swapaxes(1, 2)


def opened(grey: Array, side: int) -> Array:
    """Remove what is light and narrower than `side`."""
    return dilated(eroded(grey, side), side)


def closed(grey: Array, side: int) -> Array:
    """Remove what is dark and narrower than `side`."""
    return eroded(dilated(grey, side), side)


def luma(colours: Array) -> Array:
    return np.asarray(colours @ _LUMA)


def chroma(colours: Array) -> Array:
    return np.asarray(colours.max(-1) - colours.min(-1))


def tint(colours: Array) -> Array:
    """Return colours without their lightness, as complex numbers whose angle is the hue."""
    red, green, blue = np.moveaxis(np.asarray(colours, np.float32), -1, 0)
    return np.asarray(red - (green + blue) / 2 + 0.866j * (green - blue))


def balanced(pixels: Array, gains: Array | None) -> Array:
    """Multiply red, green and blue by their gains, if there are any."""
    return pixels if gains is None else np.minimum(pixels * gains + 0.5, 255).astype(np.uint8)


def palette_size(picture: Array) -> int:
    """Return how many colours a picture with a palette has, and 0 for any other."""
    for step in (23, 7, 3):  # most pictures show too many at the first glance
        packed = picture[::step, ::step].astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
        if (count := len(np.unique(packed))) > _PALETTE:
            return 0
    return count
