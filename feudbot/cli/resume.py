"""The file that a batch writes, and continues after an interruption.

A row is one line, written whole and in order, so all that a kill can leave is half a last line.
"""

import csv
import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from feudbot import paths
from feudbot.cli import voice
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render import batch as rows
from feudbot.render.json.advice import Json
from feudbot.render.text import one_line

_LONGEST_LINE = 20_000_000  # bytes
_JSON_START = b'{"file": "'
_JSON_ROW = re.compile(rb'{"file": "([^}]*$|.*", "mistakes": )')
_BOM = rows.BOM.encode()
_CSV_HEAD = rows.CSV_HEAD.encode()
# A file that was begun before there was a column for the game's name goes on without it.
_CSV_WIDTHS = {
    ",".join(rows.Cells._fields[:width]).encode(): width
    for width in (rows.Cells._fields.index("game_name"), len(rows.Cells._fields))
}


def _json_line(row: Json) -> str:
    return json.dumps(row, ensure_ascii=False) + "\n"


class Results:
    def __init__(self, path: Path, file: BinaryIO, as_json: bool) -> None:
        self._path, self._file, self._as_json = path, file, as_json
        self._done: dict[str, Counter[str]] = {}
        self._width = len(rows.Cells._fields)
        file.seek(0)
        file.truncate(self._read_rows())
        if not as_json and file.seek(0, os.SEEK_END) == 0:
            self._write(rows.CSV_HEAD)

    def counts_for(self, file: Path) -> Counter[str] | None:
        """What the file's row adds to the totals, or None if it has no row yet."""
        names = [str(file), os.path.abspath(file)]  # noqa: PTH100 (links stay as they are)
        if file.is_relative_to(Path.cwd()):
            names.append(str(file.relative_to(Path.cwd())))
        keys = (rows.as_text(one_line(name)) for name in names)
        return next((self._done[key] for key in keys if key in self._done), None)

    def add(self, row: Json) -> None:
        row = voice.for_programs(row)
        if self._as_json:
            self._write(_json_line(row))
        else:
            self._write(rows.csv_line(rows.cells(row)[: self._width]))

    def _write(self, line: str) -> None:
        self._file.write(line.encode(errors="backslashreplace"))
        self._file.flush()

    def _read_rows(self) -> int:
        """Note the rows that are there, and give the length of the file without any half row."""
        end = 0
        while (line := self._file.readline(_LONGEST_LINE)).endswith(b"\n"):
            if end == 0 and not self._as_json:
                self._width = _CSV_WIDTHS.get(line.removeprefix(_BOM).strip(), 0)
                if not self._width:
                    raise self._foreign()
            elif line.strip():
                self._note(line)
            end += len(line)
        if len(line) == _LONGEST_LINE or not self._may_be_cut(line, is_first=end == 0):
            raise self._foreign()
        return end

    def _may_be_cut(self, line: bytes, is_first: bool) -> bool:
        """Whether it is how a line of ours begins, and so safe to drop."""
        if not self._as_json:
            return not is_first or _CSV_HEAD.startswith(line)
        return _JSON_START.startswith(line) or bool(_JSON_ROW.match(line))

    def _note(self, line: bytes) -> None:
        cells = self._cells(line)
        self._done[rows.as_text(cells.file) if self._as_json else cells.file] = +rows.counts(cells)

    def _cells(self, line: bytes) -> rows.Cells:
        try:
            if self._as_json:
                return rows.cells(json.loads(line))
            fields = next(csv.reader([line.decode()]))
            return rows.Cells._make(fields + [""] * (len(rows.Cells._fields) - self._width))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error):
            raise self._foreign() from None

    def _foreign(self) -> FeudbotError:
        form = "JSON" if self._as_json else "CSV"
        return FeudbotError(Message("rows_not_ours", file=str(self._path), form=form))


@contextmanager
def opened(path: Path, as_json: bool) -> Iterator[Results]:
    """The results so far, for this process alone. Any other file is left as it is."""
    if path.exists() and not path.is_file():
        raise FeudbotError(Message("rows_not_a_file", file=str(path)))
    with ExitStack() as stack:
        _lock(path, stack)
        try:
            file = stack.enter_context(path.open("a+b"))
        except OSError as error:
            cause = error.strerror or str(error)
            raise FeudbotError(Message("rows_not_written", file=str(path), cause=cause)) from None
        yield Results(path, file, as_json)


def _lock(path: Path, stack: ExitStack) -> None:
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]
    try:
        stack.enter_context(FileLock(paths.cache() / "locks" / name, timeout=0))
    except Timeout:
        raise FeudbotError(Message("rows_locked", file=str(path))) from None
    except OSError:  # a read-only cache is no reason to refuse the work
        return
