"""One file of a batch: its advice, or why there is none."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from feudbot.batch.files import read_file
from feudbot.batch.labels import label_of, misreadings
from feudbot.errors import FeudbotError
from feudbot.review.consult import WordChoice, consult
from feudbot.review.reading import Overrides, read_position
from feudbot.review.report import Report
from feudbot.rules.reading import Reading
from feudbot.strategy.thinking import Thinking
from feudbot.words import list_files

QUICK_EFFORT = 0.05  # of what `best` spends


@dataclass(frozen=True)
class Batch:
    """A batch holds the options that apply to each of its files."""

    words: WordChoice
    thinking: Thinking
    language: str | None = None
    prefer: str | None = None  # the language where nothing tells
    labels: bool = False

    def read(self, path: Path) -> Reading:
        return read_position(read_file(path), Overrides(self.language), prefer=self.prefer)

    def read_or_none(self, path: Path) -> Reading | None:
        try:
            return self.read(path)
        except FeudbotError:  # its row will say why
            return None

    def advise_on(self, path: Path) -> tuple[Report | FeudbotError, list[str] | None]:
        """Return the advice or the refusal, and how the reading differs from any label."""
        misread = None
        try:
            if label := label_of(path) if self.labels else None:
                misread = ["unread"]
            reading = self.read(path)
            if label:
                misread = misreadings(reading.position, label)
            return consult(reading, self.words, self.thinking), misread
        except FeudbotError as error:
            return error, misread

    def stamps(self, files: Iterable[Path], also: str) -> dict[Path, str]:
        """Hash each file together with the options, words and label that decide its row."""
        # `prefer` follows the last game that was opened, and would outdate every row.
        shared = hashlib.sha256(f"{replace(self, prefer=None)!r} {also}".encode(errors="replace"))
        for path in [self.words.file] if self.words.file else list_files.files_in_use():
            shared.update(_file_hash(path))
        stamps = {}
        for file in files:
            label = _file_hash(file.with_suffix(".json")) if self.labels else b""
            stamps[file] = hashlib.sha256(shared.digest() + _file_hash(file) + label).hexdigest()
        return stamps


def _file_hash(path: Path) -> bytes:
    """Hash a file, or no bytes if it is unreadable or a pipe, which can be read only once."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return hashlib.sha256().digest()
