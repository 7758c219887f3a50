"""`feudbot words`: the commands that choose a language's whole list."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feudbot.cli import options, output
from feudbot.messages import Message
from feudbot.rules import LANGUAGES, TileSet

if TYPE_CHECKING:
    from feudbot.words import ImportReport

_code = click.argument(
    "language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    metavar=Message("metavar_language"),
)


@click.command("import")
@click.argument(
    "file", type=click.Path(path_type=Path, readable=False), metavar=Message("metavar_file")
)
@options.language
@options.as_json
def import_list(file: Path, language: str | None, as_json: bool) -> None:
    from feudbot import words as library

    _show(library.import_list(file, language), as_json)


@click.command()
@_code
@click.option("--url", metavar=Message("metavar_address"))
@options.as_json
def fetch(language: str, url: str | None, as_json: bool) -> None:
    from feudbot import words as library

    _show(library.fetch(language, url), as_json)


@click.command()
@_code
def reset(language: str) -> None:
    from feudbot import words as library

    code = "bundled_again" if library.reset_list(language) else "bundled_already"
    output.say(Message(code, language=TileSet.of(language).name))


@click.command()
@_code
def dismiss(language: str) -> None:
    from feudbot import words as library

    library.dismiss_hint(language)
    output.say(Message("official_list_dismissed", language=TileSet.of(language).name))


COMMANDS = (import_list, fetch, reset, dismiss)


def _show(report: "ImportReport", as_json: bool) -> None:
    if as_json:
        output.say_json(asdict(report))
        return
    name, kept, source = TileSet.of(report.language).name, report.kept, report.source
    unsure = Message("imported_unsure", count=report.unsure) if report.unsure else ""
    output.say(Message("imported_words", count=kept, language=name, unsure=unsure, source=source))
    if report.dropped:
        output.say(Message("imported_dropped", count=sum(report.dropped.values())))
    for reason, count in report.dropped.items():
        output.say(Message("imported_dropped_for", count=count, reason=reason))
    output.say(Message("imported_until_reset", code=report.language))
