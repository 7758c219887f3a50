"""Imported word lists. A language has one in use, and any others are set aside beside it."""

import gzip
import io
from typing import Annotated

from msgspec import Meta, Struct

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import LANGUAGES, TileSet
from feudbot.service.request import Request
from feudbot.words import archives, list_files, packing
from feudbot.words.lines import MOST_LINES
from feudbot.words.spelling import spelling_of
from feudbot.words.table import WIDTH, Mark


class WhichAside(Request):
    name: Annotated[str, Meta(max_length=100)]


class ListAside(Struct):
    name: str
    about: str


class ListsAside(Struct):
    things: list[ListAside]


def aside() -> ListsAside:
    """The word lists that an import or a restore has set aside: each `name`, and `about` it."""
    things = []
    for name, language in _names_aside().items():
        packed = (paths.home() / name).read_bytes()
        things.append(ListAside(name, describe(packed, language) or _unreadable(name)))
    return ListsAside(things)


def use_aside(asked: WhichAside) -> ListsAside:
    """Use it, and set aside the one that was in use."""
    language = _language_of(asked.name)
    packed = (paths.home() / asked.name).read_bytes()
    if not is_sound(packed, language):
        raise FeudbotError(_unreadable(asked.name))
    list_files.save_imported(language, packed, list_files.unpacked(packed, language), None)
    return aside()


def delete_aside(asked: WhichAside) -> ListsAside:
    """Delete it for good."""
    _language_of(asked.name)
    (paths.home() / asked.name).unlink(missing_ok=True)
    return aside()


def is_within_limits(packed: bytes) -> bool:
    """Whether it is whole, and may be unpacked. A few bytes of gzip can hold gigabytes."""
    lines = 0
    try:
        with gzip.open(io.BytesIO(packed)) as file:
            while chunk := file.read(2**20):
                lines += chunk.count(b"\n")
                if file.tell() > archives.MOST_BYTES or lines > MOST_LINES + 1:
                    return False
    except list_files.DAMAGE:
        return False
    return True


def is_sound(packed: bytes, language: str) -> bool:
    if not is_within_limits(packed):
        return False
    try:
        packing.source_of(packed)
        letters, marks = packing.unpack(packed)
        rows = spelling_of(language).code_rows(letters, WIDTH)
    except list_files.DAMAGE:
        return False
    return bool(len(rows) and rows[:, :2].all() and marks.max() <= max(Mark))


def describe(packed: bytes, language: str) -> Message | None:
    try:
        source, count = packing.source_of(packed), gzip.decompress(packed).count(b"\n") - 1
    except list_files.DAMAGE:
        return None
    return Message("aside_list", language=TileSet.of(language).name, source=source, count=count)


def _names_aside() -> dict[str, str]:
    return {
        path.relative_to(paths.home()).as_posix(): language
        for language in LANGUAGES
        for path in sorted(list_files.user_folder(language).glob("imported-aside-*.gz"))
    }


def _language_of(name: str) -> str:
    if (language := _names_aside().get(name)) is None:
        raise FeudbotError(Message("aside_gone"))
    return language


def _unreadable(name: str) -> Message:
    return Message("aside_unreadable", name=name)
