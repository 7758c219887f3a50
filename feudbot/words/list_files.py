"""The lists on disk: those that come with feudbot, and those that the user imported."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import LANGUAGES, TileSet
from feudbot.words import cache, official, packing
from feudbot.words.dictionaries import STANDARD, dictionary_in_use, use_dictionary
from feudbot.words.official import DANISH_ABBREVIATIONS
from feudbot.words.spelling import spelling_of
from feudbot.words.table import Mark, WordTable

DAMAGE = (OSError, EOFError, ValueError, LookupError, zlib.error)
_SECONDS_TO_WAIT = 30


class NotDownloadedError(FeudbotError):
    """The phone app has yet to load this bundled file."""

    def __init__(self, path: Path) -> None:
        super().__init__(Message("list_not_downloaded", language=TileSet.of(path.parent.name).name))
        self.part = part_of(path)


def part_of(path: Path) -> str:
    """The name of the phone app's download that holds a bundled file."""
    language = path.parent.name
    return f"{language}-forms" if path.stem in ("forms", "definitions") else language


def user_folder(language: str) -> Path:
    return paths.home() / "words" / TileSet.of(language).language


def imported_path(language: str) -> Path:
    return user_folder(language) / "imported.gz"


def imported_forms_path(language: str) -> Path:
    return user_folder(language) / "forms.gz"


def bundled_path(language: str, name: str = "words") -> Path:
    return paths.bundled("dictionaries") / TileSet.of(language).language / f"{name}.gz"


def files_in_use() -> list[Path]:
    """Every file that decides which words may be played, whether or not it exists."""
    own = ("imported.gz", "dictionary.json", "allowed.txt", "banned.txt")
    return [
        path
        for language in LANGUAGES
        for path in (bundled_path(language), *(user_folder(language) / name for name in own))
    ]


def exists(path: Path) -> bool:
    """A folder that cannot be entered must not pass for one without bans."""
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise FeudbotError(
            Message("word_file_unreadable", file=str(path), cause=error.strerror)
        ) from None
    return True


def is_imported(language: str) -> bool:
    return exists(imported_path(language))


def source_in_use(language: str) -> str | None:
    """What the list was made from. A phone app may come with an official one."""
    path = imported_path(language) if is_imported(language) else bundled_path(language)
    try:
        return packing.source_of(path.read_bytes())
    except DAMAGE:
        return None


def list_in_use(language: str, dictionary: str | None = None) -> tuple[WordTable, str]:
    """The chosen dictionary, the imported list or the bundled one, and its name for people."""
    if (name := dictionary or dictionary_in_use(language)) != STANDARD:
        return bundled_list(language, name), Message(f"source_{name}")
    if not is_imported(language):
        return bundled_list(language), Message("source_bundled")
    path = imported_path(language)
    try:
        packed = path.read_bytes()
        source = packing.source_of(packed)
        return _table(packed, language, "word_list"), Message("source_imported", source=source)
    except DAMAGE:
        raise FeudbotError(
            Message("imported_list_damaged", file=str(path), language=language)
        ) from None


def bundled_list(language: str, name: str = "words") -> WordTable:
    with reading_bundled(bundled_path(language, name)) as path:
        return _table(path.read_bytes(), language, "word_list")


def everyday_words(language: str) -> WordTable:
    with reading_bundled(bundled_path(language, "common")) as path:
        return _table(path.read_bytes(), language, "everyday_words")


def save_imported(
    language: str, packed: bytes, table: WordTable, forms: bytes | None
) -> Path | None:
    """Returns where the earlier imported list is now kept, if it was another one."""
    with changing(language):
        earlier = _set_aside(language, packed)
        if forms:  # first, so that a full disk leaves the old list in use
            paths.write_atomically(imported_forms_path(language), forms)
        paths.write_atomically(imported_path(language), packed)
        if not forms:
            imported_forms_path(language).unlink(missing_ok=True)
        aside_path(language, packed).unlink(missing_ok=True)  # it is back in use
        use_dictionary(language, STANDARD)
    cache.keep(packed, TileSet.of(language), table)
    return earlier


def aside_path(language: str, packed: bytes) -> Path:
    """Named by its content, so that no list is kept twice."""
    try:
        content = gzip.decompress(packed)
    except DAMAGE:
        content = packed
    return user_folder(language) / f"imported-aside-{hashlib.sha256(content).hexdigest()[:12]}.gz"


def _set_aside(language: str, new: bytes) -> Path | None:
    if not is_imported(language):
        return None
    aside = aside_path(language, earlier := imported_path(language).read_bytes())
    if aside == aside_path(language, new):
        return None
    paths.write_atomically(aside, earlier)
    return aside


@contextmanager
def reading_bundled(path: Path) -> Iterator[Path]:
    try:
        yield path
    except DAMAGE:
        if paths.IN_BROWSER and not path.exists():
            raise NotDownloadedError(path) from None
        raise FeudbotError(Message("bundled_list_damaged", file=str(path))) from None


@contextmanager
def changing(language: str) -> Iterator[Path]:
    """The user's folder for a language, locked against other threads and commands."""
    folder = user_folder(language)
    try:
        with paths.locked(folder / ".lock", _SECONDS_TO_WAIT):
            yield folder
    except TimeoutError:
        raise FeudbotError(Message("words_locked", folder=str(folder))) from None
    except OSError as error:
        raise FeudbotError(
            Message("words_not_saved", folder=str(folder), cause=error.strerror)
        ) from None


def _table(packed: bytes, language: str, what: str) -> WordTable:
    return cache.cached(packed, TileSet.of(language), what, lambda: unpacked(packed, language))


def unpacked(packed: bytes, language: str) -> WordTable:
    spelling, (letters, marks) = spelling_of(language), packing.unpack(packed)
    is_danish_official = packing.source_of(packed) in (official.COR.name, official.RO_NAME)
    if not is_danish_official or packing.format_of(packed) > 1:
        return WordTable.of_rows(letters, marks, spelling)
    # Format 1 was imported without abbreviations, and with COR's genitives as unsure.
    table = WordTable.of_rows(letters, np.full_like(marks, Mark.SURE), spelling)
    return table.with_entries(((word, Mark.SURE) for word in DANISH_ABBREVIATIONS), spelling)
