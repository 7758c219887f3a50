"""The screenshots that arrive in a folder, each once it is whole."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Generic, TypeVar

import watchfiles

from feudbot.batch.files import pictures_in, read_file
from feudbot.errors import FeudbotError, NoBoardError
from feudbot.messages import Message
from feudbot.vision import MAX_IMAGE_BYTES, open_picture

_TICK = 100  # milliseconds
_STILL = 0.3  # seconds without a change, before a file is read
_PATIENCE = 20.0  # seconds without a change, before half a file is called damaged
_RESCAN = 3.0  # seconds, for folders that send no events, such as those on a network

Stamp = tuple[int, int]  # the time of the last change, and the size
Read = TypeVar("Read")
Arrival = tuple[Path, Read | FeudbotError]


class Watcher(Generic[Read]):
    """A watcher reports the screenshots that arrive in a folder after it was made."""

    def __init__(self, folder: Path, read: Callable[[bytes], Read]) -> None:
        self._folder, self._read = folder, read
        self._stamps = self._scan()
        self._waiting: dict[Path, float] = {}  # since the last change
        self._unfinished: set[Path] = set()
        self._latest: Arrival[Read] | None = None

    def arrivals(self) -> Iterator[Arrival[Read]]:
        """Yield each new screenshot, without end. Pictures with no board are passed over."""
        events = watchfiles.watch(
            self._folder,
            watch_filter=None,
            recursive=False,
            debounce=_TICK,
            rust_timeout=_TICK,
            yield_on_timeout=True,
        )
        scanned = -_RESCAN
        with closing(events):
            for changes in events:
                if changes or self._waiting or time.monotonic() - scanned >= _RESCAN:
                    yield from self.look(scanned := time.monotonic())

    def look(self, now: float) -> Iterator[Arrival[Read]]:
        """Yield the files that have stopped changing by this time, the oldest first."""
        before, self._stamps = self._stamps, self._scan()
        changed = {path for path, stamp in self._stamps.items() if stamp != before.get(path)}
        waiting = self._waiting | dict.fromkeys(changed, now)
        self._waiting = {path: since for path, since in waiting.items() if path in self._stamps}
        self._unfinished = (self._unfinished - changed) & self._waiting.keys()
        for path in sorted(self._waiting, key=lambda path: (self._stamps[path][0], path)):
            still = now - self._waiting[path]
            if still >= (_PATIENCE if path in self._unfinished else _STILL):
                yield from self._open(path, is_last_try=still >= _PATIENCE)

    def _open(self, path: Path, is_last_try: bool) -> Iterator[Arrival[Read]]:
        data, result = b"", None
        try:
            data = read_file(path)
            open_picture(data)
        except FeudbotError as error:
            if not is_last_try and len(data) <= MAX_IMAGE_BYTES:
                self._unfinished.add(path)
                return
            result = error
        del self._waiting[path]
        try:
            arrival = path, result or self._read(data)
        except NoBoardError:
            return
        except FeudbotError as error:
            arrival = path, error
        if arrival != self._latest:  # a sync tool may set the file's time after writing it
            self._latest = arrival
            yield arrival

    def _scan(self) -> dict[Path, Stamp]:
        if not self._folder.is_dir():
            raise FeudbotError(Message("watched_folder_missing", folder=str(self._folder)))
        stamps = {}
        for path in pictures_in(self._folder):
            with suppress(OSError):  # gone again
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
