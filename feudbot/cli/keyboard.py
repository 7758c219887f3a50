"""Reading what the player types, in the practice game and the puzzles."""

import sys
from contextlib import suppress

from feudbot.cli import output, progress
from feudbot.errors import FeudbotError

with suppress(ImportError):  # Windows has its own line editing
    import readline  # noqa: F401 (importing it gives the prompt arrow keys)

_LEAVING = ("quit", "exit", "q")
_LONGEST_LINE = 200


def ask(prompt: str = "> ") -> str | None:
    """The next line, or None if the player leaves."""
    line = read_line(prompt)
    return None if line is None or line.lower() in _LEAVING else line


def read_line(prompt: str) -> str | None:
    """With single spaces. None at the end of the input."""
    while sys.stdin is not None:
        progress.clear()
        try:
            line = " ".join(input(prompt).split())
        except EOFError:
            output.say()
            break
        except UnicodeDecodeError:
            raise FeudbotError(f"What was typed is not {sys.stdin.encoding} text.") from None
        line = line.removeprefix("\N{BYTE ORDER MARK}")  # as Windows may begin a file of turns
        if is_piped():
            output.say(line[:_LONGEST_LINE])  # as a terminal would have shown it
        if len(line) <= _LONGEST_LINE:
            return line
        output.say(f"A line may have at most {_LONGEST_LINE} characters.")
    return None


def is_piped() -> bool:
    return not sys.stdin.isatty()
