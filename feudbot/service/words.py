"""The player's own words and lists, and the official lists."""

from typing import Annotated, TypedDict

from msgspec import Meta

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.advice import Json, NoteJson, coded
from feudbot.rules import LANGUAGES
from feudbot.service.request import Request
from feudbot.service.uploads import FileRequest
from feudbot.steps import Steps, mapped
from feudbot.words import list_files
from feudbot.words.dictionaries import dictionaries_of, dictionary_in_use, use_dictionary

MOST_WORDS = 1_000


class WhichList(Request):
    language: str


class ListChange(WhichList):
    words: Annotated[tuple[str, ...], Meta(max_length=MOST_WORDS)]


class DictionaryChoice(WhichList):
    dictionary: Annotated[
        str, Meta(description="`standard`, or `us` for English or `strict` for Swedish.")
    ]


class ListFile(FileRequest):
    MEGABYTES = 128

    language: str
    file: Annotated[str, Meta(max_length=255, description="Its name, for a refusal.")] | None = None
    careful: Annotated[bool, Meta(description="Import nothing if there are warnings.")] = False


class WordListJson(TypedDict):
    language: str
    source: str
    size: int
    experimental: bool
    can_fetch: bool
    offer: str | None
    imported: bool
    dictionary: str
    dictionaries: list[str]
    allowed: list[str]
    banned: list[str]


class OwnWordsJson(TypedDict):
    language: str
    allowed: list[str]
    banned: list[str]
    notes: list[str]
    problem: str | None


class AllOwnWordsJson(TypedDict):
    languages: list[OwnWordsJson]


class WordsJson(TypedDict):
    words: list[str]


class ImportJson(TypedDict):
    language: str
    source: str
    kept: int
    unsure: int
    dropped: Json
    warnings: list[NoteJson]
    notes: list[NoteJson]
    imported: bool


class ResetJson(TypedDict):
    changed: bool


class NothingJson(TypedDict):
    """An empty object."""


def word_list(asked: WhichList) -> WordListJson:
    """The list in use, with the words that you allowed and banned."""
    lexicon, own = words.Lexicon.load(asked.language), words.own_words(asked.language)
    return {
        "language": lexicon.language,
        "source": lexicon.source,
        "size": len(lexicon),
        "experimental": words.is_experimental(asked.language),
        "can_fetch": words.can_fetch(asked.language),
        "offer": words.official_list_offer(asked.language),
        "imported": list_files.is_imported(asked.language),
        "dictionary": dictionary_in_use(asked.language),
        "dictionaries": list(dictionaries_of(asked.language)),
        "allowed": sorted(own.allowed),
        "banned": sorted(own.banned),
    }


def own() -> AllOwnWordsJson:
    """The `languages` in which you have allowed or banned words, or whose files have a fault."""
    every = map(_own_json, LANGUAGES)
    return {"languages": [one for one in every if one != _no_words(one["language"])]}


def _no_words(language: str) -> OwnWordsJson:
    return {"language": language, "allowed": [], "banned": [], "notes": [], "problem": None}


def _own_json(language: str) -> OwnWordsJson:
    try:
        mine = words.own_words(language)
    except FeudbotError as error:
        return _no_words(language) | {"problem": error.message}
    allowed, banned = sorted(mine.allowed), sorted(mine.banned)
    return _no_words(language) | {"allowed": allowed, "banned": banned, "notes": [*mine.notes]}


def ban(asked: ListChange) -> WordsJson:
    """Never play these words."""
    return {"words": words.ban(asked.language, asked.words)}


def allow(asked: ListChange) -> WordsJson:
    """Play these words from now on, as sure ones."""
    return {"words": words.allow(asked.language, asked.words)}


def undo(asked: ListChange) -> WordsJson:
    """Take back a ban or an allowance. Answers with the words that had one."""
    return {"words": words.forget(asked.language, asked.words)}


def fetch(asked: WhichList) -> ImportJson:
    """Download and use the official list. Danish, Bokmål and Nynorsk have one."""
    try:
        return import_json(words.fetch(asked.language))
    except FeudbotError as error:
        raise FeudbotError(Message("not_fetched", cause=error.message)) from None


def import_file(asked: ListFile) -> Steps[ImportJson]:
    """Use this file in place of the language's list. If it is refused, the old list stays."""
    name = asked.file or Message("nameless_file")
    confirm = (lambda _report: False) if asked.careful else None
    steps = words.import_steps(asked.data, asked.language, name, confirm=confirm)
    return mapped(steps, import_json)


def import_json(report: words.ImportReport) -> ImportJson:
    return {
        "language": report.language,
        "source": report.source,
        "kept": report.kept,
        "unsure": report.unsure,
        "dropped": report.dropped,
        "warnings": coded(report.warnings),
        "notes": coded(report.notes),
        "imported": report.imported,
    }


def use(asked: DictionaryChoice) -> WordListJson:
    """Choose one of the app's dictionaries."""
    use_dictionary(asked.language, asked.dictionary)
    return word_list(asked)


def reset(asked: WhichList) -> ResetJson:
    """Go back to the bundled list. Your own words stay."""
    return {"changed": words.reset_list(asked.language)}


def dismiss(asked: WhichList) -> NothingJson:
    """Stop the `offer` and the advice's `hint` about the official list."""
    words.dismiss_hint(asked.language)
    return {}
