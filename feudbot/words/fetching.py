"""Fetching the lists that Danish and Norwegian Wordfeud judge by, and offering to."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.words import list_files, official, packing
from feudbot.words.cache import progress
from feudbot.words.importing import ImportReport, ReadList, adopt, read_list
from feudbot.words.spelling import spelling_of
from feudbot.words.table import WIDTH, Mark, WordTable

COR_SITE = "https://ordregister.dk"
COR_URL = f"{COR_SITE}/files/cor1.5.1.0.tsv"
NSF_SITE = "https://www2.scrabbleforbundet.no"
NSF_URL = f"{NSF_SITE}/wp-content/uploads/2025/09/nsf2025.zip"
ORDBANK_SITE = "https://www.nb.no/sprakbanken"
ORDBANK_URL = "https://www.nb.no/sbfil/leksikalske_databaser/ordbank"
_DISMISSED = "hint-dismissed"


@dataclass(frozen=True)
class Publication:
    """A publication says where an official list is to be had, and on what terms."""

    name: str  # its layout's
    site: str  # for people
    url: str
    kind: str  # of file
    terms: Message
    is_open: bool = True  # it may be passed on
    supplements: bool = False  # it is not the app's list, so it only adds to the bundled one


def publications(language: str) -> list[Publication]:
    """Return the language's official lists, the best first."""

    def ordbank(edition: str) -> Publication:
        url = f"{ORDBANK_URL}/20220201_norsk_ordbank_{edition}.tar.gz"
        return Publication(
            official.ORDBANK.name, ORDBANK_SITE, url, ".tar.gz", Message("terms_ordbank")
        )

    match TileSet.of(language).language:
        case "da":
            return [Publication(official.COR.name, COR_SITE, COR_URL, ".tsv", Message("terms_cor"))]
        case "nb":
            nsf = Publication(
                official.NSF.name, NSF_SITE, NSF_URL, ".zip", Message("terms_nsf"), is_open=False
            )
            return [nsf, replace(ordbank("nob_2005"), supplements=True)]
        case "nn":
            return [ordbank("nno_2012")]
    return []


def fetch(language: str, url: str | None = None, *, only_open: bool = False) -> ImportReport:
    """Download and import the official list. If that fails, the previous list stays in use.

    `url` may hold any of the language's official lists. `only_open` keeps to those that may be
    passed on. As for pip, an address that ends in `#sha256=HASH` must hold a file with that hash.
    """
    tiles = TileSet.of(language)
    known = [each for each in publications(language) if each.is_open or not only_open]
    if not known:
        raise FeudbotError(Message("nothing_to_fetch", language=tiles.name))
    # Never fall back to a lesser list in place of one that the player has imported.
    has_own = (
        list_files.is_imported(language) and list_files.source_in_use(language) != known[-1].name
    )
    failures: list[Message] = []
    for wanted in known[:1] if url or has_own else known:
        try:
            table, report, forms = _read(url or wanted.url, wanted.name, tiles.language)
            got = _identified(report, known if url else [wanted])
        except FeudbotError as error:
            failures.append(Message("fetch_failure", name=wanted.name, cause=error.message))
            continue
        notes = [Message("fetched_instead", failure=each, name=got.name) for each in failures]
        if got.supplements:
            fetched, (table, added) = table, _with_bundled(table, tiles.language)
            unsure = int(np.count_nonzero(table.marks[table.keys.searchsorted(fetched.keys)]))
            notes.append(Message("fetched_supplement", count=added))
            report = replace(report, unsure=unsure, warnings=())
        report = replace(report, source=got.name, notes=(*notes, got.terms))
        return adopt(table, report, forms)
    site, kind = known[0].site, known[0].kind
    raise FeudbotError(Message("list_not_fetched", failures=failures, site=site, kind=kind))


def _read(url: str, name: str, language: str) -> ReadList:
    from feudbot.words.downloading import download  # whose imports would slow every command

    data = download(url)
    _check_hash(data, url)
    progress.info(Message("importing_word_list"))
    try:
        return read_list(data, language, name)
    except FeudbotError:
        raise FeudbotError(Message("download_not_the_list")) from None


def _check_hash(data: bytes, url: str) -> None:
    wanted = url.partition("#sha256=")[2].lower()
    if wanted and (found := hashlib.sha256(data).hexdigest()) != wanted:
        raise FeudbotError(Message("download_other_hash", found=found))


def _identified(report: ImportReport, expected: list[Publication]) -> Publication:
    """Tell which list was fetched. A plain one of full size is taken for NSF's newer editions."""
    is_whole = report.source == packing.PLAIN and not report.warnings
    name = official.NSF.name if is_whole else report.source
    for publication in expected:
        if publication.name == name:
            return publication
    raise FeudbotError(Message("download_not_the_list"))


def _with_bundled(table: WordTable, language: str) -> tuple[WordTable, int]:
    """The bundled list as it is and the other words as unsure ones, and how many those are."""
    bundled = list_files.bundled_list(language)
    new = table.keys[~np.isin(table.keys, bundled.keys, assume_unique=True)]
    keys = np.concatenate([bundled.keys, new]).view(np.uint8).reshape(-1, WIDTH)
    marks = np.concatenate([bundled.marks, np.full(len(new), Mark.ONE_SOURCE, np.uint8)])
    records = np.column_stack([keys, marks]).reshape(-1).data
    return WordTable.of_records(records, spelling_of(language)), len(new)


def can_fetch(language: str) -> bool:
    """Return whether the language has an official list to fetch that is not yet in use."""
    return not paths.IN_BROWSER and _lacks_official_list(language)


def _lacks_official_list(language: str) -> bool:
    return any(
        list_files.source_in_use(language) != best.name for best in publications(language)[:1]
    )


def _is_unanswered(language: str) -> bool:
    is_dismissed = list_files.exists(list_files.user_folder(language) / _DISMISSED)
    return not is_dismissed and _lacks_official_list(language)


def official_list_offer(language: str) -> Message | None:
    """Return the offer for a player who still uses the bundled list, and has not said no."""
    if list_files.is_imported(language) or not _is_unanswered(language):
        return None
    code = TileSet.of(language).language
    site = publications(code)[0].site.removeprefix("https://")
    # The phone app asks no other host for anything.
    return Message(f"offer_file_{code}" if paths.IN_BROWSER else f"offer_fetch_{code}", site=site)


def official_list_hint(language: str) -> str | None:
    """Return a line for the end of Danish advice, until COR is in use or it is dismissed."""
    if TileSet.of(language).language != "da" or not _is_unanswered(language):
        return None
    return official_list_offer(language) if paths.IN_BROWSER else Message("official_list_hint")


def dismiss_hint(language: str) -> None:
    """Stop both the hint and the offer of the official list."""
    with list_files.changing(language) as folder:
        paths.write_atomically(folder / _DISMISSED)
