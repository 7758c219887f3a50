"""Putting things in the store, and looking at what is there."""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Generator
from contextlib import closing

import msgspec

from feudbot.play.savegame import SavedGame
from feudbot.service import storage
from feudbot.service.operations import OPERATIONS
from feudbot.service.practice import saving
from feudbot.service.request import hints_of
from feudbot.steps import finish
from feudbot.store import TERMINAL, database, decoded

IDA, BO = "a" * 16, "b" * 16


def ask(route, **fields):
    """An operation's answer as JSON data, in which sentences are still messages."""
    operation = OPERATIONS[route]
    kind = hints_of(operation).get("asked")
    answer = operation(kind.from_dict(fields)) if kind else operation()
    return _plain(finish(answer) if isinstance(answer, Generator) else answer)


def _plain(value):
    if isinstance(value, msgspec.Struct) or hasattr(value, "__dataclass_fields__"):
        names = getattr(value, "__struct_fields__", None) or value.__dataclass_fields__
        value = {name: getattr(value, name) for name in names}
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value


def file_position(position, owner=IDA, name="game.txt"):
    """As the page does with a typed position. Gives its entry."""
    fields = position if isinstance(position, dict) else position.to_dict()
    return ask("POST /api/games/add", data=json.dumps(fields).encode(), owner=owner, file=name)


def filed(owner=None):
    """Each game's racks in the order of play, with the latest game first."""
    games = ask("GET /api/games", owner=owner)["games"]
    found = (ask("GET /api/games/one", owner=owner, game=game["id"]) for game in games)
    return [[position["rack"] for position in game["positions"]] for game in found]


def current_game():
    return saving.loaded(saving.CURRENT)


def change_current(step):
    return saving.change(saving.CURRENT, step)


def as_saved(practice):
    return json.loads(msgspec.json.encode(SavedGame.of(practice)))


def opened_game(content):
    return decoded(SavedGame, str(content.get("id")), json.dumps(content).encode()).practice


def reopened(practice):
    return opened_game(as_saved(practice))


def rows():
    """Every body in the store, by owner, kind and id."""
    if not database.file().exists():
        return {}
    with closing(sqlite3.connect(database.file())) as connection:
        if not connection.execute("SELECT * FROM sqlite_master").fetchall():
            return {}
        found = connection.execute("SELECT owner, kind, id, body FROM documents")
        return {row[:3]: zlib.decompress(row[3]) for row in found}


def spoil(kind, id, body=b"{oops", owner=TERMINAL):
    with storage.writing() as store:
        store.of(owner).delete(kind, id)
        store.of(owner).put_unreadable(kind, id, body)


def files_in(folder):
    """All but the store's own files and the locks."""
    found = (p for p in folder.rglob("*") if p.is_file() and not p.name.endswith("lock"))
    names = {path.relative_to(folder).as_posix(): path for path in found}
    return {name: path.read_bytes() for name, path in names.items() if ".db" not in name}


def copy_home(source, target):
    """A copy that can be written to, whatever the original's permissions."""
    for name, data in files_in(source).items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(data)
    for file in source.glob("*.db*"):
        shutil.copy(file, target)
    return target
