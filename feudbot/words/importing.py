"""Reading a word list file, and making it the list in use."""

import gzip
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.steps import Steps, finish, paced, unshown
from feudbot.words import archives, list_files, official, packing
from feudbot.words.cache import progress
from feudbot.words.form_packing import FormCollector
from feudbot.words.lines import batches_of
from feudbot.words.official import Layout, ListRow
from feudbot.words.plain import plain_rows
from feudbot.words.spelling import NOT_LETTERS, Spelling, spelling_of
from feudbot.words.table import Entry, Mark, WordTable

REPEATED = Message("fault_repeated")
_BATCH = 2_000  # rows between two chances to pause

FEWEST_WORDS = 20_000  # under a tenth of any bundled list
# `inflected` is 0.6 to 0.9 for the bundled lists, and under 0.4 for Danish and English headwords.
_FEWEST_INFLECTED = 0.43
_LOWER = {"nl": 0.3, "fi": 0.25}  # whose stems change, so that whole lists give 0.5 and 0.4
_LONGEST_ENDING = 3
_SAMPLE = 1_000


@dataclass(frozen=True)
class ImportReport:
    """This says what became of a file's entries. `kept` and all of `dropped` add up to them."""

    language: str
    source: str  # a layout's name, such as "COR", or "a plain list"
    kept: int
    unsure: int  # of those kept
    dropped: dict[str, int]  # by reason, the commonest first
    warnings: tuple[Message, ...] = ()  # why it may be worse than the list that it replaces
    notes: tuple[Message, ...] = ()  # such as a fetched list's terms, and where the earlier is kept
    imported: bool = True  # False where `confirm` said no


class ReadList(NamedTuple):
    table: WordTable
    report: ImportReport
    forms: FormCollector  # empty unless the layout gives grammar


Confirm = Callable[[ImportReport], bool]


def import_list(
    path: str | os.PathLike[str], language: str | None = None, *, confirm: Confirm | None = None
) -> ImportReport:
    """Use this file in place of the language's list. The Danish layouts need no `language`.

    If the report has warnings, `confirm` is asked first.
    """
    data = archives.read_file(Path(path))
    progress.info(Message("importing_word_list"))
    return finish(import_steps(data, language, os.fspath(path), confirm=confirm))


def reset_list(language: str) -> bool:
    """Go back to the bundled list. Return False if it was in use already."""
    if not list_files.is_imported(language):
        return False
    with list_files.changing(language):
        list_files.imported_path(language).unlink(missing_ok=True)
        list_files.imported_forms_path(language).unlink(missing_ok=True)
    return True


def import_steps(
    data: bytes, language: str | None, name: str, *, confirm: Confirm | None = None
) -> Steps[ImportReport]:
    """Import a file's bytes in steps. The old list stays in use until the last one."""
    table, report, forms = yield from paced(_reading(data, language, name))
    del data
    if report.warnings and confirm and not confirm(report):
        return replace(report, imported=False)
    return (yield from paced(_adopting(table, report, forms)))


def adopt(table: WordTable, report: ImportReport, forms: FormCollector) -> ImportReport:
    return finish(_adopting(table, report, forms))


def read_list(data: bytes, language: str | None, name: str) -> ReadList:
    return finish(_reading(data, language, name))


def _adopting(table: WordTable, report: ImportReport, forms: FormCollector) -> Steps[ImportReport]:
    word = spelling_of(report.language).word
    parts = (slice(at, at + _BATCH) for at in range(0, len(table), _BATCH))
    batches = (
        zip(map(word, table.keys[part].tolist()), table.marks[part].tolist(), strict=True)
        for part in parts
    )
    packed = yield from unshown(packing.pack_steps(batches, report.source))
    packed_forms = (yield from unshown(forms.pack_steps())) if forms else None
    source = list_files.source_in_use(report.language) or Message("source_damaged")
    if aside := list_files.save_imported(report.language, packed, table, packed_forms):
        kept = Message("earlier_list_kept", source=source, file=str(aside), code=report.language)
        return replace(report, notes=(*report.notes, kept))
    return report


def _reading(data: bytes, language: str | None, name: str) -> Steps[ReadList]:
    # Only the Danish formats come without a language.
    tiles = TileSet.of(language or "da")
    text = archives.unpacked(data, name)
    if packing.is_packed(text):
        _check_language(None, language, name)
        return _stored(text, tiles, name)
    layout, rows = _rows(text, tiles, name)
    del text
    _check_language(layout, language and tiles.language, name)
    tally: Counter[str | None] = Counter()
    forms = FormCollector()
    spelling, records, batch = spelling_of(tiles.language), bytearray(), []
    for row in rows:
        if row:
            batch.append(row)
        if not row or len(batch) == _BATCH:
            records += WordTable.records(_playable(batch, spelling, tally, forms), spelling)
            batch.clear()
            yield None
    records += WordTable.records(_playable(batch, spelling, tally, forms), spelling)
    table = WordTable.of_records(records, spelling)
    if not len(table) or 2 * tally[NOT_LETTERS] > tally.total():
        raise FeudbotError(Message("not_a_word_list", file=name, language=tiles.name))
    tally[REPEATED] = tally[None] - len(table)
    dropped = {reason: count for reason, count in tally.most_common() if reason and count}
    source = layout.name if layout else packing.PLAIN
    warnings = shortcomings(table, layout, tiles.language)
    report = ImportReport(tiles.language, source, len(table), 0, dropped, warnings)
    return ReadList(table, report, forms)


def _stored(text: bytes, tiles: TileSet, name: str) -> ReadList:
    """A list as feudbot stores it, such as one that a later import has set aside."""
    packed = gzip.compress(text, 1)
    refusal = FeudbotError(Message("not_a_word_list", file=name, language=tiles.name))
    try:
        table, source = list_files.unpacked(packed, tiles.language), packing.source_of(packed)
    except list_files.DAMAGE:
        raise refusal from None
    if not len(table) or not {*table.marks.tolist()} <= {*Mark}:
        raise refusal
    unsure = int(table.marks.astype(bool).sum())
    warnings = shortcomings(table, None, tiles.language)
    report = ImportReport(tiles.language, source, len(table), unsure, {}, warnings)
    return ReadList(table, report, FormCollector())


def _rows(data: bytes, tiles: TileSet, name: str) -> tuple[Layout | None, Iterator[ListRow | None]]:
    batches = ([line for line in batch if line.strip()] for batch in batches_of(data, name))
    first: list[str] = []
    for batch in batches:
        first += batch
        if len(first) >= official.TELLING_LINES:
            break
    if found := official.recognised(first, chain.from_iterable(batches)):
        return found[0], _without_names(found[1])
    return None, plain_rows(chain([first], batches), tiles.language, name)


def _check_language(layout: Layout | None, language: str | None, name: str) -> None:
    if language is None and (layout is None or len(layout.languages) > 1):
        raise FeudbotError(Message("word_list_lacks_language", file=name))
    if language and layout and layout is not official.NSF and language not in layout.languages:
        raise FeudbotError(
            Message(
                "word_list_other_language",
                file=name,
                source=layout.name,
                language=TileSet.of(language).name,
                codes=layout.languages,
            )
        )


def _without_names(rows: Iterable[ListRow]) -> Iterator[ListRow]:
    for row in rows:
        has_capital = row.text != row.text.lower()
        yield ListRow(row.text, official.NAME) if has_capital and not row.fault else row


def _playable(
    rows: Iterable[ListRow], spelling: Spelling, tally: Counter[str | None], forms: FormCollector
) -> Iterator[Entry]:
    """Counts the rows by their fault, which is None for those that pass, and notes their forms."""
    for text, fault, grammar, entry, lemma in rows:
        word = spelling.fold(text)
        fault = fault or spelling.fault(word)
        tally[fault] += 1
        if lemma:  # also from a dropped row: Å is too short to play, but ÅEN is a form of it
            forms.name(entry, lemma)
        if fault is None:
            if grammar:
                forms.add(word, entry, grammar)
            yield word, Mark.SURE


def shortcomings(table: WordTable, layout: Layout | None, language: str) -> tuple[Message, ...]:
    """Return what makes this list a poor one to play by."""
    found = []
    if is_tiny := len(table) < FEWEST_WORDS:
        found.append(Message("list_tiny", count=len(table)))
    fewest = _LOWER.get(language, _FEWEST_INFLECTED)
    inflects = layout.inflects if layout else is_tiny or inflected(table) >= fewest
    if not inflects:
        found.append(Message("list_uninflected"))
    return tuple(found)


def inflected(table: WordTable) -> float:
    """Return the share of the words that are another word plus an ending."""
    sample = table.keys[:: len(table) // _SAMPLE + 1].tolist()
    endings = range(1, _LONGEST_ENDING + 1)
    found = [any(table.mark(word[:-cut]) is not None for cut in endings) for word in sample]
    return sum(found) / len(found)
