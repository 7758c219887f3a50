"""`feudbot puzzle`: the two daily puzzles."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feudbot.cli import options
from feudbot.play.puzzles import days
from feudbot.play.puzzles.levels import DEFAULT_LEVEL, LEVELS
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.words import Lexicon

_shared = options.together(
    click.option("--date", "day", metavar="YYYY-MM-DD", help="Another day than today."),
    options.language,
    options.word_file,
    click.option("--show", is_flag=True, help="Print the deal, and stop."),
    click.option("--solve", is_flag=True, help="Print the computer's answer, and stop."),
    options.as_json,
)


@click.group(short_help="Play today's puzzles.")
def puzzle() -> None:
    """Two puzzles a day. Progress is saved as you go.

    The language is the one last used, or else English.
    """


@puzzle.command("three-plays", short_help="Beat par in three plays on a small board.")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    default=DEFAULT_LEVEL,
    show_default=True,
    help="Each level has its own deal.",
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
    """Score more than par in three plays on a 7x7 board. Nothing can be undone."""
    when, lexicon = _day_and_words(day, language, word_file)
    from feudbot.cli.puzzle import three_plays as front
    from feudbot.play.puzzles.three_plays import deal

    dealt = deal(when, lexicon.language, level)
    if show or solve or as_json:
        front.report(dealt, lexicon, solve, as_json)
    else:
        front.play(dealt, lexicon)


@puzzle.command("free-grid", short_help="Make the most of 25 tiles on an open grid.")
@click.option("--name", metavar="NAME", help="Your screen name, for the day's top five.")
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
    """Arrange the day's 25 tiles into words, crossing or apart, for the highest score."""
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
