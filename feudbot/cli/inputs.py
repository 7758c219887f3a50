"""Where a command's position comes from: a file, a folder, standard input or the clipboard."""

import glob
import io
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from feudbot.cli import output
from feudbot.errors import FeudbotError, NoBoardError
from feudbot.render.text import counted
from feudbot.review.files import newest_first, pictures_in, read_file, read_stream
from feudbot.service import settings

if TYPE_CHECKING:
    from PIL.Image import Image

    from feudbot.rules.reading import Reading

OPTIONS = ("files", "paste", "language", "rack", "fixes", "scores", "passes")  # of `load`
MOST_TRIED = 20  # of a folder's newest pictures, in the search for a screenshot


@dataclass(frozen=True)
class Input:
    """A position as it was read, and what it was read from."""

    reading: "Reading"
    data: bytes
    path: Path | None  # None for standard input and the clipboard
    is_corrected: bool  # the position is not as the file has it


def load(
    files: Sequence[str],
    paste: bool = False,
    *,
    language: str | None = None,
    rack: str | None = None,
    fixes: tuple[str, ...] = (),
    scores: tuple[int, int] | None = None,
    passes: int | None = None,
) -> Input:
    """Read what `options.source` names. Of a folder or several files, take the newest."""
    if paste == bool(files):
        raise click.UsageError("Give either a screenshot or a position as FILE, or --paste.")
    from feudbot.review.reading import Overrides, read_position

    overrides = Overrides(language, rack, fixes, scores, passes)

    def read(data: bytes, path: Path | None = None) -> Input:
        reading = read_position(data, overrides, prefer=settings.last_language())
        return Input(reading, data, path, bool(fixes) or rack is not None)

    if paste:
        found = read(*_clipboard())
    elif list(files) == ["-"]:
        found = read(_standard_input())
    elif len(paths := expand(files)) == 1 and not paths[0].is_dir():
        found = read(read_file(paths[0]), paths[0])
    else:
        found = _newest(paths, read)
    if not found.reading.language_guessed:
        settings.remember_language(found.reading.position.language)
    return found


def expand(names: Iterable[str]) -> list[Path]:
    """Expand `~` and patterns such as `*.png`, which Windows' shells leave to the program."""
    paths = []
    for name in names:
        if os.path.lexists(name):
            paths.append(Path(name))
        else:
            pattern = os.path.expanduser(name)  # noqa: PTH111 (pathlib's raises on ~stranger)
            matches = sorted(glob.glob(pattern))  # noqa: PTH207 (pathlib's needs a root)
            paths.extend(map(Path, matches or [pattern]))
    return paths


def _newest(paths: list[Path], read: Callable[[bytes, Path], Input]) -> Input:
    """The newest file with a board in it. The note says which, as it may not be the one meant."""
    files = [file for path in paths for file in (pictures_in(path) if path.is_dir() else [path])]
    if not files:
        raise FeudbotError(f"There is no picture in {paths[0]}: save a screenshot there.")
    for skipped, path in enumerate(newest_first(files)[:MOST_TRIED]):
        try:
            found = read(read_file(path), path)
        except NoBoardError:
            continue
        except FeudbotError as error:
            raise FeudbotError(f"{path.name}: {error}") from None
        note = f"This is {path.name}, the newest screenshot, saved {_age(path)} ago."
        if skipped:
            note += f" No board was found in {counted(skipped, 'newer picture')}."
        return replace(found, reading=replace(found.reading, notes=(note, *found.reading.notes)))
    tried = counted(min(len(files), MOST_TRIED), "newest picture")
    raise FeudbotError(f"There is no Wordfeud board in the {tried}: name the screenshot itself.")


def _age(path: Path) -> str:
    seconds = max(0, time.time() - path.stat().st_mtime)
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return counted(int(seconds // length), unit)
    return counted(int(seconds), "second")


def _standard_input() -> bytes:
    if sys.stdin is None:
        raise FeudbotError("Standard input is closed: name a file instead.")
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        output.warn(f"Type or paste the position, then press {end}.")
    return read_stream(sys.stdin.buffer)


def _clipboard() -> tuple[bytes, Path | None]:
    from PIL import Image, ImageGrab

    try:
        copied = ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            return _as_file(copied), None
    except NotImplementedError:
        raise FeudbotError(
            "--paste needs a desktop with wl-clipboard or xclip: install one, or name a file."
        ) from None
    except (OSError, Image.DecompressionBombError):
        raise FeudbotError("The clipboard gave no usable picture: name a file instead.") from None
    if not copied:
        raise FeudbotError("There is no picture on the clipboard: copy a screenshot first.")
    path = newest_first(map(Path, copied))[0]  # files, copied in a file manager
    return read_file(path), path


def _as_file(picture: "Image") -> bytes:
    from feudbot.vision.picture import MAX_PIXELS

    if picture.width * picture.height > MAX_PIXELS:
        raise FeudbotError("The picture on the clipboard is too large: copy just the screenshot.")
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()
