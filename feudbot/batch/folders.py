"""The files that a list of files and folders stands for."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from feudbot.batch.files import pictures_in, read_file
from feudbot.errors import FeudbotError
from feudbot.rules.typed import parse_typed
from feudbot.vision import headers

_TYPED = {".json", ".txt"}
# What notes, logs and other programs' files are refused with.
_OTHER_FILES = {"not_a_position", "position_file_empty", "position_too_large"}


def gather(paths: Iterable[Path], in_folder: Callable[[Path], list[Path]]) -> list[Path]:
    """Return each file once, in the order given, with a folder's files sorted by name."""
    files: dict[str, Path] = {}
    for path in paths:
        for file in in_folder(path) if os.path.isdir(path) else [path]:  # noqa: PTH112 (no errors)
            files.setdefault(os.path.normcase(os.path.abspath(file)), file)  # noqa: PTH100
    return list(files.values())


def with_subfolders(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield each folder and then those within it. Links are followed, but to no folder twice."""
    waiting, seen = list(paths)[::-1], set()
    while waiting:
        path = waiting.pop()
        if (real := _real(path)) not in seen or not os.path.isdir(path):  # noqa: PTH112
            seen.add(real)
            yield path
            waiting += filter(_can_be_listed, reversed(_subfolders(path)))


def skipped_folders(paths: Sequence[Path], unwanted: Path | None = None) -> list[Path]:
    """Return the subfolders of `paths` that are neither among them nor `unwanted`."""
    known = {_real(path) for path in (*paths, unwanted) if path}
    return [folder for path in paths for folder in _subfolders(path) if _real(folder) not in known]


def screenshots_in(folder: Path) -> list[Path]:
    """Return a folder's pictures, without those that feudbot drew."""
    return [path for path in pictures_in(folder) if not is_drawn_by_feudbot(path)]


def positions_in(folder: Path) -> list[Path]:
    """Return a folder's typed positions, mistyped ones too, without the pictures' labels."""
    labelled = {path.stem for path in pictures_in(folder)}
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _TYPED
        and not path.name.startswith(".")
        and path.stem not in labelled
        and _is_position(path)
    )


def _subfolders(path: Path) -> list[Path]:
    try:
        shown = [inner for inner in path.iterdir() if not inner.name.startswith(".")]
    except (OSError, ValueError):  # a file, or else reading it in earnest will say why
        return []
    return sorted(filter(os.path.isdir, shown))


def _can_be_listed(folder: Path) -> bool:
    try:
        os.scandir(folder).close()
    except OSError:
        return False
    return True


def _real(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def is_drawn_by_feudbot(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return headers.is_own_picture(file.read(headers.WATERMARK_BYTES))
    except OSError:  # reading it in earnest will say why
        return False


def _is_position(path: Path) -> bool:
    """Return whether the file is meant as a position, even if it has a mistake in it."""
    try:
        fields = parse_typed(read_file(path)).fields if path.is_file() else {}
    except FeudbotError as error:
        return error.code not in _OTHER_FILES
    return "board" in fields or "rack" in fields
