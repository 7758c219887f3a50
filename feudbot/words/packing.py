"""The stored form of a word list, for bundled and imported lists alike.

It is gzipped UTF-8. The first line is JSON: {"format": 2, "source": ...}. Each further line is a
word, in sorted order: one letter (a = 0, b = 1, ...) for how many letters it shares with the word
before, the rest of the word, and the digit of its mark. That makes it a third the size.

Format 1 has the same layout. `list_files.py` adds what its Danish official lists lack.
"""

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot.messages import Message
from feudbot.steps import Steps, finish
from feudbot.words.table import Entry

FORMAT = 2
PLAIN = Message("source_plain")  # stored as its English sentence
ZERO = ord("a")
MOST_SHARED = 25
_LONGEST = 30  # letters, as a tile may have two
GZIP = 31  # zlib's `wbits` for that header


def pack(entries: Iterable[Entry], source: str) -> bytes:
    return finish(pack_steps([entries], source))


def pack_steps(batches: Iterable[Iterable[Entry]], source: str) -> Steps[bytes]:
    packer, last = zlib.compressobj(6, wbits=GZIP), ""
    packed = [packer.compress(f"{json.dumps({'format': FORMAT, 'source': source})}\n".encode())]
    for entries in batches:
        text = io.StringIO()
        for word, mark in entries:
            shared = min(shared_start(word, last), MOST_SHARED)
            text.write(f"{chr(ZERO + shared)}{word[shared:]}{mark:d}\n")
            last = word
        packed.append(packer.compress(text.getvalue().encode()))
        yield None
    return b"".join([*packed, packer.flush()])


def shared_start(word: str, other: str) -> int:
    """Count the letters that the two have in common at the start."""
    shared = min(len(word), len(other))
    while word[:shared] != other[:shared]:
        shared -= 1
    return shared


def source_of(packed: bytes) -> str:
    """Return the name of what the list was made from."""
    source = _header(packed).get("source")
    return PLAIN if source == PLAIN else str(source)


def is_packed(text: bytes) -> bool:
    """Return whether a gunzipped file is a list in this form."""
    return re.match(rb'{"format": \d+, "source": ', text) is not None


def format_of(packed: bytes) -> int:
    return int(_header(packed)["format"])


def _header(packed: bytes) -> dict[str, Any]:
    with gzip.open(io.BytesIO(packed)) as file:
        header = json.loads(file.readline())
    if not isinstance(header, dict) or header.get("format") not in (1, FORMAT):
        raise ValueError("not a word list of a known format")
    return header


def unpack(packed: bytes) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the words as rows of Latin-1, padded with one zero or more, and their marks.

    It goes a column at a time, since a phone does this whenever it opens a list.
    """
    text = gzip.decompress(packed).partition(b"\n")[2].decode().encode("latin-1")
    data = np.frombuffer(text, np.uint8)
    ends = np.flatnonzero(data == ord("\n"))
    starts = np.concatenate([[0], ends + 1])[:-1]
    shared = data[starts] - np.uint8(ZERO)
    lengths = shared + ends - starts - 2
    if shared[:1].any() or lengths.max(initial=0) > _LONGEST or (lengths < shared).any():
        raise ValueError("not a word list")
    columns, first = (
        np.zeros((lengths.max(initial=0) + 1, len(ends)), np.uint8),
        starts + 1 - shared,
    )
    for at, column in enumerate(columns[:-1]):
        own = np.flatnonzero(shared <= at)  # the other words repeat the letter above
        letters = data.take(first[own] + at, mode="clip") * (lengths[own] > at)
        column[:] = letters.repeat(np.diff(own, append=len(ends)))
    return np.ascontiguousarray(columns.T), data[ends - 1] - np.uint8(ord("0"))
