"""The lines of a word list."""

import re
from collections.abc import Iterator

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.text import text_of, without_invisible

MOST_LINES = 6_000_000
LONGEST_LINE = 48 * 2**20  # characters; a whole list may stand on one line
_BATCH_CHARACTERS = 2**16
_LINE_END = re.compile(r"\r\n?|\n")


def batches_of(data: bytes, name: str) -> Iterator[list[str]]:
    """Yield the lines some thousands at a time, since all at once take too much memory."""
    text = text_of(data)
    if text is None or "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise FeudbotError(Message("word_file_not_text", file=name))
    count = 0
    for piece in _pieces(text, name):
        count += max(map(piece.count, "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"))
        if count > MOST_LINES:
            raise FeudbotError(Message("too_many_lines", file=name, most=MOST_LINES))
        yield without_invisible(piece).splitlines()


def _pieces(text: str, name: str) -> Iterator[str]:
    """No line is cut in two."""
    start = 0
    while start < len(text):
        found = _LINE_END.search(text, start + _BATCH_CHARACTERS)
        end = found.end() if found else len(text)
        if end - start > LONGEST_LINE:
            megabytes = LONGEST_LINE // 2**20
            raise FeudbotError(Message("word_line_too_long", file=name, megabytes=megabytes))
        yield text[start:end]
        start = end
