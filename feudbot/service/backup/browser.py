"""What a backup takes from the browser itself: its positions, and its choices for the pages."""

from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from feudbot.errors import FeudbotError
from feudbot.service.advice import MOST_SECONDS
from feudbot.service.games import NamedReading

POSITIONS = "advice.positions"


class _StoredEntry(Struct):
    """As shared/storage.js writes it."""

    format: Annotated[int, Meta(ge=1, le=1)]
    value: Any


class _AdviceOptions(Struct):
    seconds: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = None
    common: bool = False
    sure: bool = False
    hints: bool = False


class _DrawnPosition(Struct):
    board: list[str]
    rack: str


class _KeptPosition(Struct):
    """What the page needs in order to list it."""

    id: str
    time: float
    position: _DrawnPosition
    doubts: list[Any]


_CHOICES = (
    *("page-language", "puzzle", "puzzle-level", "puzzle-colours", "screen-name"),
    *(f"game-language.{page}" for page in ("advice", "play", "puzzles")),
)
TYPES: dict[str, Any] = {POSITIONS: list, "advice.options": _AdviceOptions} | dict.fromkeys(
    _CHOICES, str
)


def value_in(text: str) -> Any:
    """The entry's value, or None if it cannot be read."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=_StoredEntry).value
    return None


def saved(kept: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The values to save, and the names of those that could not be read in full."""
    values, unread = {}, []
    for name in sorted(kept.keys() & TYPES):
        if is_sound(name, value := value_in(kept[name])):
            values[name] = value
            continue
        unread.append(name)
        if name == POSITIONS and isinstance(value, list):  # one must not cost the others
            values[name] = [*filter(_is_position, value)]
    return values, unread


def is_sound(name: str, value: Any) -> bool:
    try:
        msgspec.convert(value, TYPES[name])
    except msgspec.ValidationError:
        return False
    return name != POSITIONS or all(map(_is_position, value))


def _is_position(entry: Any) -> bool:
    try:
        id = msgspec.convert(entry, _KeptPosition).id
        NamedReading.from_dict(entry | {"file": id}).reading()
    except (msgspec.ValidationError, FeudbotError):
        return False
    return True
