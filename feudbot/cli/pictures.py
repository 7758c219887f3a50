"""The `--image` option, which never destroys a file that feudbot did not draw."""

import os
from pathlib import Path

import click

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say


def _checked(_ctx: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """Before the thinking, so that none is wasted."""
    if name is None:
        return None
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on ~stranger)
    if path.suffix.lower() != ".png":
        raise click.BadParameter(say("usage_not_png"))
    if not path.parent.is_dir():
        raise FeudbotError(Message("picture_folder_missing", folder=str(path.parent)))
    if path.exists() and not may_replace(path):
        raise FeudbotError(Message("picture_not_ours", file=str(path)))
    return path


def may_replace(path: Path) -> bool:
    from feudbot.vision import headers

    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(headers.WATERMARK_BYTES)
    return not head or headers.is_own_picture(head)


image = click.option("--image", callback=_checked, metavar=Message("metavar_picture"))


def save(path: Path, picture: bytes) -> None:
    try:
        paths.save_for_user(path, picture)
    except OSError as error:
        cause = error.strerror or str(error)
        raise FeudbotError(Message("file_not_saved", file=str(path), cause=cause)) from None
