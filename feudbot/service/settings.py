"""What feudbot remembers between runs. Losing it costs nothing, so it never fails."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feudbot import paths
from feudbot.rules import LANGUAGES
from feudbot.rules.reading import Reading

if TYPE_CHECKING:
    from feudbot.review.reading import Overrides

FORMAT = 1


def last_language() -> str | None:
    """The language of the last position, or None before the first."""
    language = _load().get("language")
    return language if language in LANGUAGES else None


def remember_language(language: str) -> None:
    stored = _load()
    # A file from a later feudbot is left as it is.
    if stored.get("language") != language and stored.get("format", FORMAT) == FORMAT:
        text = json.dumps(stored | {"format": FORMAT, "language": language})
        with suppress(OSError):
            paths.write_atomically(_file(), f"{text}\n".encode())


def read_remembering(data: bytes, overrides: "Overrides") -> Reading:
    """The last language breaks a tie, and a language that is sure becomes the last."""
    from feudbot.review.reading import read_position  # which `--help` does not need

    reading = read_position(data, overrides, prefer=last_language())
    if not reading.language_guessed:
        remember_language(reading.position.language)
    return reading


def _file() -> Path:
    return paths.home() / "settings.json"


def _load() -> dict[str, Any]:
    try:
        stored = json.loads(_file().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}
