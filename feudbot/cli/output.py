"""Writing to the terminal or a pipe. Each function here first takes the spinner away."""

import io
import json
import os
import sys
from typing import TYPE_CHECKING

from feudbot.cli import progress, voice
from feudbot.render.sentences.advice import doubt_lines
from feudbot.render.text import printable
from feudbot.rules.reading import Reading

if TYPE_CHECKING:
    from rich.console import RenderableType

_LETTERS = "ÆØÅÄÖÜÑÇ"
_PIPE_WIDTH = 120


def say(text: str = "") -> None:
    """Plain lines on standard output."""
    progress.clear()
    print(printable(text))


def warn(text: str) -> None:
    """Plain lines on standard error."""
    progress.clear()
    print(printable(text), file=sys.stderr)


def warn_of_doubts(reading: Reading) -> None:
    """For when standard output goes to a program."""
    for line in doubt_lines(reading):
        warn(line)


def say_json(data: object) -> None:
    """One line of JSON, in escapes where the stream is not UTF-8, so that any reader is right."""
    progress.clear()
    escaped = sys.stdout.encoding.lower() not in ("utf-8", "utf8")
    print(json.dumps(voice.for_programs(data), ensure_ascii=escaped))


def show(*parts: "RenderableType") -> None:
    """Boards and tables on standard output, in colour where it has any."""
    from rich.console import Console

    progress.clear()
    width = None if sys.stdout.isatty() or "COLUMNS" in os.environ else _PIPE_WIDTH
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    if console.legacy_windows:  # which takes its colours from system calls, not from codes
        console.print(*parts, sep="\n", crop=False)
        return
    with console.capture() as drawn:
        for part in parts:
            console.print(part, crop=False)
    for line in drawn.get().splitlines():
        print(line.rstrip(" "))


def prepare_streams() -> None:
    """Keep the encoding that the reader expects, unless it lacks the game's letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            try:
                _LETTERS.encode(stream.encoding)
                stream.reconfigure(errors="backslashreplace")
            except UnicodeEncodeError:
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def drop_unwritten() -> None:
    """Python flushes once more as it exits, and would complain a second time."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
