"""The lines of a word list."""

from collections.abc import Iterator

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.rules.decoding import LongLineError, decode_in_pieces

MOST_LINES = 6_000_000
LONGEST_LINE = 48 * 2**20  # bytes; a whole list may stand on one line
_BATCH_BYTES = 2**16


def lines_of(data: bytes, tiles: TileSet, name: str) -> list[str]:
    return [line for batch in batches_of(data, tiles, name) for line in batch]


def batches_of(data: bytes, tiles: TileSet, name: str) -> Iterator[list[str]]:
    """A few thousand at a time: all the lines at once take several times the file's size."""
    try:
        yield from _batches(data, tiles, name)
    except LongLineError:
        megabytes = LONGEST_LINE // 2**20
        raise FeudbotError(Message("word_line_too_long", file=name, megabytes=megabytes)) from None


def _batches(data: bytes, tiles: TileSet, name: str) -> Iterator[list[str]]:
    if (pieces := decode_in_pieces(data, tiles, _BATCH_BYTES, LONGEST_LINE)) is None:
        raise FeudbotError(Message("word_file_not_text", file=name))
    count = 0
    for text in pieces:
        if not count and text.startswith(("%PDF", "{\\rtf")):
            raise FeudbotError(Message("word_file_not_text", file=name))
        count += max(map(text.count, "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"))
        if count > MOST_LINES:
            raise FeudbotError(Message("too_many_lines", file=name, most=MOST_LINES))
        yield text.splitlines()
