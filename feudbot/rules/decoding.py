"""Text from bytes, however an editor or a spreadsheet saved it."""

import codecs
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from feudbot.rules.tiles import TileSet

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = ("cp1252", "mac-roman", "cp850")  # the likeliest first
_USUAL_ACCENTS = "áàâãçéèêëíîïñóôõœúùûüß"
_LINE_END = re.compile(rb"\r\n?|\n")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a]")


def decode(data: bytes, tiles: TileSet | None = None) -> str | None:
    """None where it is not text. `tiles` tell the old encodings apart, by the letters they give."""
    pieces = decode_in_pieces(data, tiles, sys.maxsize)
    return None if pieces is None else "".join(pieces)


def decode_in_pieces(data: bytes, tiles: TileSet | None, size: int) -> Iterator[str] | None:
    """The same, a little over `size` bytes at a time. No line is cut in two."""
    wide = _wide_encoding(data)
    data = (data.decode(wide, errors="replace").encode() if wide else data).rstrip(b"\0")
    if b"\0" in data:
        return None
    texts = _decoded(_pieces(data, size), tiles)
    return (unicodedata.normalize("NFC", _INVISIBLE.sub("", _repaired(text))) for text in texts)


def _pieces(data: bytes, size: int) -> Iterator[bytes]:
    start = 0
    while start + size < len(data) and (found := _LINE_END.search(data, start + size)):
        yield data[start : found.end()]
        start = found.end()
    yield data[start:]


def _decoded(pieces: Iterable[bytes], tiles: TileSet | None) -> Iterator[str]:
    strays: Counter[str] = Counter()  # in all the pieces so far
    for piece in pieces:
        try:
            text = piece.decode("utf-8")
        except UnicodeDecodeError:
            if tiles is None:  # all of it: on a typed board, Windows's "Å…" would pass for UTF-8
                text = piece.decode(_OLD_ENCODINGS[0], errors="replace")
            else:
                text = _with_old_letters(piece, tiles, strays)
        yield text


def _with_old_letters(data: bytes, tiles: TileSet, strays: Counter[str]) -> str:
    """Byte by byte, because a file that two editors have added to can hold two encodings."""
    text = data.decode("utf-8", errors="surrogateescape")
    strays.update(_STRAY_BYTE.findall(text[:2_000_000]))
    encoding = max(_OLD_ENCODINGS, key=lambda old: _plausibility(strays, old, tiles))
    return text.translate({0xDC00 + byte: _letter(byte, encoding) for byte in range(128, 256)})


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if data[:2].count(0) == 1:
        return "utf-16-le" if data[0] else "utf-16-be"
    even, odd = data[:200:2], data[1:200:2]
    if odd.count(0) > len(odd) * 0.9 and 0 not in even:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) * 0.9 and 0 not in odd else None


def _letter(byte: int, encoding: str) -> str:
    return bytes([byte]).decode(encoding, errors="replace")


def _plausibility(strays: Counter[str], encoding: str, tiles: TileSet) -> int:
    score = 0
    for stray, count in strays.items():
        letter = _letter(ord(stray) - 0xDC00, encoding)
        score += count * (2 if letter.upper() in tiles else letter.lower() in _USUAL_ACCENTS)
    return score


def _repaired(text: str) -> str:
    """Undo UTF-8 that was read as Windows text and saved again: "Ã¦" is "æ"."""
    if "Ã" in text:
        for encoding in ("cp1252", "latin-1"):
            with suppress(UnicodeError):
                return text.encode(encoding).decode("utf-8")
    return text
