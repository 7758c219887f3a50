"""What `--paste` takes: a picture, or a file that was copied in a file manager."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PIL import Image, ImageGrab

from feudbot.batch.files import newest_first, read_file
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.vision.picture import MAX_PIXELS

# Without the test, AppleScript would make a path of any copied text.
_FINDER = (
    "if (clipboard info for «class furl») is not {} "
    "then return POSIX path of (the clipboard as «class furl»)"
)
_PASTERS = {  # by the variable that shows its kind of desktop
    "WAYLAND_DISPLAY": ["wl-paste", "-t"],
    "DISPLAY": ["xclip", "-selection", "clipboard", "-o", "-t"],
}
_FILE_LISTS = ("text/uri-list", "x-special/gnome-copied-files")
_FILE_URI = re.compile(rb"^file://(?:localhost)?(/[^\r\n\0]*)", re.MULTILINE)
_PATIENCE = 10  # seconds, for the program that owns the clipboard


def pasted() -> tuple[bytes, Path | None]:
    """Return the clipboard's bytes. A file comes first, since a Mac also offers its icon."""
    try:
        # A screenshot tool may name a file that it has deleted again.
        copied = list(filter(os.path.exists, _copied_files())) or ImageGrab.grabclipboard()
        if isinstance(copied, Image.Image):
            return _as_file(copied), None
    except NotImplementedError:
        raise FeudbotError(Message("clipboard_unsupported")) from None
    except (OSError, subprocess.TimeoutExpired, Image.DecompressionBombError):
        raise FeudbotError(Message("clipboard_unusable")) from None
    if not copied:
        raise FeudbotError(Message("clipboard_empty"))
    path = newest_first(map(Path, copied))[0]
    return read_file(path), path


def _copied_files() -> list[str]:
    """Return the files on the clipboard. On Windows, Pillow finds them instead."""
    if sys.platform == "darwin":
        return [os.fsdecode(_answer("osascript", "-e", _FINDER).removesuffix(b"\n"))]
    programs = [command for display, command in _PASTERS.items() if display in os.environ]
    lists = (_FILE_URI.findall(_answer(*ask, kind)) for ask in programs for kind in _FILE_LISTS)
    return [os.fsdecode(unquote_to_bytes(uri)) for uri in next(filter(None, lists), [])]


def _answer(*command: str) -> bytes:
    try:
        return subprocess.run(command, capture_output=True, timeout=_PATIENCE, check=False).stdout
    except FileNotFoundError:
        return b""


def _as_file(picture: Image.Image) -> bytes:
    if picture.width * picture.height > MAX_PIXELS:
        raise FeudbotError(Message("clipboard_too_large"))
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()
