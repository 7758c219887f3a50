"""The base of every request. msgspec checks the fields against their type hints."""

import json
import math
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Self, dataclass_transform, get_type_hints

import msgspec

from feudbot.errors import FeudbotError
from feudbot.messages import Message

hints_of: Callable[[Any], dict[str, Any]] = cache(partial(get_type_hints, include_extras=True))


class _KeywordOnly(msgspec.StructMeta):
    """A struct inherits `frozen`, but not `kw_only`."""

    def __new__(cls, *definition: Any, **options: Any) -> "_KeywordOnly":
        return super().__new__(cls, *definition, kw_only=True, **options)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(msgspec.field,))
class Request(msgspec.Struct, metaclass=_KeywordOnly, frozen=True):
    """Only `from_dict` checks the fields, so use it for whatever comes from outside."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Unknown keys are ignored. Numbers and truth values may be text, as in a query string."""
        given = {name: data[name] for name in cls.__struct_fields__ if name in data}
        for name, value in given.items():
            _check_is_json(name, value)
        try:
            request = msgspec.convert(given, cls, strict=False)
        except msgspec.ValidationError as error:
            raise _explained(error) from None
        for name in given:  # msgspec takes the text "inf" for a number
            if isinstance(value := getattr(request, name), float) and not math.isfinite(value):
                raise _refused(name, Message("field_not_json"))
        return request


def _check_is_json(name: str, value: Any) -> None:
    """Python's parser lets through NaN, infinity and half a surrogate pair, and msgspec too."""
    try:
        json.dumps(value, ensure_ascii=False, allow_nan=False, default=lambda _file: None).encode()
    except (ValueError, RecursionError):
        raise _refused(name, Message("field_not_json")) from None


def _explained(error: msgspec.ValidationError) -> FeudbotError:
    """The faults that a player can make are translated. A programmer gets msgspec's own words."""
    fault, _, place = str(error).partition(" - at `$.")
    field = place.removesuffix("`")
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", fault):
        return _refused(f"{field}.{missing[1]}".lstrip("."), Message("field_missing"))
    if too_long := re.fullmatch(r"Expected `\w+` of length <= (\d+)", fault):
        return _refused(field, Message("field_long", n=int(too_long[1])))
    return _refused(field, fault)


def _refused(field: str, fault: str) -> FeudbotError:
    return FeudbotError(Message("field_refused", field=field, fault=fault))
