"""A word list's anagram index: built once, kept on disk, and patched with the user's words."""

import contextlib
import gc
import hashlib
import logging
import threading
import zlib
from collections.abc import Collection
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from feudbot import browser_cache, paths
from feudbot.engine import anagrams
from feudbot.engine.anagrams import CHECKSUM, HEADER, SPARE_SLOTS, empty_index, enter_words
from feudbot.engine.kernel import Numbers
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Position, TileSet
from feudbot.words import Lexicon

_WORTH_A_FILE = 20_000  # words
_MOST_FILES = 16
_AT_A_TIME = 8192  # words, since a browser switches to optimised code only between calls
_open: WeakKeyDictionary[Lexicon, Numbers] = WeakKeyDictionary()
_held: dict[str, Numbers] = {}
_lock = threading.Lock()


def index_for(position: Position, lexicon: Lexicon) -> Numbers:
    if position.tiles.letters != lexicon.tiles.letters:
        raise FeudbotError(
            Message(
                "word_list_of_other_language",
                position=position.tiles.name,
                words=lexicon.tiles.name,
            )
        )
    with _lock:
        if lexicon not in _open:
            _open[lexicon] = _with_own_words(lexicon)
        return _open[lexicon]


def _with_own_words(lexicon: Lexicon) -> Numbers:
    allowed = _rows(lexicon.allowed, lexicon.tiles)
    if len(lexicon.rows) < _WORTH_A_FILE or len(allowed) > SPARE_SLOTS:
        index = _build(np.concatenate([lexicon.rows, allowed]))
    else:
        index = _held_index(lexicon) if paths.IN_BROWSER else _cached(lexicon)
        _enter(index, allowed)
    _enter(index, _rows(lexicon.banned, lexicon.tiles), banned=True)
    return index


def _rows(words: Collection[str], tiles: TileSet) -> NDArray[np.uint8]:
    rows = np.zeros((len(words), 16), np.uint8)
    for row, word in zip(rows, sorted(words), strict=True):
        codes = [tiles.code(letter) for letter in tiles.split(word) or ()]
        row[: len(codes)] = codes
    return rows


def _enter(index: Numbers, rows: NDArray[np.uint8], banned: bool = False) -> None:
    for start in range(0, len(rows), _AT_A_TIME):
        enter_words(
            index, np.array(rows[start : start + _AT_A_TIME], order="C").view("<i8"), banned
        )


def _build(rows: NDArray[np.uint8]) -> Numbers:
    index = empty_index(rows)
    _enter(index, rows)
    return index


def _checksum(index: Numbers) -> int:
    # A plain sum runs at the speed of memory. The length and header catch a file of zeros.
    return int(index[CHECKSUM + 1 :].sum()) ^ len(index) ^ zlib.crc32(index[1:HEADER].tobytes())


def hold_index(lexicon: Lexicon) -> Numbers:
    """Hold one list's index at a time, and free it first, since a browser's heap never shrinks."""
    if _open:  # a cycle of garbage may be all that keeps an earlier one
        gc.collect()
    if lexicon.fingerprint not in _held:
        _held.clear()
        _held[lexicon.fingerprint] = _cached_in_browser(lexicon)
    return _held[lexicon.fingerprint]


def _held_index(lexicon: Lexicon) -> Numbers:
    index = hold_index(lexicon)
    return index.copy() if lexicon.allowed or lexicon.banned else index


def _cached_in_browser(lexicon: Lexicon) -> Numbers:
    name = f"index {lexicon.fingerprint}"
    if (stored := browser_cache.read(name)) is not None:
        return np.frombuffer(stored, np.int64)
    index = _build(lexicon.rows)
    browser_cache.write(name, index.data)
    return index


def _cached(lexicon: Lexicon) -> Numbers:
    layout = hashlib.sha256(Path(anagrams.__file__).read_bytes()).hexdigest()[:8]
    path = paths.cache() / "anagrams" / f"{lexicon.language}-{lexicon.fingerprint}-{layout}"
    with contextlib.suppress(OSError, ValueError):
        # Copy on write: the user's words change only the pages that they touch.
        index: Numbers = np.asarray(np.memmap(path, np.int64, mode="c"))
        if len(index) > HEADER and index[CHECKSUM] == _checksum(index):
            with contextlib.suppress(OSError):
                path.touch()
            return index
    logging.getLogger("feudbot.progress").info(
        Message("indexing_words", language=lexicon.tiles.name)
    )
    index = _build(lexicon.rows)
    index[CHECKSUM] = _checksum(index)
    with contextlib.suppress(OSError):
        paths.write_atomically(path, index.data)
        newest_first = sorted(path.parent.iterdir(), key=lambda file: -file.stat().st_mtime)
        for file in newest_first[_MOST_FILES:]:
            file.unlink()
    return index
