"""Messages, and putting them into words.

A template is a format string. Beside Python's own, a field may have these formats:

    {words}  {words:or}  {words:commas}  {words:spaces}    a list: A, B and C
    {count:# tile|# tiles}    the first for 1, True or a list of one; # is the number
    {share:%}                 a percentage that is never rounded to a certainty
    {name:capital}            with a capital first letter
    {word:upper}              in capitals, which hides which of its letters are blanks
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from string import Formatter
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import msgspec

from feudbot.messages.catalogue import template


class Voice(NamedTuple):
    """Who is told. The library itself speaks English, and names no flag or button."""

    language: str = "en"
    front: Literal["terminal", "page"] | None = None


_LIBRARY = Voice()
_voice = ContextVar("voice", default=_LIBRARY)
current_voice = _voice.get


class Message(str):
    """A code and its parameters. As a string it is the library's English sentence."""

    code: str
    params: dict[str, Any]

    def __new__(cls, code: str, /, **params: Any) -> "Message":
        message = super().__new__(cls, _Wording(_LIBRARY).sentence(code, params))
        message.code, message.params = code, params
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.params), ()

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, from which `from_dict` can say it again in another voice."""
        return {"code": self.code, "params": {k: _stored(v) for k, v in self.params.items()}}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Message":
        return Message(data["code"], **{k: _restored(v) for k, v in data["params"].items()})


def _stored(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_stored(item) for item in value]
    if isinstance(value, Message):
        return value.to_dict()
    is_json = math.isfinite(value) if isinstance(value, float) else isinstance(value, int | None)
    return value if is_json else str(value)


def _restored(value: Any) -> Any:
    if isinstance(value, list):
        return [_restored(item) for item in value]
    return Message.from_dict(value) if isinstance(value, dict) else value


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    """Set the voice of `say` and `translate`, for this thread or task."""
    token = _voice.set(voice)
    try:
        yield
    finally:
        _voice.reset(token)


def say(code: str, /, **params: Any) -> str:
    """The sentence, in the current voice."""
    return _Wording(_voice.get()).sentence(code, params)


def translate(text: str) -> str:
    """A message in the current voice. Other text, such as the user's own, stays as it is."""
    return say(text.code, **text.params) if isinstance(text, Message) else text


def translated(data: object) -> Any:
    """JSON data from structs, dataclasses or dicts, with every message in the current voice.

    msgspec passes over the keys of a dict. Keys that are messages need a `MappingProxyType`.
    """
    return msgspec.to_builtins(data, enc_hook=_plain)


def _plain(value: object) -> object:
    """For what msgspec does not know, which includes subclasses such as numpy's floats."""
    if isinstance(value, str):
        return str(translate(value))
    if isinstance(value, float):
        return float(value)
    if isinstance(value, MappingProxyType):
        return {translate(key): item for key, item in value.items()}
    raise TypeError(f"{type(value).__name__} is not JSON data")


class _Wording(Formatter):
    def __init__(self, voice: Voice) -> None:
        self._voice = voice

    def sentence(self, code: str, params: dict[str, Any]) -> str:
        return self.vformat(template(code, *self._voice), (), params)

    def format_field(self, value: Any, form: str) -> str:
        if isinstance(value, Message):
            value = self.sentence(value.code, value.params)
        if "|" in form:
            count = len(value) if isinstance(value, list | tuple) else value
            return form.split("|")[count != 1].replace("#", self.format_field(count, ","))
        if isinstance(value, list | tuple):
            return self._listed([self.format_field(item, "") for item in value], form or "and")
        if form == "%":
            bound = "<" if 0 < value < 0.01 else ">" if 0.99 < value < 1 else ""
            share = {"<": 0.01, ">": 0.99}.get(bound, value)
            return bound + self.sentence("percent", {"number": f"{share:.0%}"[:-1]})
        if form == "capital":
            return f"{value[:1].upper()}{value[1:]}"
        if form == "upper":
            return str(value).upper()
        if isinstance(value, int | float):
            marks = template("thousands_and_decimal_marks", *self._voice)
            minus = "−" if self._voice.front == "page" else "-"  # a terminal's font may lack it
            return format(value, form).translate(str.maketrans(",.-", marks + minus))
        return format(value, form) if isinstance(value, str) else format(str(value), form)

    def _listed(self, items: list[str], joint: str) -> str:
        if joint in ("commas", "spaces") or len(items) < 2:
            return (" " if joint == "spaces" else ", ").join(items)
        return f"{', '.join(items[:-1])} {template(joint, *self._voice)} {items[-1]}"
