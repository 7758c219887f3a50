"""The file that a batch writes, and continues after an interruption.

A row is one line, written whole and in order, so all that a kill can leave is half a last line.
A row is kept only while its stamp holds: a hash of its file and of all else that decides the move.
The stamps lie in the cache, and without them every row is worked out again.
"""

import csv
import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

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
_COLUMNS = len(rows.Cells._fields)
# The first release's files lack the last column, the game's name.
_CSV_WIDTHS = {",".join(rows.Cells._fields[:n]).encode(): n for n in (_COLUMNS - 1, _COLUMNS)}


class _Written(NamedTuple):
    """A row that the file has already."""

    file: str  # as a CSV cell has it
    line: bytes
    counts: Counter[str]


class Results:
    """The results hold the rows that are still valid, and take new ones."""

    def __init__(self, file: BinaryIO, as_json: bool, done: dict[Path, Counter[str]]) -> None:
        self._file, self._as_json = file, as_json
        self.done = done  # what each file's row adds to the totals

    def add(self, row: Json) -> None:
        row = voice.for_programs(row)
        if self._as_json:
            line = json.dumps(row, ensure_ascii=False) + "\n"
        else:
            line = rows.csv_line(rows.cells(row))
        self._file.write(line.encode(errors="backslashreplace"))
        self._file.flush()


@contextmanager
def opened(
    path: Path, as_json: bool, stamps: Mapping[Path, str], *, keep_others: bool = True
) -> Iterator[Results]:
    """Open and lock a batch's file. A file that a batch did not write is refused.

    `stamps` has each file of this run. Rows for other files stay, if `keep_others`.
    """
    if path.exists() and not path.is_file():
        raise FeudbotError(Message("rows_not_a_file", file=str(path)))
    cached = paths.cache() / "batches" / _digest(os.fsencode(path.resolve()))
    with ExitStack() as stack:
        _lock(cached.with_suffix(".lock"), path, stack)
        try:
            done = _keep_what_holds(path, as_json, stamps, cached, keep_others)
            file = stack.enter_context(path.open("ab"))
        except OSError as error:
            cause = error.strerror or str(error)
            raise FeudbotError(Message("rows_not_written", file=str(path), cause=cause)) from None
        yield Results(file, as_json, done)


def _keep_what_holds(
    path: Path, as_json: bool, stamps: Mapping[Path, str], cached: Path, keep_others: bool
) -> dict[Path, Counter[str]]:
    files = {name: file for file in stamps for name in _names(file)}
    earlier, lines, done = _stored_stamps(cached), [] if as_json else [_CSV_HEAD], {}
    with path.open("a+b") as old:
        old.seek(0)
        for row in _rows_in(old, as_json, path):
            if (file := files.get(row.file)) is None:
                lines += [row.line] if keep_others else []
            elif file not in done and earlier.get(_absolute(file)) == stamps[file]:
                lines.append(row.line)
                done[file] = row.counts
    # In this order, so that a kill between the two leaves no old row under a new stamp.
    paths.save_for_user(path, *lines)
    now = earlier | {_absolute(file): stamp for file, stamp in stamps.items()}
    with suppress(OSError):
        cached.unlink(missing_ok=True)
        paths.write_atomically(cached, json.dumps(now).encode())
    return done


def _names(file: Path) -> list[str]:
    """Return the ways in which an earlier run may have written the file's name."""
    names = [str(file), _absolute(file)]
    if file.is_relative_to(Path.cwd()):
        names.append(str(file.relative_to(Path.cwd())))
    return [rows.as_text(one_line(name)) for name in names]


def _absolute(file: Path) -> str:
    return os.path.abspath(file)  # noqa: PTH100 (links stay as they are)


def _stored_stamps(cached: Path) -> dict[str, str]:
    try:
        return dict(json.loads(cached.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _rows_in(file: BinaryIO, as_json: bool, path: Path) -> Iterator[_Written]:
    """Yield the rows that a file has, without any half row at its end."""
    foreign = FeudbotError(
        Message("rows_not_ours", file=str(path), form="JSON" if as_json else "CSV")
    )
    width = None
    while (line := file.readline(_LONGEST_LINE)).endswith(b"\n"):
        try:
            if not as_json and width is None:
                width = _CSV_WIDTHS[line.removeprefix(_BOM).strip()]
            elif line.strip():
                yield _csv_row(line, width) if width else _json_row(line)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, csv.Error):
            raise foreign from None
    if as_json:
        is_cut_row = _JSON_START.startswith(line) or bool(_JSON_ROW.match(line))
    else:
        is_cut_row = width is not None or _CSV_HEAD.startswith(line)
    if len(line) == _LONGEST_LINE or not is_cut_row:
        raise foreign


def _json_row(line: bytes) -> _Written:
    cells = rows.cells(json.loads(line))
    return _Written(rows.as_text(cells.file), line, +rows.counts(cells))


def _csv_row(line: bytes, width: int) -> _Written:
    lacking = _COLUMNS - width
    cells = rows.Cells._make(next(csv.reader([line.decode()])) + [""] * lacking)
    whole = line.rstrip(b"\r\n") + b"," * lacking + b"\r\n"
    return _Written(cells.file, whole, +rows.counts(cells))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _lock(lock: Path, path: Path, stack: ExitStack) -> None:
    try:
        stack.enter_context(FileLock(lock, timeout=0))
    except Timeout:
        raise FeudbotError(Message("rows_locked", file=str(path))) from None
    except OSError:  # a read-only cache is no reason to refuse the work
        return
