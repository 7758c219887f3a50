"""Text from bytes, however an editor or a spreadsheet saved it."""

import codecs
import io
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from string import ascii_lowercase, ascii_uppercase, digits

from feudbot.rules.tiles import TileSet

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_ENCODINGS = ("cp1252", "mac-roman", "cp850")  # the likeliest first
_USUAL_ACCENTS = "áàâãçéèêëíîïñóôõœúùûüß"
_TYPOGRAPHY = "\xa0\xad‘’“”„«»–—…•"
_STUDIED = 2_000_000  # bytes of a piece; each match takes time and memory
_LINE_END = re.compile(rb"\r\n?|\n")
_AROUND_STRAY = re.compile("[\udc80-\udcff](?<=(..))(?=(.))", re.DOTALL)
# An old letter beside a no-break space or a quote can pass for another letter in UTF-8.
_FALSE_UTF8 = re.compile(
    rb"(?!\xc5[\x92\x93])[\xc4-\xdf](?=[\x85\x91-\x97\xa0\xbb])"  # Windows, but for Œ and œ
    rb"|[\xca\xd2\xd4](?=[\x80-\xbf])"  # Mac
)
_KINDS = str.maketrans(ascii_lowercase + ascii_uppercase + digits, "a" * 26 + "A" * 26 + "0" * 10)
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a]")


class LongLineError(ValueError):
    """A line is longer than the caller allows."""


def decode(data: bytes, tiles: TileSet | None = None) -> str | None:
    """None where it is not text. `tiles` tell the old encodings apart, by the letters they give."""
    pieces = decode_in_pieces(data, tiles, sys.maxsize)
    return None if pieces is None else "".join(pieces)


def decode_in_pieces(
    data: bytes, tiles: TileSet | None, size: int, longest: int = sys.maxsize
) -> Iterator[str] | None:
    """The same, a little over `size` bytes at a time. No line is cut in two.

    A piece of over `longest` bytes is a `LongLineError`, before any memory is spent on it.
    """
    wide = _wide_encoding(data)
    data = (_as_utf8(data, wide) if wide else data).rstrip(b"\0")
    if b"\0" in data:
        return None
    texts = _decoded(_pieces(data, size, longest), tiles)
    return (unicodedata.normalize("NFC", _INVISIBLE.sub("", _repaired(text))) for text in texts)


def _as_utf8(data: bytes, encoding: str) -> bytes:
    parts, recoded = (data[at : at + 2**20] for at in range(0, len(data), 2**20)), io.BytesIO()
    for text in codecs.iterdecode(parts, encoding, errors="replace"):
        recoded.write(text.encode())
    return recoded.getvalue()


def _pieces(data: bytes, size: int, longest: int) -> Iterator[bytes]:
    start = 0
    while start < len(data):
        found = start + size < len(data) and _LINE_END.search(data, start + size)
        end = found.end() if found else len(data)
        if end - start > longest:
            raise LongLineError
        yield data[start:end]
        start = end


def _decoded(pieces: Iterable[bytes], tiles: TileSet | None) -> Iterator[str]:
    strays: Counter[str] = Counter()  # each between its neighbours, in all the pieces so far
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
    # Parted by a character that is taken out later.
    parted = _FALSE_UTF8.sub(b"\\g<0>\x1a", data[:_STUDIED]) + data[_STUDIED:]
    text = parted.decode("utf-8", errors="surrogateescape")
    for (upto, after), count in Counter(_AROUND_STRAY.findall(f"\n{text[:_STUDIED]}\n")).items():
        strays[(upto + after).translate(_KINDS)] += count
    encoding = max(_OLD_ENCODINGS, key=lambda old: _plausibility(strays, old, tiles))
    for stray, letter in _letters(encoding).items():  # many times faster than `translate`
        text = text.replace(chr(stray), letter)
    return text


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


@cache
def _letters(encoding: str) -> dict[int, str]:
    return {0xDC00 + b: bytes([b]).decode(encoding, errors="replace") for b in range(128, 256)}


def _plausibility(strays: Counter[str], encoding: str, tiles: TileSet) -> float:
    letters = _letters(encoding)
    return sum(
        count * _likelihood(stray.translate(letters), tiles) for stray, count in strays.items()
    )


def _likelihood(signs: str, tiles: TileSet) -> float:
    """One encoding's spaces and quotes are another's letters, so where a sign stands counts."""
    before, sign, after = signs[0], signs[1], signs[2]
    if sign in _TYPOGRAPHY:
        return 1 if before.isalpha() and after.isalpha() else 1.5
    if (before.isdigit() and not after.isalpha()) or (before.islower() and sign.isupper()):
        return 0
    if before.isupper() and sign.islower() and after.isupper():
        return 0
    return 2 if sign.upper() in tiles else sign.lower() in _USUAL_ACCENTS


def _repaired(text: str) -> str:
    """Undo UTF-8 that was read as Windows text and saved again: "Ã¦" is "æ"."""
    if "Ã" in text:
        for encoding in ("cp1252", "latin-1"):
            with suppress(UnicodeError):
                return text.encode(encoding).decode("utf-8")
    return text
