"""Plain lists: a word a line, one line of words, or a table with one column of words."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.words.lines import MOST_LINES
from feudbot.words.official import NAME, ListRow

_SEPARATORS = ("\t", ";", ",", "|", None)  # None is any white space
_HEADINGS = {"word", "words", "ord", "woord", "wort", "mot", "palabra", "palavra", "sana"}
_OTHER_HEADINGS = {"id", "nr", "count", "antal", "class", "ordklasse", "frequency", "frekvens"}
_FEW_COLUMNS = 3
_LONGEST_HEADING = 200  # characters
_PADDING = ' \t\xa0\u202f\u3000"“”[],;'
_COMMENT = re.compile(r"(^|\s)(#|//).*")
_SAMPLE = 1000
_MOST_COLUMNS = 50


def plain_rows(batches: Iterable[list[str]], language: str, name: str) -> Iterator[ListRow | None]:
    """Yield a plain list's entries, or None as a place to pause before the first is known.

    Where most entries are in lower case, capitals mark a name, or in German an acronym.
    """
    lines = _PackedLines()
    for batch in batches:
        lines.add(_without_comments(batch))
        yield None
    stride, passed, sample = lines.count // _SAMPLE + 1, 0, []
    for batch in lines:
        sample += batch[-passed % stride :: stride]
        passed += len(batch)
        yield None
    entries, lower = _PackedLines(), 0
    for batch in _cut_to_words(lines, sample, name):
        texts = [text for line in batch if (text := line.strip(_PADDING))]
        entries.add(texts)
        lower += sum(map(str.islower, texts))
        yield None
    mostly_lower = 2 * lower > entries.count
    for text in chain.from_iterable(entries):
        rest = text[1:] if language == "de" else text
        yield ListRow(text, NAME if mostly_lower and rest != rest.lower() else None)


class _PackedLines:
    """This holds each batch of lines as one run of UTF-8, which takes a sixth of the memory."""

    def __init__(self) -> None:
        self._joined: list[bytes] = []
        self.count = 0

    def add(self, lines: list[str]) -> None:
        if lines:
            self._joined.append("\n".join(lines).encode())
        self.count += len(lines)

    def __iter__(self) -> Iterator[list[str]]:
        return (text.decode().split("\n") for text in self._joined)


def _without_comments(lines: list[str]) -> list[str]:
    lines = [line if line.isalpha() else _COMMENT.sub("", line).rstrip(_PADDING) for line in lines]
    return [line for line in lines if line and not line.lower().startswith("sep=")]


def _cut_to_words(lines: _PackedLines, sample: list[str], name: str) -> Iterable[list[str]]:
    if lines.count == 1 and _is_heading(sample[0]):
        raise FeudbotError(Message("word_list_only_heading", file=name))
    for separator in _SEPARATORS:
        if 2 * sum(len(line.split(separator, 1)) > 1 for line in sample) > len(sample):
            if lines.count == 1:
                return _one_line(sample[0], separator, name)
            return _column(lines, sample, separator, name)
    return lines


def _is_heading(line: str) -> bool:
    """Judge a file's only line, which may also be a whole list that holds ORD or WORD."""
    cells = re.findall(r"\w+", line[:_LONGEST_HEADING].lower())
    if len(line) > _LONGEST_HEADING or _HEADINGS.isdisjoint(cells):
        return False
    return (
        cells[0] in _HEADINGS or len(cells) <= _FEW_COLUMNS or not _OTHER_HEADINGS.isdisjoint(cells)
    )


def _one_line(line: str, separator: str | None, name: str) -> Iterator[list[str]]:
    if len(cells := line.split(separator, MOST_LINES)) > MOST_LINES:
        raise FeudbotError(Message("too_many_words_in_file", file=name, most=MOST_LINES))
    return (cells[at : at + _SAMPLE] for at in range(0, len(cells), _SAMPLE))


def _column(
    lines: _PackedLines, sample: list[str], separator: str | None, name: str
) -> Iterator[list[str]]:
    rest = chain.from_iterable(lines)
    top = next(cells for line in rest if len(cells := _cells(line, separator)) > 1)
    if not separator or (column := _titled_column(top)) is None:
        rows = [_cells(line, separator) for line in sample]
        columns = [at for at in range(max(map(len, rows))) if _holds_words(rows, at)]
        if len(columns) != 1:
            raise FeudbotError(Message("word_column_unclear", file=name))
        rest, column = chain.from_iterable(lines), columns[0]
    while batch := list(islice(rest, _SAMPLE)):
        yield _cut(batch, separator, column)


def _cells(line: str, separator: str | None) -> list[str]:
    return [cell.strip(_PADDING) for cell in line.split(separator, _MOST_COLUMNS)]


def _titled_column(cells: list[str]) -> int | None:
    """A row with a number in it is no heading: "ord,17" is a word and its count."""
    if any(cell[:1].isdigit() for cell in cells):
        return None
    return next((at for at, cell in enumerate(cells) if cell.lower() in _HEADINGS), None)


def _holds_words(rows: list[list[str]], at: int) -> bool:
    words = [row[at] for row in rows if at < len(row) and row[at].isalpha()]
    return 2 * len(words) > len(rows)


def _cut(lines: list[str], separator: str | None, at: int) -> list[str]:
    """A line that does not fit the table stays whole, so that it is dropped and counted."""
    rows = ((line, _cells(line, separator)) for line in lines)
    return [
        row[at] if at < len(row) and (separator or _is_alone(row, at)) else line
        for line, row in rows
    ]


def _is_alone(row: list[str], at: int) -> bool:
    """Between spaces, a neighbour of letters makes a phrase: "ad hoc 17" is not AD."""
    return not any(cell.isalpha() for cell in row[:at] + row[at + 1 :])
