"""Fetching COR, the list that Danish Wordfeud judges by."""

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.rules import TileSet
from feudbot.words import official, store
from feudbot.words.cache import progress
from feudbot.words.importing import ImportReport, adopt, read_list

COR_SITE = "https://ordregister.dk"
COR_URL = f"{COR_SITE}/files/cor1.5.1.0.tsv"
SECONDS_OF_SILENCE = 30.0
_HINT = (
    "Danish Wordfeud judges by COR: get it with `feudbot words fetch da`, "
    "or hide this line with `feudbot words dismiss da`."
)
_DISMISSED = "hint-dismissed"


def fetch(
    language: str, url: str | None = None, timeout: float = SECONDS_OF_SILENCE
) -> ImportReport:
    """Download and import the official list. If that fails, the previous list stays in use."""
    from feudbot.words.downloading import download  # whose imports would slow every command

    tiles = TileSet.of(language)
    if tiles.language != "da":
        raise FeudbotError(
            f"Only the Danish list can be fetched: for {tiles.name}, "
            "download a list yourself and run `feudbot words import FILE`."
        )
    try:
        data = download(url or COR_URL, timeout)
    except FeudbotError as error:
        raise _failure(str(error)) from None
    progress.info("Importing COR")
    try:
        table, report = read_list(data, tiles.language, "the download")
    except FeudbotError:
        raise _failure("the address holds something else") from None
    if report.source != official.COR.name:
        raise _failure("the address holds something else")
    adopt(table, report)
    return report


def can_fetch(language: str) -> bool:
    """Whether the language has an official list to fetch, and it is not yet in use."""
    is_danish = TileSet.of(language).language == "da"
    return is_danish and store.imported_source(language) != official.COR.name


def official_list_hint(language: str) -> str | None:
    """One line for the end of Danish advice, until COR is in use or the hint is dismissed."""
    dismissed = store.exists(store.user_folder(language) / _DISMISSED)
    return _HINT if can_fetch(language) and not dismissed else None


def dismiss_hint(language: str) -> None:
    with store.changing(language) as folder:
        paths.write_atomically(folder / _DISMISSED)


def _failure(cause: str) -> FeudbotError:
    return FeudbotError(
        f"COR could not be fetched ({cause}): download its .tsv file from {COR_SITE} "
        "and run `feudbot words import FILE`."
    )
