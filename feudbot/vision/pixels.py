"""Cutting, resampling and measuring colour."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


class Box(NamedTuple):
    """A rectangle in the picture. Pixel number n reaches from n to n + 1."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def within(self, picture: Image.Image) -> "Box":
        left, top = max(self.left, 0), max(self.top, 0)
        return Box(left, top, min(self.right, picture.width), min(self.bottom, picture.height))


def cut(picture: Image.Image, box: Box, width: int, height: int) -> Array:
    """The box resampled to a size. What lies outside the picture is black."""
    step = max(1, int(min(box.width / width, box.height / height)))
    left, top = math.floor(box.left), math.floor(box.top)
    right = left + step * math.ceil((box.right - left) / step)
    bottom = top + step * math.ceil((box.bottom - top) / step)
    part = picture.crop((left, top, right, bottom))
    pixels: Array = np.asarray(part.reduce(step) if step > 1 else part)
    across = box.width / width / step
    if across > 1.3:  # or thin strokes would fall between the samples
        pixels = cv2.GaussianBlur(pixels, (3, 3), 0.4 * across)
    x, y = (box.left - left) / step, (box.top - top) / step
    inside = Box(x, y, x + box.width / step, y + box.height / step)
    return resampled(pixels, inside, width, height, sharp=across < 0.8)


def resampled(pixels: Array, box: Box, width: int, height: int, sharp: bool = False) -> Array:
    """Part of an array, placed to a fraction of a pixel. It must not shrink to under a half."""
    across, down = box.width / width, box.height / height
    x, y = box.left + across / 2 - 0.5, box.top + down / 2 - 0.5
    flags = (cv2.INTER_CUBIC if sharp else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    to_source = np.array([[across, 0, x], [0, down, y]])
    return cv2.warpAffine(
        pixels, to_source, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def patches(mask: Array, least_fill: float = 0) -> list[Box]:
    """The box around each connected patch whose outline takes in this share of the box."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    found = []
    for outline in outlines:
        if len(outline) > 1:
            x, y, width, height = cv2.boundingRect(outline)
            area = -cv2.contourArea(outline, oriented=True)  # negative for a hole
            if area >= least_fill * (width - 1) * (height - 1):
                found.append(Box(x, y, x + width, y + height))
    return found


def cells(pixels: Array, side: int) -> Array:
    """An image split into squares, indexed by row and column first."""
    rows, columns = pixels.shape[0] // side, pixels.shape[1] // side
    return pixels.reshape(rows, side, columns, side, *pixels.shape[2:]).swapaxes(1, 2)


def luma(colours: Array) -> Array:
    return np.asarray(colours @ _LUMA)


def chroma(colours: Array) -> Array:
    return np.asarray(colours.max(-1) - colours.min(-1))


def blurred(shapes: Array, sigma: float) -> Array:
    """Square shapes, each under a Gaussian blur."""
    at = np.arange(shapes.shape[-1], dtype=np.float32)
    spread = np.exp(-0.5 * ((at[:, None] - at) / np.float32(max(sigma, 0.1))) ** 2)
    spread /= spread.sum(1, keepdims=True)
    return np.asarray(spread @ shapes @ spread.T)
