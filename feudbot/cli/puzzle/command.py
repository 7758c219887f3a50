"""`feudbot puzzle`: the two daily puzzles."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feudbot.cli import options
from feudbot.messages import Message
from feudbot.play.puzzles import days
from feudbot.play.puzzles.levels import DEFAULT_LEVEL, LEVELS
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.words import Lexicon

_shared = options.together(
    click.option("--date", "day", metavar=Message("metavar_date")),
    options.language,
    options.word_file,
    click.option("--show", is_flag=True),
    click.option("--solve", is_flag=True),
    options.as_json,
)


@click.group()
def puzzle() -> None:
    pass


@puzzle.command("three-plays")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=DEFAULT_LEVEL,
    show_default=True,
)
@_shared
def three_plays(
    level: str,
    day: str | None,
    language: str | None,
    word_file: Path | None,
    show: bool,
    solve: bool,
    as_json: bool,
) -> None:
    when, lexicon = _day_and_words(day, language, word_file)
    from feudbot.cli.puzzle import three_plays as front
    from feudbot.play.puzzles.three_plays import deal

    dealt = deal(when, lexicon.language, level)
    if show or solve or as_json:
        front.report(dealt, lexicon, solve, as_json)
    else:
        front.play(dealt, lexicon)


@puzzle.command("free-grid")
@click.option("--name", metavar=Message("metavar_name"))
@_shared
def free_grid(
    name: str | None,
    day: str | None,
    language: str | None,
    word_file: Path | None,
    show: bool,
    solve: bool,
    as_json: bool,
) -> None:
    when, lexicon = _day_and_words(day, language, word_file)
    from feudbot.cli.puzzle import free_grid as front
    from feudbot.play.puzzles.free_grid import deal

    dealt = deal(when, lexicon.language)
    if show or solve or as_json:
        front.report(dealt, lexicon, solve, as_json)
    else:
        front.play(dealt, lexicon, name)


def _day_and_words(
    day: str | None, language: str | None, word_file: Path | None
) -> tuple[date, "Lexicon"]:
    when = days.parse_day(day)
    from feudbot.words import Lexicon

    chosen = language or settings.last_language() or "en"
    lexicon = Lexicon.from_file(word_file, chosen) if word_file else Lexicon.load(chosen)
    if language:
        settings.remember_language(language)
    return when, lexicon
