"""One file of a batch: its advice, or why there is none."""

from dataclasses import dataclass
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.review.consult import Thinking, WordChoice, consult
from feudbot.review.files import read_file
from feudbot.review.labels import label_of, mistakes
from feudbot.review.reading import Overrides, read_position
from feudbot.review.report import Report
from feudbot.rules.reading import Reading

QUICK_EFFORT = 0.05  # of what `best` spends


@dataclass(frozen=True)
class Batch:
    """What is to be done with each file."""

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
        """The advice or the refusal, and how the reading differs from its label, if it has one."""
        misread = None
        try:
            if label := label_of(path) if self.labels else None:
                misread = ["unread"]
            reading = self.read(path)
            if label:
                misread = mistakes(reading.position, label)
            return consult(reading, self.words, self.thinking), misread
        except FeudbotError as error:
            return error, misread
