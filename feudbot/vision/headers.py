"""What a picture file's header tells before decoding: its size, and whether feudbot drew it."""

import re
import struct
from collections.abc import Iterator
from itertools import islice

Size = tuple[int, int]

_MOST_PARTS = 20_000  # segments, blocks or boxes; a real header has some hundreds at most
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xff]")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_BARE = {0x01, *range(0xD0, 0xD9)}  # markers without a length
_JPEG_SCAN, _JPEG_END = 0xDA, 0xD9
_JPEG_STRAY_BYTES = 1_000_000  # between segments, where decoders skip them
_TIFF_WIDTH, _TIFF_HEIGHT = 256, 257
_TIFF_INTEGERS = {1: "B", 3: "H", 4: "I", 8: "h", 9: "i"}
_TO_SIZES = ((b"meta", 4), (b"iprp", 0), (b"ipco", 0), (b"ispe", 4))  # each with its preamble

WATERMARK = "Software", "feudbot"  # the key and the text of a PNG chunk in feudbot's own pictures
EXAMPLE_MARK = "Comment", "feudbot example"
WATERMARK_BYTES = 128  # enough to hold it, as it comes straight after the PNG header


def is_own_picture(data: bytes) -> bool:
    """Return whether feudbot drew this picture, so that it is no screenshot."""
    return b"tEXt" + "\0".join(WATERMARK).encode() in data[:WATERMARK_BYTES]


def is_example(data: bytes) -> bool:
    """Return whether the picture says that it is a made-up example, and so from nobody's game."""
    return b"tEXt" + "\0".join(EXAMPLE_MARK).encode() in data[:WATERMARK_BYTES]


def declared_size(data: bytes) -> Size | None:
    """Return the width and height as stored, or None if the file is damaged or unknown."""
    try:
        width, height = _size(data)
    except (struct.error, LookupError, OverflowError, ValueError):
        return None
    return (width, height) if min(width, height) > 0 else None


def _size(data: bytes) -> Size:
    if data.startswith(b"\x89PNG\r\n\x1a\n") and data[12:16] == b"IHDR":
        return _pair(">II", data, 16)
    if data.startswith(b"\xff\xd8\xff"):
        return _jpeg(data)
    if data.startswith((b"GIF87a", b"GIF89a")):
        return _gif(data)
    if data.startswith(b"BM") and data[6:10] == bytes(4):
        width, height = _pair("<HH" if data[14] == 12 else "<ii", data, 18)
        return width, abs(height)  # negative if the top row comes first
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp(data)
    if data.startswith((b"II*\0", b"MM\0*")):
        return _tiff(data, "<" if data.startswith(b"II") else ">")
    if data[4:8] == b"ftyp":
        return _heif(data)
    raise ValueError("no known kind")


def _pair(layout: str, data: bytes, at: int) -> Size:
    one, other = struct.unpack_from(layout, data, at)
    return one, other


def _jpeg(data: bytes) -> Size:
    at, spare = 2, _JPEG_STRAY_BYTES
    for _ in range(_MOST_PARTS):
        found = _JPEG_MARKER.search(data, at, at + spare + 2)
        if not found or (marker := found[0][1]) in (_JPEG_SCAN, _JPEG_END):
            break
        at, spare = found.end(), spare - (found.start() - at)
        if marker in _JPEG_FRAMES:
            return _pair(">HH", data, at + 3)[::-1]
        if marker not in _JPEG_BARE:
            at += struct.unpack_from(">H", data, at)[0]
    raise ValueError("no frame")


def _gif(data: bytes) -> Size:
    """Decoders widen the screen for a first frame that reaches beyond it."""
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at, in_extension = 13 + (6 << (flags & 7) if flags & 0x80 else 0), False
    for _ in range(_MOST_PARTS):
        if in_extension:
            at, in_extension = at + 1 + data[at], data[at] > 0
        elif data[at] == ord(","):
            left, top, across, down = struct.unpack_from("<4H", data, at + 1)
            return max(width, left + across), max(height, top + down)
        elif data[at] == ord("!"):
            at, in_extension = at + 2, True
        else:
            at += 1
    raise ValueError("no frame")


def _webp(data: bytes) -> Size:
    if data[12:16] == b"VP8X":
        width, height = (
            int.from_bytes(part, "little") for part in struct.unpack_from("3s3s", data, 24)
        )
        return width + 1, height + 1
    if data[12:16] == b"VP8L" and data[20] == 0x2F:
        [bits] = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    if data[12:16] == b"VP8 " and data[23:26] == b"\x9d\x01\x2a":
        width, height = _pair("<HH", data, 26)
        return width & 0x3FFF, height & 0x3FFF
    raise ValueError("no frame")


def _tiff(data: bytes, order: str) -> Size:
    """Of the first page. If a side is given twice, the greater counts."""
    [start] = struct.unpack_from(f"{order}I", data, 4)
    [count] = struct.unpack_from(f"{order}H", data, start)
    sides = {_TIFF_WIDTH: 0, _TIFF_HEIGHT: 0}
    for at in range(start + 2, start + 2 + 12 * count, 12):
        tag, kind, values = struct.unpack_from(f"{order}HHI", data, at)
        if tag in sides:
            if values != 1:
                raise ValueError("not one number")
            sides[tag] = max(
                sides[tag], *struct.unpack_from(order + _TIFF_INTEGERS[kind], data, at + 8)
            )
    return sides[_TIFF_WIDTH], sides[_TIFF_HEIGHT]


def _heif(data: bytes) -> Size:
    """AVIF too. The largest of the sizes is the whole, and the others are tiles and thumbnails."""
    spans = [(0, len(data))]
    for wanted, preamble in _TO_SIZES:
        boxes = (box for span in spans for box in _boxes(data, *span))
        boxes_seen = islice(boxes, _MOST_PARTS)
        spans = [(start + preamble, end) for kind, start, end in boxes_seen if kind == wanted]
        if next(boxes, None):
            raise ValueError("too many boxes")
    sizes = [_pair(">II", data, start) for start, _ in spans]
    return max(sizes, key=lambda size: size[0] * size[1])


def _boxes(data: bytes, at: int, end: int) -> Iterator[tuple[bytes, int, int]]:
    """Each box's kind, and where its contents start and end."""
    while at + 8 <= end:
        (size, kind), start = struct.unpack_from(">I4s", data, at), at + 8
        if size == 1:
            [size], start = struct.unpack_from(">Q", data, start), start + 8
        at = min(at + size, end) if size else end
        if at < start:
            return
        yield kind, start, at
