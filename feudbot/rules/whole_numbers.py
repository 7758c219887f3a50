"""Whole numbers, however a program or a file gives them."""

import re
from numbers import Real
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.messages import Message


def as_whole(value: Any, least: int, most: int) -> int | None:
    """Return a whole number in the range, or None. It may be written as 212.0 or "212"."""
    if type(value) is int:
        return value if least <= value <= most else None
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,9}\s*", value):
        value = int(value)
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return int(value) if is_number and least <= value <= most and value % 1 == 0 else None


def whole(value: object, key: str, least: int, most: int) -> int:
    if (number := as_whole(value, least, most)) is None:
        raise FeudbotError(Message("number_out_of_range", key=key, least=least, most=most))
    return number
