"""`feudbot watch`: advice for each new screenshot."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.cli import options, output, pictures, progress
from feudbot.errors import FeudbotError
from feudbot.render.batch import one_line
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.review.consult import Thinking, WordChoice
    from feudbot.review.report import Report
    from feudbot.rules.reading import Reading


@click.command(short_help="Advise on each new screenshot in a folder.")
@click.argument("folder", type=options.place)
@options.language
@options.word_choice
@options.thinking
@pictures.image
@options.as_json
def watch(
    folder: Path, language: str | None, image: Path | None, as_json: bool, **given: Any
) -> None:
    """Advise on each screenshot that arrives in FOLDER, until Ctrl-C.

    Point it at the folder that your phone's pictures are synced to. Other pictures are passed
    over.
    """
    from feudbot.review.consult import Thinking, WordChoice, check_choices, consult
    from feudbot.review.reading import Overrides, read_position
    from feudbot.review.watcher import Watcher

    def read(data: bytes) -> "Reading":
        reading = read_position(data, Overrides(language), prefer=settings.last_language())
        if not reading.language_guessed:
            settings.remember_language(reading.position.language)
        return reading

    words, thinking = WordChoice(given.pop("word_file"), given.pop("without")), Thinking(**given)
    watcher = Watcher(folder, read)
    check_choices(words, thinking)
    _warm_up(language or settings.last_language() or "da", words, thinking)
    output.warn(f"Watching {folder} for new screenshots. Ctrl-C stops.")
    for path, found in watcher.arrivals():
        try:
            if isinstance(found, FeudbotError):
                raise found
            progress.busy("Thinking")
            _show(path, consult(found, words, thinking), image, as_json)
        except FeudbotError as error:
            if as_json:
                output.say_json({"file": str(path), "error": str(error)})
            output.warn(f"{one_line(path.name)}: {error}")
        sys.stdout.flush()


def _warm_up(language: str, words: "WordChoice", thinking: "Thinking") -> None:
    """Load the reader, the engine and the words now, while nobody is waiting for a move."""
    import feudbot.vision.reader  # noqa: F401
    from feudbot.review.consult import consult
    from feudbot.review.reading import as_reading
    from feudbot.rules import RACK_SIZE, Position, Rules, TileSet

    progress.busy("Warming up")
    rules = Rules(TileSet.of(language))
    rack = tuple(tile for tile, _ in rules.tiles.bag().most_common(RACK_SIZE))
    opening = as_reading(Position(rules, rules.empty_board(), rack))
    consult(opening, replace(words, file=None), replace(thinking, seconds=None, effort=0.01))


def _show(path: Path, report: "Report", image: Path | None, as_json: bool) -> None:
    from rich.rule import Rule
    from rich.text import Text

    from feudbot.render.json.advice import report_json
    from feudbot.render.picture import advice_picture
    from feudbot.render.terminal.advice import ReportView

    if image:
        if image.exists() and not pictures.may_replace(image):
            raise FeudbotError(f"{image} is now a file that feudbot did not draw, so it stays.")
        pictures.save(image, advice_picture(report))
    if as_json:
        output.say_json({"file": str(path)} | report_json(report))
        output.warn_of_doubts(report.reading)
    else:
        title = Text(f"{one_line(path.name)}, {time.strftime('%H:%M:%S')}", "bold")
        output.show(Text(), Rule(title, align="left", style="dim"), ReportView(report))
