"""A board as lines of text: finding it among other lines, and writing it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.board import EMPTY, LARGEST_BOARD
from feudbot.rules.parsing import split_tiles
from feudbot.rules.tiles import spell

SIZE = LARGEST_BOARD
COLUMNS = "ABCDEFGHIJKLMNO"
_EMPTY_SIGNS = ".-_·+"
_FEWEST_EMPTIES = 4  # more than a title's "..."


class Line(NamedTuple):
    number: int  # in the file, from one
    text: str


class _BoardRow(NamedTuple):
    line: Line
    label: int | None  # the row number that stands before it
    squares: list[str]


def grid_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """Write a grid with column letters and row numbers."""
    lines = [f"    {' '.join(COLUMNS)}"]
    for number, row in enumerate(rows, 1):
        lines.append(f"{number:2}  {' '.join(spell([square]) for square in row)}")
    return lines


def take_grids(lines: Sequence[Line]) -> tuple[list[list[str]], list[Line], list[Line]]:
    """Return the board and any bonus layout, the other lines above its end, and those below."""
    everything = "".join(line.text for line in lines)
    empty = max(_EMPTY_SIGNS, key=everything.count)
    found = {line: _row(line, empty) for line in lines}
    rows = [row for row in found.values() if row and not _is_heading(row.squares)]
    if len(rows) < SIZE // 3:
        return [], [], []
    _check(rows)
    grids = [[spell(row.squares) for row in rows[at : at + SIZE]] for at in (0, SIZE)]
    end = rows[SIZE - 1].line.number
    others = [x for x, row in found.items() if row is None and "bonus" not in x.text.lower()]
    above, below = [x for x in others if x.number < end], [x for x in others if x.number > end]
    return [grid for grid in grids if grid], above, below


def _row(line: Line, empty: str) -> _BoardRow | None:
    """The line as a row, even of the wrong length, or None for a title or a frame."""
    text = re.sub(r'[\s|│",;]+', " ", _with_cells_filled(line.text, empty))
    parts = re.fullmatch(r"\s*(?:([0-9]{1,2})(?:[:)]|\.(?=\s\S{15}))?)?(.*?)(?:\s\1)?\s*", text)
    if parts is None:
        return None
    squares = [EMPTY if square == empty else square for square in split_tiles(parts[2])]
    is_evenly_spaced = len(parts[2].split()) in (1, len(squares))
    has_words = any(len(word) > 2 and word.isalpha() for word in parts[2].split())
    if squares.count(EMPTY) >= _FEWEST_EMPTIES:
        is_row = is_evenly_spaced or not has_words or len(squares) == SIZE
    else:
        is_row = is_evenly_spaced and len(squares) == SIZE and any(map(str.isalpha, squares))
    return _BoardRow(line, int(parts[1]) if parts[1] else None, squares) if is_row else None


def _with_cells_filled(text: str, empty: str) -> str:
    """A spreadsheet leaves an empty square out altogether."""
    for separator in "\t;,":
        cells = text.split(separator)
        if len(cells) in (SIZE, SIZE + 1) and all(len(cell.strip(' "[]')) <= 2 for cell in cells):
            size = SIZE + cells[0].strip(' "').isdigit()
            if not any(cell.strip() for cell in cells[size:]):
                return " ".join(cell.strip(' "') or empty for cell in cells[:size])
    return text


def _is_heading(squares: list[str]) -> bool:
    return "".join(squares).upper() == COLUMNS


def _check(rows: list[_BoardRow]) -> None:
    for at, (line, label, squares) in enumerate(rows):
        if len(squares) != SIZE:
            raise FeudbotError(
                Message("line_length", line=line.number, count=len(squares), size=SIZE)
            )
        if label not in (None, wanted := at % SIZE + 1):
            raise FeudbotError(
                Message("line_misnumbered", line=line.number, label=label, row=wanted, size=SIZE)
            )
    if len(rows) not in (SIZE, 2 * SIZE):
        raise FeudbotError(
            Message(
                "typed_row_count",
                count=len(rows),
                first=rows[0].line.number,
                last=rows[-1].line.number,
                size=SIZE,
            )
        )
