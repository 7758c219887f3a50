"""A word list's bytes, from a plain file or from inside a zip, gzip or tar file."""

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from feudbot.errors import FeudbotError
from feudbot.messages import Message

MOST_BYTES = 256 * 2**20  # packed or unpacked; several times the largest official list
_BESIDE_THE_LIST = re.compile(
    r"^\.|read_?me|l(æ|ae|e)s_?m(ig|eg)|licen[cs]|lisens|copying|\.(pdf|html?|md|docx?)$", re.I
)
_DAMAGE = (OSError, EOFError, ValueError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


def read_file(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise FeudbotError(Message("word_file_is_folder", file=str(path)))
        with path.open("rb") as file:
            return _limited(file, str(path))
    except FileNotFoundError:
        raise FeudbotError(Message("word_file_not_found", file=str(path))) from None
    except OSError as error:
        raise FeudbotError(
            Message("word_file_unreadable", file=str(path), cause=error.strerror)
        ) from None


def unpacked(data: bytes, name: str) -> bytes:
    try:
        if data.startswith(b"\x1f\x8b"):
            with gzip.open(io.BytesIO(data)) as file:
                data = _limited(file, name)
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return _from_zip(data, name)
        return _from_tar(data, name) if data[257:263] in (b"ustar\0", b"ustar ") else data
    except (*_DAMAGE, RuntimeError):  # zipfile's error for a password or an unknown method
        raise FeudbotError(Message("archive_damaged", file=name)) from None


def _limited(file: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(2**20):
        data.write(chunk)
        if data.tell() > MOST_BYTES:
            raise FeudbotError(
                Message("word_file_too_large", file=name, megabytes=MOST_BYTES // 2**20)
            )
    return data.getvalue()


def _from_zip(data: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = [member.filename for member in archive.infolist() if not member.is_dir()]
        if {"[Content_Types].xml", "mimetype"} & set(members):
            raise FeudbotError(Message("word_file_is_document", file=name))
        with archive.open(_the_list(members, name)) as file:
            return _limited(file, name)


def _from_tar(data: bytes, name: str) -> bytes:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        members = [member.name for member in archive if member.isfile()]
        return _limited(archive.extractfile(_the_list(members, name)) or io.BytesIO(), name)


def _the_list(members: list[str], name: str) -> str:
    lists = [path for path in members if not _BESIDE_THE_LIST.search(PurePosixPath(path).name)]
    # Norsk Ordbank comes with its tables of lemmas and paradigms.
    lists = [path for path in lists if "fullform" in PurePosixPath(path).name.lower()] or lists
    if len(lists) != 1:
        raise FeudbotError(Message("archive_ambiguous", file=name, count=len(lists)))
    return lists[0]
