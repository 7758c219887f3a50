"""The files that a list of files and folders stands for."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.review import watermark
from feudbot.review.files import pictures_in, read_file
from feudbot.rules.typed import parse_typed

_TYPED = {".json", ".txt"}


def gather(paths: Iterable[Path], in_folder: Callable[[Path], list[Path]]) -> list[Path]:
    """Each file once, in the order given, and those of a folder by name."""
    files: dict[str, Path] = {}
    for path in paths:
        for file in in_folder(path) if os.path.isdir(path) else [path]:  # noqa: PTH112 (no errors)
            files.setdefault(os.path.normcase(os.path.abspath(file)), file)  # noqa: PTH100
    return list(files.values())


def screenshots_in(folder: Path) -> list[Path]:
    """The pictures, less those that feudbot drew."""
    return [path for path in pictures_in(folder) if not _is_drawn(path)]


def positions_in(folder: Path) -> list[Path]:
    """The typed positions, less the pictures' labels."""
    labelled = {path.stem for path in pictures_in(folder)}
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _TYPED
        and not path.name.startswith(".")
        and path.stem not in labelled
        and _is_position(path)
    )


def _is_drawn(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return watermark.is_own_picture(file.read(watermark.HEAD))
    except OSError:  # reading it in earnest will say why
        return False


def _is_position(path: Path) -> bool:
    try:
        return path.is_file() and "board" in parse_typed(read_file(path)).fields
    except FeudbotError:
        return False
