"""What every command shares: how it is found, and how it ends."""

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from typing import Any

import click

from feudbot.cli import output, progress, voice
from feudbot.cli.help import translate_click, worded
from feudbot.errors import FeudbotError
from feudbot.messages import Message

REFUSED = 1
INTERRUPTED = 130  # as shells report Ctrl-C
PIPE_CLOSED = 141  # and a reader that has left


class Commands(click.Group):
    """In this group, `feudbot FILE` means `feudbot best FILE`."""

    def main(self, args: Sequence[str] | None = None, *more: Any, **settings: Any) -> Any:
        output.prepare_streams()
        # numba makes a great many lasting objects as it loads. Sweeping them again and again,
        # and once more at the end, would take a tenth of the whole command.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        translate_click()
        # Left to find them on Windows, click would take the rack AEHKRS? for a file pattern.
        args = sys.argv[1:] if args is None else args
        with voice.chosen_by(args):
            return click.Group.main(worded(self), args, *more, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {name for option in self.get_params(ctx) for name in option.opts}
        first, *_ = _after_ui(args) or ["--help"]
        if first not in own | self.commands.keys() and not _is_mistyped(first):
            args = ["best", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown():
                result = super().invoke(ctx)
            sys.stdout.flush()  # so that a closed pipe or a full disk shows here
        except FeudbotError as error:
            output.warn(error.message)
            ctx.exit(REFUSED)
        except KeyboardInterrupt:
            output.warn(Message("command_stopped"))
            ctx.exit(INTERRUPTED)
        except OSError as error:
            ctx.exit(_report(error))
        return result


def _after_ui(args: list[str]) -> list[str]:
    if args and args[0].partition("=")[0] == "--ui":
        return _after_ui(args[1 if "=" in args[0] else 2 :])
    return args


def _is_mistyped(word: str) -> bool:
    """A bare word that names no file was meant as a command."""
    return word.isalpha() and not os.path.lexists(word)


def _report(error: OSError) -> int:
    """Say what the system refused, and give the exit status."""
    output.drop_unwritten()
    # Windows reports a closed pipe as an invalid argument.
    if error.errno in (errno.EPIPE, errno.EINVAL) and error.filename is None:
        return PIPE_CLOSED
    where = f" ({error.filename})" if error.filename else ""
    output.warn(Message("command_failed", cause=f"{error.strerror or error}{where}"))
    return REFUSED
