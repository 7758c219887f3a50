"""`feudbot words`: the commands that choose a language's whole list."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

import feudbot
from feudbot.cli import options, output, progress
from feudbot.cli.word_languages import is_at_terminal
from feudbot.errors import FeudbotError
from feudbot.messages import Message, translate
from feudbot.rules import LANGUAGES, TileSet

if TYPE_CHECKING:
    from feudbot.words import ImportReport

YES = ("y", "yes", "j", "ja")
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
    asks = not as_json and is_at_terminal()
    report = feudbot.words.import_list(file, language, confirm=_confirm if asks else None)
    if report.imported:
        _show(report, as_json, is_warned=asks)
    else:
        output.say(Message("import_declined"))


@click.command()
@_code
@click.option("--url", metavar=Message("metavar_address"))
@options.as_json
def fetch(language: str, url: str | None, as_json: bool) -> None:
    _show(feudbot.words.fetch(language, url), as_json)


@click.command()
@_code
def reset(language: str) -> None:
    code = "bundled_again" if feudbot.words.reset_list(language) else "bundled_already"
    output.say(Message(code, language=TileSet.of(language).name))


@click.command()
@_code
def dismiss(language: str) -> None:
    feudbot.words.dismiss_hint(language)
    output.say(Message("official_list_dismissed", language=TileSet.of(language).name))


def will_offer(language: str) -> bool:
    return is_at_terminal() and feudbot.words.official_list_offer(language) is not None


def offer_official_list(language: str) -> None:
    """Ask, once, when a command has shown all that it was asked for. It cannot fail the command."""
    try:
        if not is_at_terminal() or not (offer := feudbot.words.official_list_offer(language)):
            return
        feudbot.words.dismiss_hint(
            language
        )  # first, so that no way of leaving brings the question back
    except FeudbotError:  # an answer that cannot be kept would be asked for every time
        return
    output.say()
    output.say(offer)
    if not _agrees(Message("offer_question")):
        output.say(Message("offer_declined", code=language))
        return
    try:
        _show(feudbot.words.fetch(language), as_json=False)
    except FeudbotError as error:
        output.warn(error.message)
        output.warn(Message("offer_declined", code=language))


def _agrees(question: str) -> bool:
    """Ctrl-C and the end of the input are a no."""
    progress.clear()
    try:
        print(translate(question), end="", flush=True)  # `input` may put it on standard error
        return input().strip().lower() in YES
    except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
        output.say()
        return False


def _confirm(report: "ImportReport") -> bool:
    for warning in report.warnings:
        output.say(warning)
    return _agrees(Message("import_anyway", language=TileSet.of(report.language).name))


def _show(report: "ImportReport", as_json: bool, is_warned: bool = False) -> None:
    from feudbot.service.words import import_json

    for warning in () if is_warned else report.warnings:
        output.warn(warning)
    if as_json:
        output.say_json(import_json(report))
        return
    name, kept, source = TileSet.of(report.language).name, report.kept, report.source
    unsure = Message("imported_unsure", count=report.unsure) if report.unsure else ""
    output.say(Message("imported_words", count=kept, language=name, unsure=unsure, source=source))
    if report.dropped:
        output.say(Message("imported_dropped", count=sum(report.dropped.values())))
    for reason, count in report.dropped.items():
        output.say(Message("imported_dropped_for", count=count, reason=reason))
    for note in report.notes:
        output.say(note)
    # These notes have said what became of the list that was in use.
    is_told = any(note.code in ("fetched_supplement", "earlier_list_kept") for note in report.notes)
    output.say(
        Message("imported_beside" if is_told else "imported_until_reset", code=report.language)
    )


@click.command()
@click.argument(
    "name",
    type=click.Choice(("us", "strict", "standard"), case_sensitive=False),
    metavar="us|strict|standard",
)
@options.language
def use(name: str, language: str | None) -> None:
    from feudbot.words.dictionaries import OTHER_DICTIONARIES, STANDARD, use_dictionary

    implied = [of for other, of in OTHER_DICTIONARIES.items() if name in (other, STANDARD)]
    for code in [language] if language else implied:
        use_dictionary(code, name)
        source = feudbot.Lexicon.load(code).source
        output.say(Message("dictionary_now", language=TileSet.of(code).name, source=source))


COMMANDS = (import_list, fetch, reset, dismiss, use)
