"""Where feudbot's files live, and how they are written."""

import os
import tempfile
from pathlib import Path

import platformdirs


def bundled(name: str) -> Path:
    """`templates` or `dictionaries`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name


def home() -> Path:
    """The user's own data: words, imported lists, games. It may not exist yet."""
    return Path(os.environ.get("FEUDBOT_HOME") or platformdirs.user_data_dir("feudbot", False))


def cache() -> Path:
    """What can be rebuilt. It may not exist yet, and it may be read-only."""
    return Path(os.environ.get("FEUDBOT_CACHE") or platformdirs.user_cache_dir("feudbot", False))


def write_atomically(path: Path, *parts: bytes | memoryview) -> None:
    """A reader sees the old file or the whole new one, whatever happens meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
