"""Tables kept on disk, so that a list is prepared only once. A browser also holds a few."""

import hashlib
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from feudbot import browser_cache, paths
from feudbot.messages import Message
from feudbot.rules import TileSet, text
from feudbot.words.table import WordTable

MOST_FILES = 32  # room for every language's words and everyday words, and some lists of one's own
_SECONDS_TO_ABANDON = 3600
_MOST_HELD = 4  # in a browser's memory, at up to 10 MB each
_held: dict[tuple[bytes, str], WordTable] = {}  # the one used longest ago first

progress = logging.getLogger("feudbot.progress")


def cached(source: bytes, tiles: TileSet, what: str, build: Callable[[], WordTable]) -> WordTable:
    """Return the table that `build` makes of `source`. `what` names it in a progress message."""
    if paths.IN_BROWSER:
        table = _held.get((source, tiles.language)) or _cached_in_browser(source, tiles, build)
        keep(source, tiles, table)
        return table
    path = _path(source, tiles)
    if (stored := WordTable.open(path)) is not None:
        with suppress(OSError):
            os.utime(path)  # the files used longest ago are the ones to go
        return stored
    progress.info(Message(f"preparing_{what}", language=tiles.name))
    table = build()
    keep(source, tiles, table)
    return table


def keep(source: bytes, tiles: TileSet, table: WordTable) -> None:
    if paths.IN_BROWSER:
        _held.pop((source, tiles.language), None)
        _held[source, tiles.language] = table
        if len(_held) > _MOST_HELD:
            del _held[next(iter(_held))]
        return
    path = _path(source, tiles)
    with suppress(OSError):  # without a cache, all still works
        table.save(path)
        _tidy(path.parent)


def _cached_in_browser(source: bytes, tiles: TileSet, build: Callable[[], WordTable]) -> WordTable:
    name = f"table {tiles.language} {hashlib.sha256(source).hexdigest()}"
    if (stored := browser_cache.read(name)) and (table := WordTable.from_bytes(stored)):
        return table
    table = build()
    browser_cache.write(name, table.to_bytes())
    return table


def _path(source: bytes, tiles: TileSet) -> Path:
    """The name covers all that the table depends on, so a stale one is never found."""
    digest = hashlib.sha256(_code() + " ".join(tiles.letters).encode())
    digest.update(source)
    return paths.cache() / "words" / f"{tiles.language}-{digest.hexdigest()[:20]}.table"


@cache
def _code() -> bytes:
    """Another release may read the same file differently."""
    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(text.__file__)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()


def _tidy(folder: Path) -> None:
    tables = sorted(folder.glob("*.table"), key=lambda path: path.stat().st_mtime, reverse=True)
    long_ago = time.time() - _SECONDS_TO_ABANDON
    drafts = [path for path in folder.glob(".*.part") if path.stat().st_mtime < long_ago]
    for path in tables[MOST_FILES:] + drafts:
        with suppress(OSError):  # Windows keeps a file that is in use
            path.unlink()
