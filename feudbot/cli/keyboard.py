"""Reading what the player types, in the practice game and the puzzles."""

import sys
from contextlib import suppress

from feudbot.cli import output, progress, voice
from feudbot.errors import FeudbotError
from feudbot.messages import Message, translate
from feudbot.words.notation import is_play

with suppress(ImportError):  # Windows has its own line editing
    import readline  # noqa: F401 (importing it gives the prompt arrow keys)

_LEAVING = ("quit", "exit", "q")
_LONGEST_LINE = 200


def ask(prompt: str = "> ") -> str | None:
    """Return the next line, or None if the player leaves."""
    line = read_line(prompt)
    if line and not is_play(line):  # PAS and TIP are words too
        command, space, rest = line.partition(" ")
        line = voice.in_english(command, Message("typed_commands")) + space + rest
    return None if line is None or line.lower() in _LEAVING else line


def read_line(prompt: str) -> str | None:
    """Return the next line with single spaces, or None at the end of the input."""
    while sys.stdin is not None:
        progress.clear()
        try:
            line = " ".join(input(translate(prompt)).split())
        except EOFError:
            output.say()
            break
        except UnicodeDecodeError:
            raise FeudbotError(Message("typed_not_text", encoding=sys.stdin.encoding)) from None
        line = line.removeprefix("\N{BYTE ORDER MARK}")  # as Windows may begin a file of turns
        if is_piped():
            output.say(line[:_LONGEST_LINE])  # as a terminal would have shown it
        if len(line) <= _LONGEST_LINE:
            return line
        output.say(Message("typed_line_too_long", most=_LONGEST_LINE))
    return None


def is_piped() -> bool:
    return not sys.stdin.isatty()
