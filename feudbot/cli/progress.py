"""Showing what slow steps log to `feudbot.progress`, on standard error."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from feudbot.messages import Message, Voice, current_voice, say, speaking
from feudbot.render.text import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_BAR = 24  # characters


class _Display(logging.Handler):
    """A spinner with the time so far on a terminal, and plain lines anywhere else."""

    spinner: "Progress | None" = None
    voice = Voice()  # the command's, since any thread may log

    def emit(self, record: logging.LogRecord) -> None:
        with speaking(self.voice):
            message = printable(
                record.msg if isinstance(record.msg, Message) else record.getMessage()
            )
        if record.levelno > logging.INFO or not sys.stderr.isatty():
            self.clear()
            print(message, file=sys.stderr, flush=True)
        else:
            self.spin(message)

    def spin(self, message: str) -> None:
        if self.spinner is None:
            self.spinner = _spinner()
            self.spinner.add_task(message)
            self.spinner.start()
        self.spinner.update(self.spinner.task_ids[0], description=message, refresh=True)

    def clear(self) -> None:
        if self.spinner is not None:
            self.spinner.stop()
            self.spinner = None


_display = _Display()
clear = _display.clear


def busy(message: str) -> None:
    """Reassure someone who is watching. Logs and pipes get nothing."""
    if sys.stderr.isatty():
        _display.spin(printable(message))


class Bar:
    """A bar shows how far a long job has come, if standard error is a terminal."""

    def __init__(self, label: str) -> None:
        self.label, self.start = label, time.monotonic()

    def show(self, done: int, total: int) -> None:
        filled = _BAR * done // max(total, 1)
        bar = f"{'#' * filled:.<{_BAR}}"
        text = say("progress_bar", label=self.label, bar=bar, done=done, total=total)
        if done > 2:
            left = (time.monotonic() - self.start) * (total - done) / done
            text += (
                say("minutes_left", count=left / 60)
                if left > 90
                else say("seconds_left", count=left)
            )
        busy(text)
        if _display.spinner:  # which starts anew after each line of output
            _display.spinner.tasks[0].start_time = self.start


@contextmanager
def shown() -> Iterator[None]:
    logger = logging.getLogger("feudbot.progress")
    logger.setLevel(logging.INFO)
    _display.voice = current_voice()
    logger.addHandler(_display)
    try:
        yield
    finally:
        logger.removeHandler(_display)
        clear()


def _spinner() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    console = Console(stderr=True)
    return Progress(
        SpinnerColumn("line" if console.options.ascii_only else "dots"),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
