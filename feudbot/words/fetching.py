"""Downloading COR, the list that Danish Wordfeud judges by."""

import http.client
import io
import time
import urllib.error
import urllib.request

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.rules import TileSet
from feudbot.words import archives, official, store
from feudbot.words.cache import progress
from feudbot.words.importing import ImportReport, adopt, read_list

COR_SITE = "https://ordregister.dk"
COR_URL = f"{COR_SITE}/files/cor1.5.1.0.tsv"
SECONDS_OF_SILENCE = 30.0
MOST_SECONDS = 900.0
_REPORT_EVERY = 4 * 2**20  # bytes
_HINT = (
    "Danish Wordfeud judges by COR: get it with `feudbot words fetch da`, "
    "or hide this line with `feudbot words dismiss da`."
)
_DISMISSED = "hint-dismissed"


def fetch(
    language: str, url: str | None = None, timeout: float = SECONDS_OF_SILENCE
) -> ImportReport:
    """Download and import the official list. If that fails, the previous list stays in use."""
    tiles = TileSet.of(language)
    if tiles.language != "da":
        raise FeudbotError(
            f"Only the Danish list can be fetched: for {tiles.name}, "
            "download a list yourself and run `feudbot words import FILE`."
        )
    try:
        data = _download(url or COR_URL, timeout)
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise _failure(_cause(error)) from None
    progress.info("Importing COR")
    try:
        table, report = read_list(data, tiles.language, "the download")
    except FeudbotError:
        raise _failure("the address holds something else") from None
    if report.source != official.COR.name:
        raise _failure("the address holds something else")
    adopt(table, report)
    return report


def official_list_hint(language: str) -> str | None:
    """One line for the end of Danish advice, until COR is in use or the hint is dismissed."""
    if TileSet.of(language).language != "da":
        return None
    dismissed = store.exists(store.user_folder(language) / _DISMISSED)
    return None if dismissed or store.imported_source(language) == official.COR.name else _HINT


def dismiss_hint(language: str) -> None:
    with store.changing(language) as folder:
        paths.write_atomically(folder / _DISMISSED)


def _download(url: str, timeout: float) -> bytes:
    if not url.lower().startswith(("https://", "http://")):
        raise ValueError("the address must begin with https:// or http://")
    progress.info("Downloading COR")
    request = urllib.request.Request(url, headers={"User-Agent": "feudbot"})
    deadline, data = time.monotonic() + MOST_SECONDS, io.BytesIO()
    with urllib.request.urlopen(request, timeout=timeout) as response:
        promised = response.length or 0
        while max(promised, data.tell()) <= archives.MOST_BYTES:
            if not (chunk := response.read1(2**16)):
                if data.tell() < promised:
                    raise ValueError("the download broke off")
                return data.getvalue()
            if time.monotonic() > deadline:
                raise TimeoutError
            _report(data.tell(), data.tell() + len(chunk), promised)
            data.write(chunk)
    raise ValueError(f"it is larger than {archives.MOST_BYTES // 2**20} MB")


def _report(before: int, after: int, promised: int) -> None:
    if after // _REPORT_EVERY > before // _REPORT_EVERY:
        total = f" of {promised // 2**20}" if promised else ""
        progress.info(f"Downloading COR: {after // 2**20}{total} MB")


def _cause(error: Exception) -> str:
    if isinstance(error, urllib.error.HTTPError):
        return f"the server answered {error.code}"
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, TimeoutError):
        return "it took too long"
    if isinstance(reason, http.client.HTTPException):
        return "the download broke off"
    return str(getattr(reason, "strerror", None) or reason)


def _failure(cause: str) -> FeudbotError:
    return FeudbotError(
        f"COR could not be fetched ({cause}): download its .tsv file from {COR_SITE} "
        "and run `feudbot words import FILE`."
    )
