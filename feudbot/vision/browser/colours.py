"""Kernels that convert colours, in OpenCV's fixed point."""

import numpy as np

from feudbot.engine.kernel import kernel
from feudbot.vision.browser.arrays import Bytes

_HUE_BITS = 12
_PER_CHROMA = np.rint((256 << _HUE_BITS) / 6 / np.arange(256).clip(1)).astype(np.int32)


@kernel
def to_grey(pixels: Bytes, out: Bytes) -> None:
    for i in range(len(out)):
        red, green, blue = pixels[3 * i], pixels[3 * i + 1], pixels[3 * i + 2]
        out[i] = (9798 * red + 19235 * green + 3735 * blue + (1 << 14)) >> 15


@kernel
def to_hue_and_chroma(pixels: Bytes, hues: Bytes, chromas: Bytes) -> None:
    for i in range(len(hues)):
        red, green = np.int32(pixels[3 * i]), np.int32(pixels[3 * i + 1])
        blue = np.int32(pixels[3 * i + 2])
        most = max(red, green, blue)
        chroma = most - min(red, green, blue)
        if most == red:
            sixths = green - blue
        elif most == green:
            sixths = blue - red + 2 * chroma
        else:
            sixths = red - green + 4 * chroma
        hues[i] = (sixths * _PER_CHROMA[chroma] + (1 << _HUE_BITS - 1)) >> _HUE_BITS
        chromas[i] = chroma
