"""`feudbot words`: look words up, and change the list."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feudbot.cli import inputs, options, output
from feudbot.errors import FeudbotError
from feudbot.render.text import counted
from feudbot.rules import LANGUAGES, TileSet, words_on
from feudbot.rules.position import rack_tile
from feudbot.service import settings

if TYPE_CHECKING:
    from feudbot.rules.reading import Reading
    from feudbot.words import ImportReport

_FIRST_LANGUAGE = "da"
_some_words = click.argument("texts", nargs=-1, required=True, metavar="WORD...")
_code = click.argument(
    "language", type=click.Choice(LANGUAGES, case_sensitive=False), metavar="LANGUAGE"
)


@click.group(short_help="Check, allow, ban and import words.")
def words() -> None:
    """Look words up, and change the word list.

    Without --language, these commands use the language of your last game, or else Danish.
    """


@words.command()
@_some_words
@options.language
@options.word_file
@options.as_json
def check(
    texts: tuple[str, ...], language: str | None, word_file: Path | None, as_json: bool
) -> None:
    """Say whether words are valid, and why."""
    from feudbot import words as library

    tiles = _tiles(language)
    if word_file is None:
        lexicon = library.Lexicon.load(tiles.language)
    else:
        lexicon = library.Lexicon.from_file(word_file, tiles.language)
    verdicts = [library.check(text, lexicon) for text in texts]
    if as_json:
        output.say_json({"language": tiles.language, "words": list(map(asdict, verdicts))})
        return
    for verdict in verdicts:
        state = "valid" if verdict.sure else "unsure" if verdict.valid else "not valid"
        output.say(f"{verdict.word} is {state} in {tiles.name}: {verdict.reason}.")
    if word_file is None and library.is_experimental(tiles.language):
        output.say(f"The bundled {tiles.name} list is experimental.")


@words.command()
@click.argument("word")
@options.language
@options.as_json
def define(word: str, language: str | None, as_json: bool) -> None:
    """Define an English word, or link to a dictionary."""
    from feudbot import words as library

    tiles = _tiles(language)
    definition = library.define(word, tiles.language)
    if definition.url is None:
        raise FeudbotError(f"{word!r:.40} is not a word: give one word, in letters alone.")
    if as_json:
        output.say_json({"language": tiles.language, "word": word.upper(), **asdict(definition)})
    elif definition.text:
        output.say(f"{word.upper()}: {definition.text}")
    else:
        output.say(f"Look up the {tiles.name} word {word.upper()} at {definition.url}")


@words.command()
@_some_words
@options.language
def allow(texts: tuple[str, ...], language: str | None) -> None:
    """Add words that the app accepts."""
    from feudbot import words as library

    tiles = _tiles(language)
    output.say(f"Allowed in {tiles.name}: {', '.join(library.allow(tiles.language, texts))}.")


@words.command()
@_some_words
@options.language
def ban(texts: tuple[str, ...], language: str | None) -> None:
    """Leave out words that the app rejects."""
    from feudbot import words as library

    tiles = _tiles(language)
    output.say(f"Banned in {tiles.name}: {', '.join(library.ban(tiles.language, texts))}.")


@words.command()
@_some_words
@options.language
def undo(texts: tuple[str, ...], language: str | None) -> None:
    """Undo `allow`, `ban` or `learn` for these words."""
    from feudbot import words as library

    tiles = _tiles(language)
    if undone := library.forget(tiles.language, texts):
        output.say(f"No longer allowed or banned by you in {tiles.name}: {', '.join(undone)}.")
    else:
        output.say(f"Nothing to undo in {tiles.name}: `feudbot words list` shows your words.")


@words.command("list")
@options.language
@options.as_json
def list_own(language: str | None, as_json: bool) -> None:
    """Show the list in use, and the words that you allowed and banned."""
    from feudbot import words as library

    tiles = _tiles(language)
    own, lexicon = library.own_words(tiles.language), library.Lexicon.load(tiles.language)
    allowed, banned = sorted(own.allowed), sorted(own.banned)
    if as_json:
        about = {"language": tiles.language, "source": lexicon.source, "size": len(lexicon)}
        output.say_json(about | {"allowed": allowed, "banned": banned, "folder": str(own.folder)})
        return
    caution = ", which is experimental" if library.is_experimental(tiles.language) else ""
    output.say(f"{tiles.name}: {counted(len(lexicon), 'word')}, from {lexicon.source}{caution}.")
    output.say(f"Allowed: {', '.join(allowed) or 'none'}")
    output.say(f"Banned: {', '.join(banned) or 'none'}")
    if allowed or banned:
        output.say(f"Your words are kept in {own.folder}")


@words.command()
@options.source
@options.language
@options.fixes
def learn(
    files: tuple[str, ...], paste: bool, language: str | None, fixes: tuple[str, ...]
) -> None:
    """Allow the words on a board, which the app has accepted."""
    from feudbot import words as library

    reading = inputs.load(files, paste, language=language, fixes=fixes).reading
    tiles = reading.position.tiles
    if reading.language_guessed:
        raise FeudbotError("The game's language is not certain: add --language.")
    for doubt in reading.doubts:
        if doubt.kind == "language":
            raise FeudbotError(f"Nothing was learned. {doubt.message}")
    lexicon, doubted = library.Lexicon.load(tiles.language), _doubted_words(reading)
    new = sorted({word for word, _ in words_on(reading.position) if not lexicon.is_sure(word)})
    if learned := library.allow(tiles.language, [word for word in new if word not in doubted]):
        output.say(f"Learned in {tiles.name}: {', '.join(learned)}.")
    if skipped := [word for word in new if word in doubted]:
        output.say(f"Not learned, because a letter may be misread: {', '.join(skipped)}.")
    if not new:
        output.say(f"The {tiles.name} list already has every word on this board.")


@words.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@options.language
@options.as_json
def import_list(file: Path, language: str | None, as_json: bool) -> None:
    """Use FILE in place of the bundled list.

    FILE is COR, DDO full forms, Norsk Ordbank, NSF or a plain list, and may be zipped or gzipped.
    All but the first two need --language.
    """
    from feudbot import words as library

    _show(library.import_list(file, language), as_json)


@words.command()
@_code
@click.option("--url", metavar="ADDRESS", help="Where COR is, should it have moved.")
@options.as_json
def fetch(language: str, url: str | None, as_json: bool) -> None:
    """Download and import COR, the official Danish list."""
    from feudbot import words as library

    _show(library.fetch(language, url), as_json)


@words.command()
@_code
def reset(language: str) -> None:
    """Go back to the bundled list. Your own words stay."""
    from feudbot import words as library

    when = "again" if library.reset_list(language) else "already"
    output.say(f"{TileSet.of(language).name} uses the bundled list {when}.")


@words.command()
@_code
def dismiss(language: str) -> None:
    """Stop the advice from mentioning the official list."""
    from feudbot import words as library

    library.dismiss_hint(language)
    output.say(f"{TileSet.of(language).name} advice will not mention the official list.")


def _tiles(language: str | None) -> TileSet:
    return TileSet.of(language or settings.last_language() or _FIRST_LANGUAGE)


def _doubted_words(reading: "Reading") -> set[str]:
    """A misread letter must not become a word."""
    squares = {doubt.square for doubt in reading.doubts}
    # Where there are too many of a tile, any one of them may be the misread one.
    surplus = {d.read for d in reading.doubts if d.kind == "impossible" and d.square is None}
    squares |= {(r, c) for r, c, tile in reading.position.placed if rack_tile(tile) in surplus}
    return {word for word, run in words_on(reading.position) if squares.intersection(run)}


def _show(report: "ImportReport", as_json: bool) -> None:
    if as_json:
        output.say_json(asdict(report))
        return
    name = TileSet.of(report.language).name
    unsure = f" ({report.unsure:,} unsure)" if report.unsure else ""
    output.say(f"Imported {counted(report.kept, f'{name} word')}{unsure} from {report.source}.")
    if report.dropped:
        output.say(f"Dropped {sum(report.dropped.values()):,}:")
    for reason, count in report.dropped.items():
        output.say(f"{count:>11,}  {reason}")
    output.say(f"This replaces the bundled list, until `feudbot words reset {report.language}`.")
