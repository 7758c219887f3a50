"""Games and puzzles on disk: locked while they change, and never overwritten when unreadable."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message

Value = TypeVar("Value")


class UnreadableError(FeudbotError):
    """A file is damaged, or from a later feudbot."""


def file_named(name: str) -> Path:
    return paths.home() / "practice" / f"{name}.json"


def locked(name: str = "practice") -> AbstractContextManager[None]:
    """That folder of feudbot's. Several terminals and the server may write at once."""
    return paths.locked(paths.home() / name / "lock")


def read(path: Path, form: int, parse: Callable[[Any], Value], refusal: str) -> Value | None:
    """None where there is no file. `refusal` is the code of what to say if it is unreadable."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] == form:
            return parse(data)
        fault = Message("file_from_later" if data["format"] > form else "file_damaged")
    except FileNotFoundError:
        return None
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, FeudbotError):
        fault = Message("file_damaged")
    raise UnreadableError(Message(refusal, file=str(path), fault=fault))


def write(path: Path, data: object) -> None:
    paths.write_atomically(path, f"{json.dumps(data, ensure_ascii=False)}\n".encode())


def set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-unreadable-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
