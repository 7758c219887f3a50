"""What feudbot remembers between runs. Losing it costs nothing, so it never fails."""

import json
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES
from feudbot.rules.reading import Reading

if TYPE_CHECKING:
    from feudbot.review.reading import Overrides

FORMAT = 1


def last_language() -> str | None:
    """The language of the last position, or None before the first."""
    language = _load().get("language")
    return language if language in LANGUAGES else None


def used_languages() -> list[str]:
    """Those played, the latest first, and then those in which the player has words of their own."""
    return [*dict.fromkeys([*languages_in(_load()), *filter(_has_own_words, LANGUAGES)])]


def languages_in(stored: dict[str, Any]) -> list[str]:
    """`language` leads, since an earlier feudbot changes that key alone."""
    earlier = stored.get("languages")
    named = [stored.get("language"), *(earlier if isinstance(earlier, list) else ())]
    return [*dict.fromkeys(code for code in named if code in LANGUAGES)]


def remember_language(language: str) -> None:
    stored = _load()
    if stored.get("language") != language:
        _save(stored, [language, *languages_in(stored)])


def remember_earlier(languages: list[str]) -> None:
    """Languages from another device, which come after those that were played here."""
    stored = _load()
    if set(languages) - set(known := languages_in(stored)):
        _save(stored, known + languages)


def read_remembering(data: bytes, overrides: "Overrides", prefer: str | None = None) -> Reading:
    """`prefer` or else the last language breaks a tie. One that is sure becomes the last."""
    from feudbot.review.reading import read_position  # which `--help` does not need

    reading = read_position(data, overrides, prefer=prefer or last_language())
    if not reading.language_guessed:
        remember_language(reading.position.language)
    return reading


def _has_own_words(language: str) -> bool:
    from feudbot.words import list_files, own_words  # which `--help` does not need

    try:
        own = own_words(language)
        return bool(own.allowed or own.banned or own.notes) or list_files.is_imported(language)
    except FeudbotError:  # there is a file, and whoever opens it will say what is wrong
        return True


def _save(stored: dict[str, Any], languages: list[str]) -> None:
    if stored.get("format", FORMAT) != FORMAT:
        return  # a file from a later feudbot is left as it is
    known: dict[str, Any] = {"format": FORMAT, "language": languages[0]}
    if len(used := [*dict.fromkeys(languages)]) > 1:
        known["languages"] = used
    with suppress(OSError):
        paths.write_atomically(_file(), f"{json.dumps(stored | known)}\n".encode())


def _file() -> Path:
    return paths.home() / "settings.json"


def _load() -> dict[str, Any]:
    try:
        stored = json.loads(_file().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}
