"""Where feudbot's files live, and how they are written."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

IN_BROWSER = sys.platform == "emscripten"  # where files are memory, so `browser_cache` is the cache
_NAME_IN_DRAFT = 50  # characters, so that a long name still fits the file system
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)  # seconds, about one in all


def bundled(name: str) -> Path:
    """`templates` or `dictionaries`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def home() -> Path:
    """The user's own data: words, imported lists, games. It may not exist yet."""
    return Path(os.environ.get("FEUDBOT_HOME") or _platform().user_data_dir)


def cache() -> Path:
    """What can be rebuilt. It may not exist yet, and it may be read-only."""
    return Path(os.environ.get("FEUDBOT_CACHE") or _platform().user_cache_dir)


def _platform() -> Any:
    from platformdirs import PlatformDirs  # which a browser lacks

    return PlatformDirs("feudbot", False)


@contextmanager
def locked(path: Path, seconds: float = -1) -> Iterator[None]:
    """Against other threads and commands, or `TimeoutError`. A browser locks by itself."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if IN_BROWSER:
        yield
        return
    from filelock import FileLock  # slow to import, and only changes need it

    with FileLock(path, timeout=seconds):
        yield


def write_atomically(path: Path, *parts: bytes | memoryview, mode: int = 0o600) -> None:
    """A reader sees the old file or the whole new one, whatever happens meanwhile.

    Only its owner can read the file, unless `mode` says otherwise.
    """
    with drafted(path, *parts, mode=mode):
        pass


@contextmanager
def drafted(path: Path, *parts: bytes | memoryview, mode: int = 0o600) -> Iterator[Path]:
    """Write the file under another name now, and put it in place only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:_NAME_IN_DRAFT]}.{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        yield draft
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def unused_name(path: Path, label: str) -> Path:
    """A name beside the file, such as `banned-damaged-1.txt`."""
    names = (path.with_stem(f"{path.stem}-{label}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def save_for_user(path: Path, *parts: bytes) -> None:
    """`write_atomically` for a file that the user named. Its links and its permissions stay."""
    path = Path(os.path.realpath(path))
    try:
        with path.open("r+b") as old:  # which a read-only file refuses
            mode = stat.S_IMODE(os.fstat(old.fileno()).st_mode)
    except FileNotFoundError:
        write_atomically(path, *parts, mode=0o666)
        return
    write_atomically(path, *parts, mode=mode)
    with suppress(OSError):  # some file systems have no permissions to set
        path.chmod(mode)  # the umask may have taken some away


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while the file is open, as a reader or a virus scanner has it briefly."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)
