"""A sorted array of words, in memory or mapped from a file."""

import hashlib
import mmap
import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feudbot import paths
from feudbot.words.spelling import Spelling

WIDTH = 16
_KEY = np.dtype(f"S{WIDTH}")
# A file holds this header (fingerprint, words, checksum), then the keys, then the marks.
_HEADER = struct.Struct("<16sQQ")


class Mark(IntEnum):
    """A mark says how far a word is trusted. Stored lists hold the numbers, so they stay."""

    SURE = 0
    DOUBTFUL_SHORT = 1
    UNSEEN = 2
    ONE_SOURCE = 4  # lists of format 1 used 3 for the genitives in COR
    IN_PHRASE = 5


Entry = tuple[str, int]  # a playable word and its mark


@dataclass(frozen=True, eq=False)
class WordTable:
    """A table holds words as zero-padded tile codes, sorted and unique, each with a mark."""

    keys: NDArray[np.bytes_]
    marks: NDArray[np.uint8]
    fingerprint: str

    @staticmethod
    def of(entries: Iterable[Entry], spelling: Spelling) -> "WordTable":
        return WordTable.of_records(WordTable.records(entries, spelling), spelling)

    @staticmethod
    def records(entries: Iterable[Entry], spelling: Spelling) -> bytearray:
        """Pack entries for `of_records`. The results of several calls may be joined."""
        packed = bytearray()
        for word, mark in entries:
            packed += spelling.codes(word).ljust(WIDTH, b"\0")
            packed.append(mark)
        return packed

    @staticmethod
    def of_rows(
        letters: NDArray[np.uint8], marks: NDArray[np.uint8], spelling: Spelling
    ) -> "WordTable":
        """Make a table from what `packing.unpack` gives."""
        rows = spelling.code_rows(letters, WIDTH)
        keys = rows.view(_KEY).reshape(-1)
        if (keys[:-1] < keys[1:]).all():  # as most lists are stored, so a phone need not sort them
            return WordTable._of_sorted(keys, marks.copy(), spelling)
        return WordTable.of_records(np.column_stack([rows, marks]).reshape(-1).data, spelling)

    @staticmethod
    def of_records(packed: bytearray | memoryview, spelling: Spelling) -> "WordTable":
        """Make a table from packed entries. A word that comes twice gets its surest mark."""
        ordered = np.sort(np.frombuffer(packed, f"S{WIDTH + 1}"), kind="stable")
        records = ordered.view([("key", _KEY), ("mark", np.uint8)])
        first = np.ones(len(records), dtype=np.bool_)
        first[1:] = records["key"][1:] != records["key"][:-1]
        return WordTable._of_sorted(records["key"][first], records["mark"][first], spelling)

    @staticmethod
    def _of_sorted(
        keys: NDArray[np.bytes_], marks: NDArray[np.uint8], spelling: Spelling
    ) -> "WordTable":
        keys.flags.writeable = marks.flags.writeable = False
        digest = hashlib.sha256(" ".join(spelling.tiles.letters).encode())
        digest.update(keys.data)
        return WordTable(keys, marks, digest.hexdigest()[:16])

    @staticmethod
    def open(path: Path) -> "WordTable | None":
        """Map a table from a file, or return None if that is missing or damaged."""
        try:
            with path.open("rb") as file:
                mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError):
            return None
        return WordTable.from_bytes(memoryview(mapped))

    @staticmethod
    def from_bytes(data: memoryview) -> "WordTable | None":
        """Use what `to_bytes` gave, without a copy, or return None if it is damaged."""
        if len(data) < _HEADER.size:
            return None
        fingerprint, count, checksum = _HEADER.unpack_from(data)
        body = data[_HEADER.size :].toreadonly()
        if (
            len(body) != count * (WIDTH + 1)
            or zlib.crc32(body, zlib.crc32(fingerprint)) != checksum
        ):
            return None
        keys = np.frombuffer(body[: count * WIDTH], _KEY)
        return WordTable(keys, np.frombuffer(body[count * WIDTH :], np.uint8), fingerprint.decode())

    def with_entries(self, entries: Iterable[Entry], spelling: Spelling) -> "WordTable":
        rows = np.column_stack([self.keys.view(np.uint8).reshape(-1, WIDTH), self.marks])
        return WordTable.of_records(self.records(entries, spelling) + rows.tobytes(), spelling)

    def shared_with(self, other: "WordTable", most: int, spelling: Spelling) -> "WordTable":
        """Return the words that the other table has too, or the `most` shortest of them."""
        at = self.keys.searchsorted(other.keys).clip(0, max(len(self) - 1, 0))
        at = at[self.keys[at] == other.keys] if len(self) else at[:0]
        at = np.sort(at[np.char.str_len(self.keys[at]).argsort(kind="stable")[:most]])
        return WordTable._of_sorted(self.keys[at], self.marks[at], spelling)

    def save(self, path: Path) -> None:
        paths.write_atomically(path, self.to_bytes())

    def to_bytes(self) -> bytes:
        fingerprint, keys, marks = self.fingerprint.encode(), self.keys.data, self.marks.data
        checksum = zlib.crc32(marks, zlib.crc32(keys, zlib.crc32(fingerprint)))
        return b"".join([_HEADER.pack(fingerprint, len(self), checksum), keys, marks])

    def __len__(self) -> int:
        return len(self.keys)

    def mark(self, codes: bytes) -> int | None:
        """Return the word's mark, or None if it is absent."""
        at = self.keys.searchsorted(codes)
        return int(self.marks[at]) if at < len(self) and self.keys[at] == codes else None
