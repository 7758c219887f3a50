"""Word lists: the bundled ones, the official ones, and the player's own words."""

from feudbot.words.checking import Verdict, check, is_experimental, unknown_words
from feudbot.words.definitions import Definition, define
from feudbot.words.fetching import (
    can_fetch,
    dismiss_hint,
    fetch,
    official_list_hint,
    official_list_offer,
)
from feudbot.words.finding import Finding, FoundWord, find, short_words
from feudbot.words.grammar import WordForm
from feudbot.words.importing import ImportReport, import_list, import_steps, reset_list
from feudbot.words.lexicon import Lexicon
from feudbot.words.list_files import NotDownloadedError
from feudbot.words.own import OwnWords, allow, ban, forget, own_words
from feudbot.words.useful import UsefulWord, useful_words

__all__ = [
    "Definition",
    "Finding",
    "FoundWord",
    "ImportReport",
    "Lexicon",
    "NotDownloadedError",
    "OwnWords",
    "UsefulWord",
    "Verdict",
    "WordForm",
    "allow",
    "ban",
    "can_fetch",
    "check",
    "define",
    "dismiss_hint",
    "fetch",
    "find",
    "forget",
    "import_list",
    "import_steps",
    "is_experimental",
    "official_list_hint",
    "official_list_offer",
    "own_words",
    "reset_list",
    "short_words",
    "unknown_words",
    "useful_words",
]
