"""Fetching COR, the list that Danish Wordfeud judges by."""

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.words import official, store
from feudbot.words.cache import progress
from feudbot.words.importing import ImportReport, adopt, read_list

COR_SITE = "https://ordregister.dk"
COR_URL = f"{COR_SITE}/files/cor1.5.1.0.tsv"
SECONDS_OF_SILENCE = 30.0
_DISMISSED = "hint-dismissed"


def fetch(
    language: str, url: str | None = None, timeout: float = SECONDS_OF_SILENCE
) -> ImportReport:
    """Download and import the official list. If that fails, the previous list stays in use."""
    from feudbot.words.downloading import download  # whose imports would slow every command

    tiles = TileSet.of(language)
    if tiles.language != "da":
        raise FeudbotError(Message("nothing_to_fetch", language=tiles.name))
    try:
        data = download(url or COR_URL, timeout)
    except FeudbotError as error:
        raise _failure(error.message) from None
    progress.info(Message("importing_cor"))
    try:
        table, report = read_list(data, tiles.language, "the download")
    except FeudbotError:
        raise _failure(Message("download_not_cor")) from None
    if report.source != official.COR.name:
        raise _failure(Message("download_not_cor"))
    adopt(table, report)
    return report


def can_fetch(language: str) -> bool:
    """Whether the language has an official list to fetch, and it is not yet in use."""
    return not paths.IN_BROWSER and _lacks_official_list(language)


def _lacks_official_list(language: str) -> bool:
    is_danish = TileSet.of(language).language == "da"
    return is_danish and store.source_in_use(language) != official.COR.name


def official_list_hint(language: str) -> str | None:
    """One line for the end of Danish advice, until COR is in use or the hint is dismissed."""
    dismissed = store.exists(store.user_folder(language) / _DISMISSED)
    if dismissed or not _lacks_official_list(language):
        return None
    if paths.IN_BROWSER:  # which asks no other host for anything
        return Message("official_list_as_file", site=COR_SITE.removeprefix("https://"))
    return Message("official_list_hint")


def dismiss_hint(language: str) -> None:
    with store.changing(language) as folder:
        paths.write_atomically(folder / _DISMISSED)


def _failure(cause: str) -> FeudbotError:
    return FeudbotError(Message("cor_not_fetched", cause=cause, site=COR_SITE))
