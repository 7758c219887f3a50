"""The player's own words and lists, and the official lists."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, TypedDict, cast

from msgspec import Meta, Struct

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.advice import NoteJson, coded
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
    force: Annotated[bool, Meta(description="Import it even if there are warnings.")] = False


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


class OwnWordsJson(Struct):
    language: str
    allowed: Sequence[str] = ()
    banned: Sequence[str] = ()
    notes: Sequence[str] = ()
    problem: str | None = None


class AllOwnWordsJson(TypedDict):
    languages: list[OwnWordsJson]


class WordsJson(TypedDict):
    words: list[str]


class ImportJson(TypedDict):
    language: str
    source: str
    kept: int
    unsure: int
    dropped: Mapping[str, int]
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
    return {"languages": [o for o in every if o.allowed or o.banned or o.notes or o.problem]}


def _own_json(language: str) -> OwnWordsJson:
    try:
        mine = words.own_words(language)
    except FeudbotError as error:
        return OwnWordsJson(language, problem=error.message)
    return OwnWordsJson(language, sorted(mine.allowed), sorted(mine.banned), mine.notes)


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
    """Use this file in place of the language's list, unless it is refused or has `warnings`."""
    name = asked.file or Message("nameless_file")
    confirm = None if asked.force else lambda _report: False
    steps = words.import_steps(asked.data, asked.language, name, confirm=confirm)
    return mapped(steps, import_json)


def import_json(report: words.ImportReport) -> ImportJson:
    return cast(ImportJson, vars(report)) | {
        "dropped": MappingProxyType(report.dropped),  # so that its keys are translated
        "warnings": coded(report.warnings),
        "notes": coded(report.notes),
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
