"""A kill or a full disk at each step of a write, a restore and the taking in of old files.

A step is an SQL statement, or a file's flush or renaming. The folder as it stands at a step is what
a kill would leave.
"""

import errno
import json
import os
import shutil
import sqlite3
from contextlib import suppress
from itertools import count

import pytest

from feudbot import FeudbotError, words
from feudbot.play import turns
from feudbot.service.practice import saving
from tests.play.games import dealt
from tests.service.test_backup import live_in, restore, saved
from tests.service.test_upgrades import write_old_home
from tests.stored import IDA, change_current, files_in, rows


@pytest.fixture
def at_each_step(monkeypatch):
    """at_each_step(work, hook) runs the work, and calls hook(is_sql) before each of its steps."""

    def run(work, hook):
        class Watched(sqlite3.Connection):
            def execute(self, sql, *values):
                if not sql.startswith(("SELECT", "PRAGMA")):
                    hook(True)
                return super().execute(sql, *values)

        def watched(function):
            return lambda *given: (hook(False), function(*given))[1]

        connect = sqlite3.connect
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
            for name in "fsync", "replace", "rename":
                patch.setattr(os, name, watched(getattr(os, name)))
            work()

    return run


def state(home):
    """What the player has, but for the times of saving."""
    with suppress(FeudbotError):
        saving.load(saving.CURRENT)  # which takes in any old files
    documents = {key: json.loads(body) for key, body in rows().items()}
    for document in documents.values():
        document.pop("standing", None), document.pop("ended", None)
    return documents, {n: data for n, data in files_in(home).items() if not n.endswith(".part")}


@pytest.fixture(params=["write", "restore", "old files"])
def work(request, home, tmp_path, monkeypatch):
    """Prepares the home, and gives work that is safe to do again."""
    if request.param == "old files":
        write_old_home(home)
        return lambda: saving.load(saving.CURRENT)
    if request.param == "write":
        saving.begin(dealt(opponent="person"))
        return lambda: change_current(lambda game: game if game.ending else turns.resign(game))
    with monkeypatch.context() as patch:
        patch.setenv("FEUDBOT_HOME", str(tmp_path / "elsewhere"))
        live_in(patch)
        content = saved(IDA)
    words.ban("da", ["hus"])
    saving.start(IDA, dealt())
    return lambda: restore(content, IDA)


def test_after_a_kill_nothing_is_lost_and_doing_it_again_finishes_it(
    work, at_each_step, home, tmp_path, monkeypatch
):
    left = [shutil.copytree(home, tmp_path / "before")]
    at_each_step(work, lambda _: left.append(shutil.copytree(home, tmp_path / str(len(left)))))
    finished = state(home)
    monkeypatch.setenv("FEUDBOT_HOME", str(left[0]))
    before = state(left[0])
    assert len(left) > 4
    for folder in left:
        monkeypatch.setenv("FEUDBOT_HOME", str(folder))
        assert state(folder)[0] in (before[0], finished[0])
        work()
        assert state(folder) == finished


def test_a_full_disk_loses_nothing_and_a_refusal_changes_nothing(
    work, at_each_step, home, tmp_path, monkeypatch
):
    def on_a_copy(name):
        monkeypatch.setenv("FEUDBOT_HOME", str(shutil.copytree(home, tmp_path / name)))
        return tmp_path / name

    before = state(on_a_copy("before"))
    folder = on_a_copy("finished")
    work()
    finished, refusals = state(folder), 0
    for room in count():
        folder, steps = on_a_copy(str(room)), count()

        def fill(is_sql, steps=steps, room=room):
            if next(steps) < room:
                return
            error = sqlite3.OperationalError() if is_sql else OSError(errno.ENOSPC, "No space")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

        try:
            at_each_step(work, fill)
        except (FeudbotError, OSError):
            refusals += 1
            assert state(folder) == before
        work()
        assert state(folder) == finished
        if next(steps) <= room:
            break
    assert refusals > 3
