"""The stored form of a word list, for bundled and imported lists alike.

It is gzipped UTF-8. The first line is JSON: {"format": 1, "source": ...}. Each further line is a
word, in sorted order: one letter (a = 0, b = 1, ...) for how many letters it shares with the word
before, the rest of the word, and the digit of its mark. That makes it a third the size.
"""

import gzip
import io
import json
from collections.abc import Iterable, Iterator

from feudbot.messages import Message
from feudbot.words.table import Entry

FORMAT = 1
PLAIN = Message("source_plain")  # stored as its English sentence
_ZERO = ord("a")
_MOST_SHARED = 25


def pack(entries: Iterable[Entry], source: str) -> bytes:
    text, last = io.StringIO(), ""
    text.write(json.dumps({"format": FORMAT, "source": source}) + "\n")
    for word, mark in entries:
        shared = min(len(last), len(word), _MOST_SHARED)
        while word[:shared] != last[:shared]:
            shared -= 1
        text.write(f"{chr(_ZERO + shared)}{word[shared:]}{mark:d}\n")
        last = word
    return gzip.compress(text.getvalue().encode(), compresslevel=6, mtime=0)


def source_of(packed: bytes) -> str:
    """What the list was made from."""
    with gzip.open(io.BytesIO(packed)) as file:
        header = json.loads(file.readline())
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError("not a word list of a known format")
    return PLAIN if header.get("source") == PLAIN else str(header.get("source"))


def unpack(packed: bytes) -> Iterator[Entry]:
    word = ""
    for line in gzip.decompress(packed).decode().splitlines()[1:]:
        word = word[: ord(line[0]) - _ZERO] + line[1:-1]
        yield word, int(line[-1])
