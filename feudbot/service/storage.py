"""The way to the store. Whatever an earlier release left in the data folder is taken in first."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from feudbot import paths
from feudbot.store import Store, database

_OLD_FILES = (
    "settings.json",
    "games/names.json",
    "practice/game.json",
    "practice/game-aside-*.json",
    "practice/games/*.json",
    "practice/statistics.json",
    "puzzles/*/*.json",
)
_BRIEFLY = 0.2  # seconds

saves = 0  # the phone app refuses a step that it cannot keep only if this has grown


@contextmanager
def reading(*, dispensable: bool = False, patience: float | None = None) -> Iterator[Store]:
    """What is `dispensable` does not wait for a store that is locked, unless it has `patience`."""
    with database.reading(_prepared(dispensable, patience)) as store:
        yield store


@contextmanager
def writing(*, dispensable: bool = False, patience: float | None = None) -> Iterator[Store]:
    global saves
    with database.writing(_prepared(dispensable, patience)) as store:
        yield store
        if store.connection.total_changes and not dispensable:
            saves += 1


def _prepared(dispensable: bool, patience: float | None) -> float:
    patience = patience or (_BRIEFLY if dispensable else database.PATIENCE)
    if old := _old_files():
        from feudbot.service.upgrades import take_in_files  # which loads every kind of document

        take_in_files(old, patience)
    return patience


def _old_files() -> list[Path]:
    return [path for pattern in _OLD_FILES for path in sorted(paths.home().glob(pattern))]
