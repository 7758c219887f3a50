"""What the parts of a saved file share: how damage shows, and what a restore came to."""

import json
import zlib
from collections import Counter
from typing import Any, NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.puzzles.levels import LEVELS
from feudbot.rules import LANGUAGES

DAMAGE = (
    *(ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError),
    *(OSError, EOFError, zlib.error, FeudbotError),
)
# For the patterns of names.
DAY = "(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})"
LANGUAGE = f"(?P<language>{'|'.join(LANGUAGES)})"
LEVEL = f"(?:{'|'.join(LEVELS)})"


class Outcome(NamedTuple):
    added: Counter[str]  # by what follows `restored_` in a message's code
    warnings: list[str]


def told(outcome: Outcome) -> list[str]:
    return [Message(f"restored_{what}", count=n) for what, n in outcome.added.items() if n]


def parsed(data: bytes | str) -> Any:
    """JSON that can be written out again."""
    value = json.loads(data)
    json.dumps(value, allow_nan=False)
    return value


def where_broken(error: Exception) -> str:
    """The line and column for a sentence, or nothing if the fault is not in the JSON's syntax."""
    if isinstance(error, json.JSONDecodeError):
        return Message("json_broken_at", line=error.lineno, column=error.colno)
    return ""


def require(holds: object) -> None:
    if not holds:
        raise ValueError("feudbot never stored this")


def check_turns(turns: Any) -> None:
    """Their shape alone, as with a grid: a puzzle judges its progress when it is opened."""
    require(isinstance(turns, list))
    for turn in turns:
        _check_rows(turn, [int, int, str])


def check_grid(grid: Any) -> None:
    _check_rows(grid, [int, int, str, int])


def _check_rows(rows: Any, types: list[type]) -> None:
    require(isinstance(rows, list) and all([*map(type, row)] == types for row in rows))
