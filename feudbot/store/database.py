"""The SQLite file: its transactions, its recent copy, and what to do when it is damaged.

Each transaction has a connection of its own. So any thread or process may begin one, and the phone
app may replace the file between two of them.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from feudbot import paths
from feudbot.messages import Message
from feudbot.store.document import StoreError
from feudbot.store.tables import SCHEMA, Store

FORMAT = 1  # SQLite's user_version
PATIENCE = 10.0  # seconds to wait for another program's transaction
SECONDS_BETWEEN_COPIES = 60
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_REFUSALS = {
    sqlite3.SQLITE_BUSY: "store_locked",
    sqlite3.SQLITE_FULL: "store_full",
    sqlite3.SQLITE_IOERR: "store_unusable",
    sqlite3.SQLITE_CANTOPEN: "store_unusable",
    sqlite3.SQLITE_READONLY: "store_unusable",
    sqlite3.SQLITE_PERM: "store_unusable",
}

_copied_at: dict[Path, float] = {}  # by this process


class DamagedStoreError(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(Message("store_damaged", file=str(path)))


def file() -> Path:
    return paths.home() / "feudbot.db"


def copy_file() -> Path:
    return paths.home() / "feudbot-copy.db"


@contextmanager
def reading(patience: float = PATIENCE) -> Iterator[Store]:
    """The store as it is at one moment. Where there is none yet, none is made."""
    if file().exists() or copy_file().exists():
        with _connected(_existing_file(), patience) as connection:
            connection.execute("BEGIN")
            if not _is_new(connection, file()):
                yield Store(connection)
                return
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.execute(SCHEMA)
        yield Store(empty)


@contextmanager
def writing(patience: float = PATIENCE) -> Iterator[Store]:
    """All the changes are stored, or none. Others wait meanwhile, so do nothing slow in it."""
    with _connected(_existing_file(), patience) as connection:
        connection.execute("BEGIN IMMEDIATE")
        if _is_new(connection, file()):
            connection.execute(SCHEMA)
            connection.execute(f"PRAGMA user_version = {FORMAT}")
        _check_pages(connection, file())
        yield Store(connection)
        connection.execute("COMMIT")
        if connection.total_changes:
            _refresh_copy(connection)


def is_damaged() -> bool:
    return (file().exists() or copy_file().exists()) and _is_damaged(_existing_file())


def recover() -> list[Path]:
    """Rename a damaged store, so that its copy takes over. Gives the new names.

    If the copy is damaged too, it is renamed as well, and the store begins empty.
    """
    if not is_damaged():
        return []
    with paths.locked(paths.home() / ".lock"):
        damaged = [path for path in (copy_file(), file()) if path.exists() and _is_damaged(path)]
        return [path.rename(paths.unused_name(path, "damaged")) for path in damaged]


def _existing_file() -> Path:
    """It is made here and not by SQLite, so that only the user can read it.

    A store that has gone missing goes on from its copy, which an empty one would soon overwrite.
    """
    path, copy = file(), copy_file()
    if not path.exists():
        with paths.locked(paths.home() / ".lock"):
            if not path.exists():
                Path(f"{path}-journal").unlink(missing_ok=True)  # that of the missing file
                paths.write_atomically(path, copy.read_bytes() if copy.exists() else b"")
    return path


@contextmanager
def _connected(path: Path, patience: float) -> Iterator[sqlite3.Connection]:
    """Closing takes back whatever was not committed."""
    try:
        with closing(sqlite3.connect(path, patience, isolation_level=None)) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            yield connection
    except sqlite3.Error as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if primary_code in _DAMAGE:
            raise DamagedStoreError(path) from None
        if primary_code not in _REFUSALS:
            raise
        raise StoreError(
            Message(_REFUSALS[primary_code], file=str(path), cause=str(error))
        ) from None


def _is_new(connection: sqlite3.Connection, path: Path) -> bool:
    """An empty file beside a copy is not new: it has lost its contents."""
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise StoreError(Message("store_from_later", file=str(path)))
    tables = connection.execute("SELECT sql FROM sqlite_master WHERE type = 'table'").fetchall()
    if not tables and not copy_file().exists():
        return True
    if (SCHEMA,) not in tables:
        raise DamagedStoreError(path)
    return False


def _check_pages(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite by itself would go on writing to the pages that are still sound."""
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise DamagedStoreError(path)


def _is_damaged(path: Path) -> bool:
    try:
        with _connected(path, PATIENCE) as connection:
            _is_new(connection, path)
            _check_pages(connection, path)
    except DamagedStoreError:
        return True
    return False


def _refresh_copy(connection: sqlite3.Connection) -> None:
    """The change itself is stored by now, so a copy that fails only waits for the next."""
    copy, now = copy_file(), time.monotonic()
    if copy in _copied_at and now - _copied_at[copy] < SECONDS_BETWEEN_COPIES:
        return
    with suppress(OSError, sqlite3.OperationalError), paths.drafted(copy) as draft:
        connection.execute("BEGIN")
        connection.execute("PRAGMA user_version")  # takes the lock, for which `backup` would hang
        with closing(sqlite3.connect(draft)) as target:
            connection.backup(target)
        _copied_at[copy] = now
