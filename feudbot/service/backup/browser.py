"""What a backup takes from the browser itself: its choices for the pages."""

from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from feudbot.service.advice import MOST_SECONDS


class _StoredEntry(Struct):
    """As shared/storage.js writes it."""

    format: Annotated[int, Meta(ge=1, le=1)]
    value: Any


class _AdviceOptions(Struct):
    seconds: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = None
    common: bool = False
    sure: bool = False
    coached: bool = False
    hints: bool = False  # from earlier releases; shared/upgrade.js turns it into `coached`


_CHOICES = (
    *("page-language", "puzzle", "puzzle-level", "puzzle-colours", "screen-name"),
    "train.language",
    *(f"game-language.{page}" for page in ("advice", "play", "puzzles")),
)
TYPES: dict[str, Any] = {"advice.options": _AdviceOptions} | dict.fromkeys(_CHOICES, str)


def value_in(text: str) -> Any:
    """The entry's value, or None if it cannot be read."""
    with suppress(msgspec.DecodeError, RecursionError):
        return msgspec.json.decode(text, type=_StoredEntry).value
    return None


def saved(kept: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The values to save, and the names of those that could not be read."""
    values = {name: value_in(kept[name]) for name in sorted(kept.keys() & TYPES)}
    unread = [name for name, value in values.items() if not is_sound(name, value)]
    return {name: value for name, value in values.items() if name not in unread}, unread


def is_sound(name: str, value: Any) -> bool:
    try:
        msgspec.convert(value, TYPES[name])
    except msgspec.ValidationError:
        return False
    return True
