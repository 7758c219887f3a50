"""Text and numbers, made ready to be shown."""

import unicodedata

from feudbot.messages import say, translate

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """Translate text, and escape the control characters that a file name could hold."""
    text = translate(text)
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c != "\n" and unicodedata.category(c) in _UNPRINTABLE else c for c in text
    )


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def figure(value: float, form: str) -> str:
    """Format a number as a catalogue would, with the current voice's decimal mark."""
    return say("figure", value=value, form=form)
