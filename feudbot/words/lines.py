"""The lines of a word list."""

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.rules.decoding import decode

MOST_LINES = 6_000_000


def lines_of(data: bytes, tiles: TileSet, name: str) -> list[str]:
    if (text := decode(data, tiles)) is None or text.startswith(("%PDF", "{\\rtf")):
        raise FeudbotError(Message("word_file_not_text", file=name))
    if max(map(text.count, "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029")) > MOST_LINES:
        raise FeudbotError(Message("too_many_lines", file=name, most=MOST_LINES))
    return text.splitlines()
