"""A message is a value: a code and its parameters. A catalogue turns it into a sentence."""

from feudbot.messages.catalogue import INTERFACE_LANGUAGES
from feudbot.messages.message import (
    Message,
    Voice,
    current_voice,
    say,
    speaking,
    translate,
    translated,
)

__all__ = [
    "INTERFACE_LANGUAGES",
    "Message",
    "Voice",
    "current_voice",
    "say",
    "speaking",
    "translate",
    "translated",
]
