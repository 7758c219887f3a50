"""`feudbot words find` and the lists of short words."""

import os
import shutil
from typing import TYPE_CHECKING

import click

import feudbot
from feudbot.cli import options, output, word_languages
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.render.move_table import UNSURE, marked
from feudbot.rules import TileSet, spell

if TYPE_CHECKING:
    from feudbot.words import Finding, FoundWord

_SHOWN = 20  # words, for each language


@click.command()
@click.argument("patterns", nargs=-1, metavar=Message("metavar_pattern"))
@options.rack
@click.option("-n", "--limit", type=click.IntRange(min=1), metavar="N")
@click.option("--all", "show_all", is_flag=True)
@options.language
@options.as_json
def find(
    patterns: tuple[str, ...],
    rack: str | None,
    limit: int | None,
    show_all: bool,
    language: str | None,
    as_json: bool,
) -> None:
    pattern = _one_pattern(patterns)
    most = None if show_all else limit or (None if as_json else _SHOWN)
    findings = word_languages.answers(
        word_languages.meant(language, only_one=as_json),
        lambda lexicon: feudbot.words.find(lexicon, pattern, rack or "", most),
    )
    for number, (tiles, finding) in enumerate(findings.items()):
        if as_json:
            _say_json(tiles, finding.words, finding.total)
        else:
            if number:
                output.say()
            output.say(_table(finding, tiles, rack or ""))
    if not as_json:
        _say_key([word for finding in findings.values() for word in finding.words])


@click.command()
@options.language
@options.as_json
def twos(language: str | None, as_json: bool) -> None:
    _list_short(2, language, as_json)


@click.command()
@options.language
@options.as_json
def threes(language: str | None, as_json: bool) -> None:
    _list_short(3, language, as_json)


COMMANDS = (find, twos, threes)


def _list_short(length: int, language: str | None, as_json: bool) -> None:
    lists = word_languages.answers(
        word_languages.meant(language, only_one=as_json),
        lambda lexicon: feudbot.words.short_words(lexicon, length),
    )
    for number, (tiles, groups) in enumerate(lists.items()):
        words = [word for group in groups for word in group]
        if as_json:
            _say_json(tiles, words, len(words))
            return
        heading = say("short_words", language=tiles.name, count=len(words), length=length)
        if number:
            output.say()
        output.say("\n".join([heading, *_columns(groups)]))
    _say_key([word for groups in lists.values() for group in groups for word in group])


def _one_pattern(given: tuple[str, ...]) -> str:
    """Refuse several patterns, which a shell makes of a `*` that has no quotes."""
    if len(given) > 1:
        raise FeudbotError(Message("find_several_patterns", count=len(given)))
    pattern = given[0] if given else ""
    if pattern.strip(".") and os.path.lexists(pattern):
        output.warn(Message("find_pattern_is_file", file=pattern))
    return pattern


def _say_json(tiles: TileSet, words: list["FoundWord"], total: int) -> None:
    lists = {
        "words": [found.word for found in words],
        "scores": [found.score for found in words],
        "laid": [found.laid for found in words],
        "unsure": [found.word for found in words if not found.sure],
    }
    output.say_json({"language": tiles.language, "total": total, **lists})


def _table(finding: "Finding", tiles: TileSet, typed: str) -> str:
    pattern, rack = spell(finding.query.pattern), spell(finding.query.rack)
    kind = "pattern" if not rack else "rack" if pattern == "*" else "both"
    asked = Message(f"found_by_{kind}", pattern=pattern, rack=rack)
    code = "found_words" if finding.total else "found_none"
    lines = [say(code, language=tiles.name, count=finding.total, asked=asked)]
    if pair := next(
        (tile for tile in finding.query.rack if tile in tiles.pairs and "[" not in typed), None
    ):
        lines.append(say("found_with_pair", pair=pair, parted=",".join(pair)))
    lines += [f"{found.score:>5}  {marked(found.laid, not found.sure)}" for found in finding.words]
    if more := finding.total - len(finding.words):
        lines.append(say("found_more", count=more))
    return "\n".join(lines)


def _columns(groups: list[list["FoundWord"]]) -> list[str]:
    """Each first letter begins a line."""
    cell = 1 + max((len(found.word) + 1 for group in groups for found in group), default=0)
    across = max(1, min(shutil.get_terminal_size().columns, 120) // cell)
    cells = [[marked(found.word, not found.sure).ljust(cell) for found in g] for g in groups]
    return [
        "".join(row[at : at + across]).rstrip()
        for row in cells
        for at in range(0, len(row), across)
    ]


def _say_key(words: list["FoundWord"]) -> None:
    if not all(found.laid.isupper() for found in words):
        output.say(Message("key_blank"))
    if not all(found.sure for found in words):
        output.say(Message("key_unsure", mark=UNSURE))
