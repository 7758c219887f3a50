"""The SQLite file: its copy, damage, locks and a full disk."""

import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from feudbot import FeudbotError
from feudbot.service import settings
from feudbot.store import database
from tests.cli.running import SCREENSHOT, answer, refusal, run, said
from tests.store.test_documents import Path, get, kept, merge
from tests.stored import IDA, ask, rows

MANY = [Path(id=str(n), steps=random.Random(n).randbytes(5_000).hex()) for n in range(1_000)]
ONE = Path(id="one", steps="a")


def code_of(action, *arguments):
    with pytest.raises(FeudbotError) as raised:
        action(*arguments)
    assert raised.value.message.params["file"] == str(database.file())
    return raised.value.code


def test_looking_makes_no_file_and_only_the_user_can_read_the_store(home):
    assert (kept(IDA), home.exists()) == ([], False)
    merge(IDA, ONE)
    if sys.platform != "win32":
        assert [path.stat().st_mode & 0o777 for path in home.glob("*.db")] == [0o600] * 2


def test_writers_at_once_lose_nothing_even_as_the_store_is_made():
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda path: merge(IDA, path), MANY[:40]))
    assert len(kept(IDA)) == 40


def test_the_copy_follows_a_change_once_it_is_a_minute_old(monkeypatch):
    merge(IDA, ONE)
    merge(IDA, MANY[0])
    early = database.copy_file().read_bytes()
    monkeypatch.setattr(database, "SECONDS_BETWEEN_COPIES", 0)
    merge(IDA, MANY[1])
    database.file().unlink()
    assert len(kept(IDA)) == 3
    database.copy_file().write_bytes(early)
    database.file().unlink()
    assert kept(IDA) == [ONE]


def noise(size):
    return random.Random(1).randbytes(size)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: bytes(len(data)),
        lambda data: noise(100) + data[100:],
        lambda data: data[: len(data) // 2],
        lambda data: data[: len(data) // 2] + noise(20_000) + data[len(data) // 2 + 20_000 :],
        lambda data: data.replace(b"body BLOB", b"bodx BLOB"),
    ],
    ids=["emptied", "zeroed", "header", "cut off", "middle", "schema"],
)
def test_a_damaged_store_is_named_never_written_to_and_recovered_from_its_copy(spoil, monkeypatch):
    monkeypatch.setattr(database, "SECONDS_BETWEEN_COPIES", 0)
    merge(IDA, *MANY)
    copy = database.copy_file().read_bytes()
    database.file().write_bytes(damaged := spoil(database.file().read_bytes()))
    assert code_of(merge, IDA, ONE) == code_of(kept, IDA) == "store_damaged"
    settings.remember_language("sv")
    assert (database.file().read_bytes(), database.copy_file().read_bytes()) == (damaged, copy)

    [said] = ask("POST /api/backup/recover")["warnings"]
    [moved] = database.file().parent.glob("feudbot-damaged-*")
    assert (said.code, said.params["files"]) == ("store_recovered", [str(moved)])
    assert (moved.read_bytes(), len(kept(IDA))) == (damaged, len(MANY))
    assert ask("POST /api/backup/recover")["warnings"] == []


def test_with_the_copy_damaged_too_both_are_kept_and_the_store_begins_anew():
    merge(IDA, ONE)
    for path in database.file(), database.copy_file():
        path.write_bytes(noise(5_000))
    [said] = ask("POST /api/backup/recover")["warnings"]
    assert (said.code, len(said.params["files"]), kept(IDA)) == ("store_begun_anew", 2, [])


def test_the_terminal_still_advises_and_says_the_way_on_from_a_damaged_store():
    game = answer("play", "--new", "--show", "--opponent", "person")
    database.file().write_bytes(noise(5_000))
    assert answer("best", SCREENSHOT, "--strategy", "greedy")["candidates"]
    assert "feudbot backup recover" in refusal("play", "--show")
    assert "feudbot-damaged-1.db" in said("backup", "recover")
    assert answer("play", "--show") == game
    assert run("backup", "recover").exit_code == 0


def test_a_store_from_a_later_feudbot_is_left_alone():
    merge(IDA, ONE)
    with closing(sqlite3.connect(database.file())) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = database.file().read_bytes()
    for action in (lambda: kept(IDA), lambda: merge(IDA, MANY[0]), database.recover):
        assert code_of(action) == "store_from_later"
    assert database.file().read_bytes() == before


def test_a_locked_store_is_said_and_does_not_stop_what_can_do_without(monkeypatch):
    merge(IDA, ONE)
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(database.file(), isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert code_of(get, "one") == code_of(merge, IDA, MANY[0]) == "store_locked"
        settings.remember_language("sv")
        assert settings.last_language() is None


def test_a_full_disk_is_said_and_changes_nothing():
    merge(IDA, ONE)
    before = rows()

    def fill():
        with database.writing() as store:
            store.connection.execute("PRAGMA max_page_count = 20")
            store.of(IDA).delete(Path, "one")
            for path in MANY:
                store.of(IDA).put(path)

    assert (code_of(fill), rows()) == ("store_full", before)
