"""The player's own words and lists, and the official Danish list."""

from typing import Annotated, TypedDict, cast

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.advice import Json
from feudbot.service.request import Bounds, Request
from feudbot.service.uploads import FileRequest
from feudbot.steps import Steps, mapped
from feudbot.words import store
from feudbot.words.dictionaries import dictionaries_of, dictionary_in_use, use_dictionary

MOST_WORDS = 1_000


class WhichList(Request):
    language: str


class ListChange(WhichList):
    words: Annotated[tuple[str, ...], Bounds(most=MOST_WORDS)]


class DictionaryChoice(WhichList):
    dictionary: Annotated[str, "`standard`, or `us` for English or `strict` for Swedish."]


class ListFile(FileRequest):
    MEGABYTES = 128

    language: str
    file: Annotated[str | None, Bounds(most=255), "Its name, for a refusal."] = None


class WordListJson(TypedDict):
    language: str
    source: str
    size: int
    experimental: bool
    can_fetch: bool
    imported: bool
    dictionary: str
    dictionaries: list[str]
    allowed: list[str]
    banned: list[str]


class WordsJson(TypedDict):
    words: list[str]


class ImportJson(TypedDict):
    language: str
    source: str
    kept: int
    unsure: int
    dropped: Json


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
        "imported": store.is_imported(asked.language),
        "dictionary": dictionary_in_use(asked.language),
        "dictionaries": list(dictionaries_of(asked.language)),
        "allowed": sorted(own.allowed),
        "banned": sorted(own.banned),
    }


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
    """Download and use the official list. Only Danish has one to fetch."""
    try:
        return cast(ImportJson, vars(words.fetch(asked.language)))
    except FeudbotError as error:
        raise FeudbotError(Message("not_fetched", cause=error.message)) from None


def import_file(asked: ListFile) -> Steps[ImportJson]:
    """Use this file in place of the language's list. If it is refused, the old list stays."""
    steps = words.import_steps(asked.data, asked.language, asked.file or Message("nameless_file"))
    return mapped(steps, lambda report: cast(ImportJson, vars(report)))


def use(asked: DictionaryChoice) -> WordListJson:
    """Choose one of the app's dictionaries."""
    use_dictionary(asked.language, asked.dictionary)
    return word_list(asked)


def reset(asked: WhichList) -> ResetJson:
    """Go back to the bundled list. Your own words stay."""
    return {"changed": words.reset_list(asked.language)}


def dismiss(asked: WhichList) -> NothingJson:
    """Stop the advice's `hint` about the official list."""
    words.dismiss_hint(asked.language)
    return {}
