"""One row of a batch: a file's advice as JSON, or why there is none."""

from dataclasses import dataclass
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.render.json.advice import Json, report_json
from feudbot.review.consult import Thinking, WordChoice, consult
from feudbot.review.files import read_file
from feudbot.review.labels import label_of, mistakes
from feudbot.review.reading import Overrides, read_position

EFFORT = 0.05  # of what `best` spends


@dataclass(frozen=True)
class Batch:
    """What is to be done with each file."""

    words: WordChoice
    thinking: Thinking
    language: str | None = None
    prefer: str | None = None  # the language where nothing tells
    labels: bool = False
    pictures: bool = False

    def row(self, path: Path) -> tuple[Json, bytes | None]:
        """The row, and the picture if one is wanted."""
        row: Json = {"file": str(path), "mistakes": None}
        try:
            if label := label_of(path) if self.labels else None:
                row["mistakes"] = ["unread"]
            reading = read_position(read_file(path), Overrides(self.language), prefer=self.prefer)
            if label:
                row["mistakes"] = mistakes(reading.position, label)
            report = consult(reading, self.words, self.thinking)
        except FeudbotError as error:
            return row | {"error": str(error)}, None
        if not self.pictures:
            return row | report_json(report), None
        from feudbot.render.picture import advice_picture

        return row | report_json(report), advice_picture(report)
