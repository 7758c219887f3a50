"""All that the reader asks of OpenCV and BLAS. Keep it short: `browser` has each one again."""

import numpy as np

from feudbot import paths
from feudbot.vision.box import Array, Box

if not paths.IN_BROWSER:
    import cv2


def reduced(pixels: Array, step: int) -> Array:
    """Average each block of `step` by `step` bytes. A part block at the edge is dropped."""
    height, width = pixels.shape[0] // step, pixels.shape[1] // step
    whole = pixels[: height * step, : width * step]
    if step == 1 or not whole.size:
        return whole
    return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)


def resampled(pixels: Array, box: Box, width: int, height: int, sharp: bool = False) -> Array:
    """Resample a box, placed to a fraction of a pixel. It must not shrink to under a half."""
    across, down = box.width / width, box.height / height
    x, y = box.left + across / 2 - 0.5, box.top + down / 2 - 0.5
    flags = (cv2.INTER_CUBIC if sharp else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    to_source = np.array([[across, 0, x], [0, down, y]])
    return cv2.warpAffine(
        pixels, to_source, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )


def resampled_each(shapes: Array, boxes: Array, side: int) -> Array:
    """Cut a square from each grey shape, or several from a single one. A box is a row."""
    parts = enumerate(boxes.tolist())
    return np.stack([resampled(shapes[i % len(shapes)], Box(*box), side, side) for i, box in parts])


def softened(pixels: Array, sigma: float) -> Array:
    """Apply a Gaussian blur that is three pixels wide."""
    return cv2.GaussianBlur(pixels, (3, 3), sigma)


def blurred(shapes: Array, sigma: float) -> Array:
    """Apply a Gaussian blur to each of the square shapes."""
    at = np.arange(shapes.shape[-1], dtype=np.float32)
    spread = np.exp(-0.5 * ((at[:, None] - at) / np.float32(max(sigma, 0.1))) ** 2)
    spread /= spread.sum(1, keepdims=True)
    return np.asarray(spread @ shapes @ spread.T)


def averaged(pixels: Array, width: int, height: int) -> Array:
    """Return the mean of the rectangle around each pixel."""
    return cv2.blur(pixels, (width, height))


def dilated(grey: Array, side: int) -> Array:
    """Return the greatest byte in the square around each pixel."""
    return cv2.dilate(grey, np.ones((side, side), np.uint8))


def eroded(grey: Array, side: int) -> Array:
    """Return the least byte in the square around each pixel."""
    return cv2.erode(grey, np.ones((side, side), np.uint8))


def greyed(pixels: Array) -> Array:
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def hue_and_chroma(pixels: Array) -> tuple[Array, Array]:
    """Return both as bytes. A whole turn of hue is 256, from red."""
    red, green, blue = cv2.split(pixels)
    chroma = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue)
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL)[..., 0], chroma


def patches(mask: Array, least_fill: float = 0) -> list[Box]:
    """Return the box around each connected patch whose outline takes in this share of it."""
    outlines = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    found = []
    for outline in outlines:
        if len(outline) > 1:
            x, y, width, height = cv2.boundingRect(outline)
            area = -cv2.contourArea(outline, oriented=True)  # negative for a hole
            if area >= least_fill * (width - 1) * (height - 1):
                found.append(Box(x, y, x + width, y + height))
    return found


def dots(rows: Array, others: Array) -> Array:
    """Return each row's dot product with each of the others, in float32 tables or stacks."""
    return np.asarray(rows @ others.swapaxes(-1, -2))


def residuals(rows: Array, columns: Array, basis: Array) -> Array:
    """Return these columns of each row, less what the orthonormal `basis` explains."""
    values = rows.take(columns, axis=1)
    values -= (values @ basis) @ basis.T
    return values


if paths.IN_BROWSER:
    from feudbot.vision.browser import *  # noqa: F403
