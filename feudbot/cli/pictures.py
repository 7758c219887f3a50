"""The `--image` option, which never destroys a file that feudbot did not draw."""

from pathlib import Path

import click

from feudbot import paths
from feudbot.batch.folders import is_drawn_by_feudbot
from feudbot.cli import options
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say


def _checked(_ctx: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """Refuse a bad `--image` before the thinking, so that none of it is wasted."""
    if name is None:
        return None
    path = options.place(name)
    if path.suffix.lower() != ".png":
        raise click.BadParameter(say("usage_not_png"))
    if not path.parent.is_dir():
        raise FeudbotError(Message("picture_folder_missing", folder=str(path.parent)))
    if path.exists() and not may_replace(path):
        raise FeudbotError(Message("picture_not_ours", file=str(path)))
    return path


def may_replace(path: Path) -> bool:
    """Return whether the file is empty or one of feudbot's own pictures."""
    return path.is_file() and (not path.stat().st_size or is_drawn_by_feudbot(path))


image = click.option("--image", callback=_checked, metavar=Message("metavar_picture"))


def save(path: Path, picture: bytes) -> None:
    try:
        paths.save_for_user(path, picture)
    except OSError as error:
        cause = error.strerror or str(error)
        raise FeudbotError(Message("file_not_saved", file=str(path), cause=cause)) from None
