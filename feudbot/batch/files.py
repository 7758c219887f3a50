"""Finding screenshots, and reading files without trusting their size."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.typed import MAX_POSITION_BYTES

_PICTURES = {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".heic", ".heif"}
_HEAD = 64  # bytes that tell a picture from text


def read_file(path: Path) -> bytes:
    """Return the bytes of a screenshot or a typed position."""
    try:
        with path.open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise _unreadable(path, error) from None


def read_stream(stream: BinaryIO) -> bytes:
    """Read up to one byte past the size limit, which is enough to have a large file refused."""
    from feudbot.vision import MAX_IMAGE_BYTES, looks_like_picture

    head = stream.read(_HEAD)
    limit = MAX_IMAGE_BYTES if looks_like_picture(head) else MAX_POSITION_BYTES
    return head + stream.read(limit + 1 - len(head))


def pictures_in(folder: Path) -> list[Path]:
    """Return a folder's pictures by name. Hidden files belong to a sync tool or the system."""
    try:
        named = [p for p in folder.iterdir() if p.suffix.lower() in _PICTURES]
    except OSError as error:
        raise _unreadable(folder, error) from None
    return sorted(path for path in named if not path.name.startswith(".") and path.is_file())


def newest_first(files: Iterable[Path]) -> list[Path]:
    """Sort files by age. Those copied in the same instant go by name, as cameras number them."""
    try:
        return sorted(files, key=lambda path: (path.stat().st_mtime_ns, path.name), reverse=True)
    except OSError as error:
        raise _unreadable(error.filename, error) from None


def _unreadable(path: object, error: OSError) -> FeudbotError:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return FeudbotError(Message("file_missing", file=str(path)))
    cause = error.strerror or str(error)
    return FeudbotError(Message("file_unreadable", file=str(path), cause=cause))
