"""A backup or a game's file as the player gives it, perhaps after an editor has saved it again."""

import json
from typing import Any

import msgspec

from feudbot.messages import Message
from feudbot.rules.text import text_of


class BrokenJsonError(Exception):
    """`start` tells what the file was meant to be, and `where` is the line and column, if known."""

    def __init__(self, text: str) -> None:
        self.start, self.where = text[:200], ""
        try:
            json.loads(text)  # as msgspec names only a byte
        except json.JSONDecodeError as error:
            self.where = Message("json_broken_at", line=error.lineno, column=error.colno)
        except (ValueError, RecursionError):
            pass


def json_in(data: bytes) -> dict[str, Any]:
    text = text_of(data) or ""
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise BrokenJsonError(text) from None
