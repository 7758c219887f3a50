"""Text and numbers, made ready to be shown."""

import unicodedata

from feudbot.messages import say, translate

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """In the current voice, and with no control character by which a file name could steer."""
    text = translate(text)
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c != "\n" and unicodedata.category(c) in _UNPRINTABLE else c for c in text
    )


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def figure(value: float, form: str) -> str:
    """A number in a catalogue's format, with the current voice's decimal mark."""
    return say("figure", value=value, form=form)
