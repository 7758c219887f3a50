"""What every command shares: how it is found, and how it ends."""

import atexit
import errno
import gc
import os
import sys
from typing import Any

import click

from feudbot.cli import output, progress
from feudbot.errors import FeudbotError

REFUSED = 1
INTERRUPTED = 130  # as shells report Ctrl-C
PIPE_CLOSED = 141  # and a reader that has left


class Commands(click.Group):
    """A group in which `feudbot FILE` means `feudbot best FILE`."""

    def main(self, *args: Any, **settings: Any) -> Any:
        output.prepare_streams()
        # numba makes a great many lasting objects as it loads. Sweeping them again and again,
        # and once more at the end, would take a tenth of the whole command.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)
        # On Windows, click would also take the rack AEHKRS? for a file pattern.
        settings.setdefault("windows_expand_args", False)
        return super().main(*args, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        own = {name for option in self.get_params(ctx) for name in option.opts}
        if args and args[0] not in own | self.commands.keys() and not _is_mistyped(args[0]):
            args = ["best", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with progress.shown():
                result = super().invoke(ctx)
            sys.stdout.flush()  # so that a closed pipe or a full disk shows here
        except FeudbotError as error:
            output.warn(str(error))
            ctx.exit(REFUSED)
        except KeyboardInterrupt:
            output.warn("Stopped.")
            ctx.exit(INTERRUPTED)
        except OSError as error:
            ctx.exit(_report(error))
        return result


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
    output.warn(f"The command could not finish: {error.strerror or error}{where}.")
    return REFUSED
