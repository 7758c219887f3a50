"""Where feudbot's files live, and how they are written."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

IN_BROWSER = sys.platform == "emscripten"  # where files are memory, so a cache on disk is no gain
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


def write_atomically(path: Path, *parts: bytes | memoryview) -> None:
    """A reader sees the old file or the whole new one, whatever happens meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        _replace(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses while the file is open, as a reader or a virus scanner has it briefly."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)
