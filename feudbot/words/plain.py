"""Plain lists: a word a line, one line of words, or a table with one column of words."""

import re
from collections.abc import Iterator

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.words.lines import MOST_LINES
from feudbot.words.official import NAME, ListRow

_SEPARATORS = ("\t", ";", ",", "|", None)  # None is any white space
_HEADINGS = {"word", "words", "ord", "woord", "wort", "mot", "palabra", "palavra", "sana"}
_PADDING = ' \t\xa0\u202f\u3000"“”[],;'
_COMMENT = re.compile(r"(^|\s)(#|//).*")
_SAMPLE = 1000
_MOST_COLUMNS = 50


def plain_rows(lines: list[str], language: str, name: str) -> Iterator[ListRow]:
    """Where most entries are in lower case, capitals mark a name, or in German an acronym."""
    entries = _entries(lines, name)
    mostly_lower = 2 * sum(map(str.islower, entries)) > len(entries)
    for text in entries:
        rest = text[1:] if language == "de" else text
        yield ListRow(text, NAME if mostly_lower and rest != rest.lower() else None)


def _entries(lines: list[str], name: str) -> list[str]:
    lines = [line if line.isalpha() else _COMMENT.sub("", line).rstrip(_PADDING) for line in lines]
    lines = [line for line in lines if line and not line.lower().startswith("sep=")]
    sample = lines[:: len(lines) // _SAMPLE + 1]
    for separator in _SEPARATORS:
        if 2 * sum(len(line.split(separator, 1)) > 1 for line in sample) > len(sample):
            lines = _column(lines, sample, separator, name)
            break
    return [text for line in lines if (text := line.strip(_PADDING))]


def _column(lines: list[str], sample: list[str], separator: str | None, name: str) -> list[str]:
    if len(lines) == 1:
        if len(cells := lines[0].split(separator, MOST_LINES)) > MOST_LINES:
            raise FeudbotError(Message("too_many_words_in_file", file=name, most=MOST_LINES))
        return cells
    top = next(at for at, line in enumerate(lines) if len(_cells(line, separator)) > 1)
    if separator and (at := _titled_column(_cells(lines[top], separator))) is not None:
        return _cut(lines[top + 1 :], separator, at)
    rows = [_cells(line, separator) for line in sample]
    columns = [at for at in range(max(map(len, rows))) if _holds_words(rows, at)]
    if len(columns) != 1:
        raise FeudbotError(Message("word_column_unclear", file=name))
    return _cut(lines, separator, columns[0])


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
