"""The lists on disk: those that come with feudbot, and those that the user imported."""

import zlib
from pathlib import Path

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.rules import TileSet
from feudbot.words import packing
from feudbot.words.cache import cached
from feudbot.words.spelling import spelling_of
from feudbot.words.table import Table

_DAMAGE = (OSError, EOFError, ValueError, IndexError, zlib.error)


def user_folder(language: str) -> Path:
    return paths.home() / "words" / TileSet.of(language).language


def imported_path(language: str) -> Path:
    return user_folder(language) / "imported.gz"


def bundled_path(language: str, name: str = "words") -> Path:
    return paths.bundled("dictionaries") / TileSet.of(language).language / f"{name}.gz"


def is_imported(language: str) -> bool:
    try:
        return imported_path(language).is_file()
    except OSError:
        return False


def list_in_use(language: str) -> tuple[Table, str]:
    """The imported list if there is one, or else the bundled one, and what it was made from."""
    if not is_imported(language):
        return bundled_list(language)
    path = imported_path(language)
    try:
        return _open(path, language, "word list")
    except _DAMAGE:
        raise FeudbotError(
            f"The imported list {path} cannot be read: import it again, "
            f"or go back to the bundled one with `feudbot words reset {language}`."
        ) from None


def bundled_list(language: str) -> tuple[Table, str]:
    return _open_bundled(language, "words", "word list")


def everyday_words(language: str) -> Table:
    return _open_bundled(language, "common", "everyday words")[0]


def _open_bundled(language: str, name: str, what: str) -> tuple[Table, str]:
    path = bundled_path(language, name)
    try:
        return _open(path, language, what)
    except _DAMAGE:
        raise FeudbotError(f"{path} is missing or damaged: install feudbot again.") from None


def _open(path: Path, language: str, what: str) -> tuple[Table, str]:
    packed, spelling = path.read_bytes(), spelling_of(language)
    source = packing.source_of(packed)
    table = cached(packed, spelling.tiles, what, lambda: Table.of(packing.unpack(packed), spelling))
    return table, source
