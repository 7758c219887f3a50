"""Requests that check themselves against their type hints, as pydantic cannot run on a phone.

A query string has only text, so numbers and truth values are taken in that form too.
"""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from feudbot.errors import FeudbotError
from feudbot.messages import Message

_TRUTHS = dict.fromkeys(("1", "true", "t", "yes", "y", "on"), True)
_TRUTHS |= dict.fromkeys(("0", "false", "f", "no", "n", "off"), False)


class Bounds(NamedTuple):
    """In `Annotated`: of a number, or of the length of a text or a list. A string describes."""

    least: float = 0
    most: float = math.inf
    above: bool = False  # `least` itself is out


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Request:
    """A subclass is a frozen dataclass that cannot be built wrong."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def __post_init__(self) -> None:
        for name, hint in hints_of(type(self)).items():
            object.__setattr__(self, name, _checked(getattr(self, name), hint, name))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Unknown keys are ignored."""
        request: Self = _built(cls, data, "")
        return request


hints_of: Callable[[Any], dict[str, Any]] = cache(partial(get_type_hints, include_extras=True))


def required_in(kind: Any) -> list[str]:
    return [f.name for f in fields(kind) if f.default is MISSING and f.default_factory is MISSING]


def _built(kind: Any, data: Mapping[str, Any], path: str) -> Any:
    given = {}
    for name, hint in hints_of(kind).items():
        if name in data:
            given[name] = _checked(data[name], hint, path + name)
        elif name in required_in(kind):
            raise _refused(path + name, Message("field_missing"))
    return kind(**given)


def _checked(value: Any, hint: Any, path: str) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        value = _checked(value, parts[0], path)
        for bounds in (part for part in parts[1:] if isinstance(part, Bounds)):
            _check_bounds(value, bounds, path)
        return value
    if origin in (Union, UnionType):  # always with None
        return None if value is None and NoneType in parts else _checked(value, parts[0], path)
    if origin is Literal:
        if value not in parts:
            raise _refused(path, Message("field_choice", choices=parts))
        return value
    if origin is tuple:
        return _items(value, parts, path)
    if isinstance(hint, type) and issubclass(hint, Request) and isinstance(value, Mapping):
        return _built(hint, value, f"{path}.")
    kind = origin or hint
    with suppress(ValueError, TypeError, LookupError, OverflowError):
        return _converted(value, kind)
    name = kind.__name__ if kind in (bool, int, float, str, bytes) else "dict"
    raise _refused(path, Message(f"field_not_{name}"))


def _converted(value: Any, kind: type) -> Any:
    if kind is bool:
        return _TRUTHS[(f"{value:g}" if isinstance(value, float) else str(value)).lower()]
    if kind is int:
        with suppress(ValueError):  # text such as 3.0
            if not isinstance(value, float):
                return int(value)
        if float(value).is_integer():
            return int(float(value))
    elif kind is float and math.isfinite(float(value)):
        return float(value)
    elif kind is not float and isinstance(value, kind):
        if isinstance(value, str):
            value.encode("utf-8")  # JSON can spell half a surrogate pair, which is no text
        return value
    raise ValueError


def _items(value: Any, hints: tuple[Any, ...], path: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise _refused(path, Message("field_not_list"))
    if hints[-1] is Ellipsis:
        hints = hints[:1] * len(value)
    _check_bounds(value, Bounds(len(hints), len(hints)), path)
    return tuple(_checked(item, hints[at], f"{path}.{at}") for at, item in enumerate(value))


def _check_bounds(value: Any, bounds: Bounds, path: str) -> None:
    if value is None:
        return
    is_number = isinstance(value, int | float)
    size = value if is_number else len(value)
    if size > bounds.most:
        raise _refused(path, Message("field_over" if is_number else "field_long", n=bounds.most))
    if size < bounds.least:
        raise _refused(path, Message("field_under" if is_number else "field_short", n=bounds.least))
    if bounds.above and size == bounds.least:
        raise _refused(path, Message("field_not_above", n=bounds.least))


def _refused(path: str, fault: Message) -> FeudbotError:
    return FeudbotError(Message("field_refused", field=path, fault=fault))
