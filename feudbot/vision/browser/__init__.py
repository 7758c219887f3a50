"""The operations of `pixels` again, as kernels, for a browser. A computer never imports this.

Each gives what OpenCV gives, but for the last bit of a float and so a rare byte that is one off.
"""

import math
from functools import lru_cache

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.browser import colours, filters
from feudbot.vision.browser.outlines import find_patches
from feudbot.vision.browser.products import dot_rows, remove_basis

__all__ = [
    "averaged",
    "blurred",
    "dilated",
    "dots",
    "eroded",
    "greyed",
    "hue_and_chroma",
    "patches",
    "reduced",
    "resampled",
    "resampled_each",
    "residuals",
    "softened",
]

_BELL_SIGMAS = 5.5  # further out, a Gaussian is lost in a float's rounding
_USUAL_PATCHES = 2000
_BAND_BYTES = 2_000_000  # of a crop are copied at a time, since the heap never shrinks


def reduced(pixels: Array, step: int) -> Array:
    height, width = pixels.shape[0] // step, pixels.shape[1] // step
    if step == 1 or not height * width:
        return pixels[: height * step, : width * step]
    channels = math.prod(pixels.shape[2:])
    out = np.empty((height, width * channels), np.uint8)
    sums, totals = np.empty(pixels[0].size, np.uint16), np.empty(out.shape[1], np.int32)
    band = _BAND_BYTES // (step * len(sums)) + 1
    for top in range(0, height, band):
        [rows], _ = _stacked(pixels[top * step : (top + band) * step])
        filters.reduce_bytes(rows, channels, step, sums, totals, out[top : top + band])
    return out.reshape(height, width, *pixels.shape[2:])


def resampled(pixels: Array, box: Box, width: int, height: int, sharp: bool = False) -> Array:
    across, down = box.width / width, box.height / height
    grids = [[box.left + across / 2 - 0.5, box.top + down / 2 - 0.5, across, down]]
    out = _on_grids(*_stacked(pixels), np.array(grids), width, height, taps=4 if sharp else 2)
    return out.reshape(height, width, *pixels.shape[2:])


def resampled_each(shapes: Array, boxes: Array, side: int) -> Array:
    steps = (boxes[:, 2:] - boxes[:, :2]) / side
    grids = np.hstack([boxes[:, :2] + steps / 2 - 0.5, steps])
    return _on_grids(np.ascontiguousarray(shapes), 1, grids, side, side, taps=2)


def softened(pixels: Array, sigma: float) -> Array:
    side = 1 / (2 + math.exp(0.5 / sigma**2))
    if pixels.dtype == np.uint8:
        side = round(side * 256) / 256  # OpenCV's fixed point
    weights = np.array([side, 1 - 2 * side, side], np.float32)
    return _convolved(pixels, weights, weights, 1.0)


def blurred(shapes: Array, sigma: float) -> Array:
    side = shapes.shape[-1]
    bell, shares = _bell(max(sigma, 0.1), side)
    stack = np.ascontiguousarray(shapes, np.float32).reshape(-1, side, side)
    work, out = np.zeros((3, (side + len(bell)) ** 2), np.float32), np.empty_like(stack)
    filters.blur_squares(stack, bell, shares, work, out)
    return out.reshape(shapes.shape)


def averaged(pixels: Array, width: int, height: int) -> Array:
    across, down = np.ones(width, np.float32), np.ones(height, np.float32)
    return _convolved(pixels, across, down, 1 / (width * height))


def dilated(grey: Array, side: int) -> Array:
    return _extreme(grey, side, flip=0)


def eroded(grey: Array, side: int) -> Array:
    return _extreme(grey, side, flip=255)


def greyed(pixels: Array) -> Array:
    grey = np.empty(pixels.size // 3, np.uint8)
    colours.to_grey(pixels.ravel(), grey)
    return grey.reshape(pixels.shape[:2])


def hue_and_chroma(pixels: Array) -> tuple[Array, Array]:
    hue, chroma = np.empty((2, pixels.size // 3), np.uint8)
    colours.to_hue_and_chroma(pixels.ravel(), hue, chroma)
    return hue.reshape(pixels.shape[:2]), chroma.reshape(pixels.shape[:2])


def patches(mask: Array, least_fill: float = 0) -> list[Box]:
    height, width = mask.shape
    room, pitch = _USUAL_PATCHES, (width + 9) // 8 * 8
    while True:
        rimmed, boxes = np.zeros((height + 2, pitch), np.uint8), np.empty((room + 1, 4), np.int32)
        rimmed[1:-1, 1 : width + 1] = (mask if mask.dtype == bool else mask != 0).view(np.uint8)
        flat = rimmed.ravel()
        count = find_patches(flat, flat.view(np.int64), pitch, float(least_fill), boxes)
        if count <= room:
            return [*map(Box._make, boxes[:count][::-1].tolist())]
        room = count


def dots(rows: Array, others: Array) -> Array:
    out = np.empty((*rows.shape[:-1], others.shape[-2]), np.float32)
    stacks = np.ascontiguousarray(rows), np.ascontiguousarray(others), out
    dot_rows(*(stack if out.ndim == 3 else stack[None] for stack in stacks))
    return out


def residuals(rows: Array, columns: Array, basis: Array) -> Array:
    out = np.empty((len(rows), len(columns)), np.float32)
    remove_basis(
        np.ascontiguousarray(rows), columns.astype(np.int32), np.ascontiguousarray(basis.T), out
    )
    return out


def _stacked(pixels: Array) -> tuple[Array, int]:
    """A picture as a stack of one with flat rows, and its number of channels."""
    return np.ascontiguousarray(pixels).reshape(1, len(pixels), -1), math.prod(pixels.shape[2:])


def _on_grids(
    stack: Array, channels: int, grids: Array, width: int, height: int, taps: int
) -> Array:
    length = width * channels
    out = np.empty((len(grids), height, length), stack.dtype)
    places, weights = (
        np.empty((taps, length + 1), np.int32),
        np.empty((taps, length + 1), np.float32),
    )
    lines = np.empty((2, max(length, stack.shape[2])), np.float32)
    resample = filters.resample_bytes if stack.dtype == np.uint8 else filters.resample_floats
    resample(stack, channels, grids, places, weights, lines, out)
    return out


def _convolved(pixels: Array, across: Array, down: Array, scale: float) -> Array:
    stack, channels = _stacked(pixels)
    lines = np.empty((2, stack.shape[2] + len(across) * channels), np.float32)
    out = np.empty_like(stack)
    convolve = filters.convolve_bytes if stack.dtype == np.uint8 else filters.convolve_floats
    convolve(stack, channels, across, down, scale, lines, out)
    return out.reshape(pixels.shape)


@lru_cache(maxsize=32)
def _bell(sigma: float, side: int) -> tuple[Array, Array]:
    """A Gaussian's weights, and for each place what makes those within the side add up to 1."""
    reach = int(_BELL_SIGMAS * sigma)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    within = np.convolve(np.ones(side), bell)[reach : reach + side]
    return bell.astype(np.float32), (1 / within).astype(np.float32)


def _extreme(grey: Array, side: int, flip: int) -> Array:
    out, padded = np.empty(grey.shape, np.uint8), np.zeros(grey.shape[1] + side, np.uint8)
    filters.greatest(np.ascontiguousarray(grey), side, flip, padded, out)
    return out
