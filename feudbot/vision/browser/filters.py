"""Kernels that filter down and then across, a row at a time.

An inner loop runs from 0 over whole slices, since only then does the compiler use SIMD.
"""

from typing import Annotated, TypeAlias

import numpy as np

from feudbot.engine.kernel import inner, kernel
from feudbot.vision.box import Array
from feudbot.vision.browser.arrays import (
    ByteRows,
    Bytes,
    ByteStack,
    FloatRows,
    Floats,
    FloatStack,
    IntRows,
    Ints,
    Shorts,
)

Grids: TypeAlias = Annotated[Array, np.float64, 2]  # rows of: first x, first y, step across, down
_CUBIC = -0.75  # OpenCV's slope at the neighbouring pixel


@kernel
def reduce_bytes(
    source: ByteRows, channels: int, step: int, sums: Shorts, totals: Ints, out: ByteRows
) -> None:
    """`sums` holds a step of 257 at most, which no picture within the limits needs."""
    share = np.float32(1) / np.float32(step * step)
    nudge = np.float32(0.125 if step == 2 else 0)  # only there does OpenCV round a half upwards
    for y in range(len(out)):
        for i in range(len(sums)):
            sums[i] = 0
        for by in range(step):
            row = source[y * step + by]
            for i in range(len(sums)):
                sums[i] += row[i]
        for channel in range(channels):
            at = channel
            for x in range(len(totals) // channels):
                total, end = 0, at + step * channels
                while at < end:
                    total, at = total + sums[np.uint32(at)], at + channels
                totals[np.uint32(x * channels + channel)] = total
        line = out[y]
        for i in range(len(totals)):
            line[i] = np.int32(np.rint(np.float32(totals[i]) * share + nudge))


@inner
def _weigh(line: Array, row: Array, weight: np.float32, first: bool) -> None:
    if first:
        for i in range(len(line)):
            line[i] = weight * np.float32(row[i])
    else:
        for i in range(len(line)):
            line[i] += weight * np.float32(row[i])


@inner
def _taps(
    first: float, step: float, count: int, last: int, places: Array, weights: Array, i: int
) -> None:
    """In column `i`, the two or four pixels that a grid's point lies among, and their weights."""
    at = first + step * count
    if len(places) == 4:  # where OpenCV counts in single precision
        at = float(np.float32(first) + np.float32(step) * np.float32(count))
    whole = np.floor(at)
    part = at - whole
    for tap in range(len(places)):
        offset = tap + 1 - len(places) // 2
        far = abs(offset - part)
        if len(places) == 2:
            weights[tap, i] = 1 - far
        elif far <= 1:
            weights[tap, i] = ((_CUBIC + 2) * far - (_CUBIC + 3)) * far * far + 1
        else:
            weights[tap, i] = _CUBIC * (((far - 5) * far + 8) * far - 4)
        places[tap, i] = min(max(int(whole) + offset, 0), last)


@inner
def _resample(
    source: Array,
    channels: int,
    grids: Array,
    places: Array,
    weights: Array,
    lines: Array,
    out: Array,
) -> None:
    """`places` and `weights` have a column for each number of a row, and one more for the rows."""
    height, length = out.shape[1:]
    blend, line = lines[0, : source.shape[2]], lines[1, :length]
    for n in range(len(out)):
        pixels = source[n % len(source)]
        for x in range(length // channels):
            _taps(
                grids[n, 0],
                grids[n, 2],
                x,
                len(blend) // channels - 1,
                places,
                weights,
                x * channels,
            )
            for tap in range(len(places)):
                place = places[tap, x * channels] * channels
                for channel in range(channels):
                    places[tap, x * channels + channel] = place + channel
                    weights[tap, x * channels + channel] = weights[tap, x * channels]
        for y in range(height):
            _taps(grids[n, 1], grids[n, 3], y, len(pixels) - 1, places, weights, length)
            for tap in range(len(places)):
                _weigh(blend, pixels[places[tap, length]], weights[tap, length], tap == 0)
            for tap in range(0, len(places), 2):
                left, right = places[tap], places[tap + 1]
                of_left, of_right = weights[tap], weights[tap + 1]
                for i in range(length):
                    pair = of_left[i] * blend[np.uint32(left[i])]
                    pair += of_right[i] * blend[np.uint32(right[i])]
                    line[i] = line[i] + pair if tap else pair
            row = out[n, y]
            if out.itemsize == 1:
                for i in range(length):
                    row[i] = min(max(np.int32(np.rint(line[i])), np.int32(0)), np.int32(255))
            else:
                for i in range(length):
                    row[i] = line[i]


@kernel
def resample_bytes(
    source: ByteStack,
    channels: int,
    grids: Grids,
    places: IntRows,
    weights: FloatRows,
    lines: FloatRows,
    out: ByteStack,
) -> None:
    _resample(source, channels, grids, places, weights, lines, out)


@kernel
def resample_floats(
    source: FloatStack,
    channels: int,
    grids: Grids,
    places: IntRows,
    weights: FloatRows,
    lines: FloatRows,
    out: FloatStack,
) -> None:
    _resample(source, channels, grids, places, weights, lines, out)


@inner
def _mirrored(at: int, size: int) -> int:
    while not 0 <= at < size:
        at = 0 if size == 1 else -at if at < 0 else 2 * size - 2 - at
    return at


@inner
def _convolve(
    source: Array, channels: int, across: Array, down: Array, scale: float, lines: Array, out: Array
) -> None:
    """Beyond the edge lies the mirror image."""
    height, length = source.shape[1:]
    width, reach = length // channels, len(across) // 2
    padded, line = lines[0], lines[1, :length]
    blend = padded[reach * channels :][:length]
    for n in range(len(source)):
        for y in range(height):
            for tap in range(len(down)):
                _weigh(
                    blend,
                    source[n, _mirrored(y + tap - len(down) // 2, height)],
                    down[tap],
                    tap == 0,
                )
            for beyond in range(1, reach + 1):
                for x in (-beyond, width - 1 + beyond):
                    inside = _mirrored(x, width) * channels
                    for channel in range(channels):
                        padded[(reach + x) * channels + channel] = blend[inside + channel]
            for tap in range(len(across)):
                _weigh(line, padded[tap * channels :], across[tap], tap == 0)
            row, factor = out[n, y], np.float32(scale)
            if out.itemsize == 1:
                for i in range(length):
                    row[i] = np.int32(line[i] * factor + np.float32(0.5))
            else:
                for i in range(length):
                    row[i] = line[i] * factor


@kernel
def convolve_bytes(
    source: ByteStack,
    channels: int,
    across: Floats,
    down: Floats,
    scale: float,
    lines: FloatRows,
    out: ByteStack,
) -> None:
    _convolve(source, channels, across, down, scale, lines, out)


@kernel
def convolve_floats(
    source: FloatStack,
    channels: int,
    across: Floats,
    down: Floats,
    scale: float,
    lines: FloatRows,
    out: FloatStack,
) -> None:
    _convolve(source, channels, across, down, scale, lines, out)


@kernel
def blur_squares(
    source: FloatStack, bell: Floats, shares: Floats, work: FloatRows, out: FloatStack
) -> None:
    """Beyond the edge lies nothing. Each row of `work` is a square with zeros around it."""
    side, reach = source.shape[1], len(bell) // 2
    pitch = side + reach
    padded, down, across = work[0], work[1], work[2]
    for n in range(len(source)):
        for y in range(side):
            _weigh(padded[(y + reach) * pitch :][:side], source[n, y], np.float32(1), True)
        for tap in range(len(bell)):
            _weigh(down[reach:][: side * pitch], padded[tap * pitch :], bell[tap], tap == 0)
        for tap in range(len(bell)):
            _weigh(across[: side * pitch], down[tap:], bell[tap], tap == 0)
        for y in range(side):
            row, line, share = out[n, y], across[y * pitch :], shares[y]
            for x in range(side):
                row[x] = line[x] * shares[x] * share


@kernel
def greatest(source: ByteRows, side: int, flip: int, padded: Bytes, out: ByteRows) -> None:
    """In the square around each byte. With a `flip` of 255 it is the least. `padded` is zeros."""
    height, width = source.shape
    blend, mask = padded[side // 2 :], np.uint8(flip)
    for y in range(height):
        line = out[y]
        for i in range(width):
            blend[i] = line[i] = 0
        for near in range(max(y - side // 2, 0), min(y - side // 2 + side, height)):
            row = source[near]
            for i in range(width):
                blend[i] = max(blend[i], np.uint8(row[i] ^ mask))
        for near in range(side):
            row = padded[near:]
            for i in range(width):
                line[i] = max(line[i], row[i])
        for i in range(width):
            line[i] ^= mask
