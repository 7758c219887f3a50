"""The languages that the household has played in. They are dispensable, so this never fails."""

from contextlib import suppress
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES
from feudbot.rules.reading import Reading
from feudbot.service import storage
from feudbot.store import HOUSEHOLD, Document, require

if TYPE_CHECKING:
    from feudbot.review.reading import Overrides

SETTINGS_ID = "settings"


class HouseholdSettings(Document, frozen=True, kw_only=True):
    KIND = "settings"

    id: str = SETTINGS_ID
    languages: tuple[str, ...]  # the latest first

    def check(self) -> None:
        require(set(self.languages) <= set(LANGUAGES))

    def merged(self, theirs: Self) -> Self:
        return replace(self, languages=tuple(dict.fromkeys(self.languages + theirs.languages)))


def last_language() -> str | None:
    """The language of the last position, or None before the first."""
    return next(iter(_played_languages()), None)


def used_languages() -> list[str]:
    """Those played, the latest first, and then those in which the player has words of their own."""
    return [*dict.fromkeys([*_played_languages(), *filter(_has_own_words, LANGUAGES)])]


def remember_language(language: str) -> None:
    if language == last_language() or language not in LANGUAGES:
        return
    with suppress(FeudbotError, OSError), storage.writing(dispensable=True) as store:
        household, latest = store.of(HOUSEHOLD), HouseholdSettings(languages=(language,))
        earlier = household.get_to_replace(HouseholdSettings, SETTINGS_ID)
        household.put(latest.merged(earlier or latest))


def read_remembering(data: bytes, overrides: "Overrides", prefer: str | None = None) -> Reading:
    """`prefer` or else the last language breaks a tie. One that is sure becomes the last."""
    from feudbot.review.reading import read_position  # which `--help` does not need

    reading = read_position(data, overrides, prefer=prefer or last_language())
    if not reading.language_guessed:
        remember_language(reading.position.language)
    return reading


def _played_languages() -> tuple[str, ...]:
    with suppress(FeudbotError, OSError), storage.reading(dispensable=True) as store:
        if found := store.of(HOUSEHOLD).get(HouseholdSettings, SETTINGS_ID):
            return found.languages
    return ()


def _has_own_words(language: str) -> bool:
    from feudbot.words import list_files, own_words  # which `--help` does not need

    try:
        own = own_words(language)
        return bool(own.allowed or own.banned or own.notes) or list_files.is_imported(language)
    except FeudbotError:  # there is a file, and whoever opens it will say what is wrong
        return True
