"""Writing a PNG where there is no Pillow, as in a browser. It holds pixels and no metadata."""

import struct
import zlib

import numpy as np

from feudbot.vision.box import Array

_RGB, _FROM_THE_LEFT = 2, 1  # PNG's numbers for a colour type and a filter


def png_of(pixels: Array) -> bytes:
    height, width = pixels.shape[:2]
    rows = np.full((height, 1 + 3 * width), _FROM_THE_LEFT, np.uint8)
    rows[:, 1:] = pixels.reshape(height, -1)
    rows[:, 4:] -= pixels[:, :-1].reshape(height, -1)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, _RGB, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
