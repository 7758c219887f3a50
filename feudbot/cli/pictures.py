"""The `--image` option, which never destroys a file that feudbot did not draw."""

import os
from pathlib import Path

import click

from feudbot.errors import FeudbotError
from feudbot.review import watermark


def _checked(_ctx: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """Before the thinking, so that none is wasted."""
    if name is None:
        return None
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on ~stranger)
    if path.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so give a name that ends in .png.")
    if not path.parent.is_dir():
        raise FeudbotError(f"There is no folder {path.parent} to save the picture in: make it.")
    if path.exists() and not may_replace(path):
        raise FeudbotError(f"{path} exists, and feudbot did not draw it: give --image a new name.")
    return path


def may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(watermark.HEAD)
    return not head or watermark.is_own_picture(head)


image = click.option(
    "--image", callback=_checked, metavar="OUT.png", help="Also save it as a picture."
)


def save(path: Path, picture: bytes) -> None:
    try:
        path.write_bytes(picture)
    except OSError as error:
        cause = error.strerror or error
        raise FeudbotError(f"{path} cannot be saved ({cause}): choose another place.") from None
