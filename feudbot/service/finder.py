"""Looking words up: one word with its meaning, words by pattern or rack, and the short words."""

from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from feudbot import words
from feudbot.service.words import WhichList
from feudbot.words.query import MOST_CHARACTERS
from feudbot.words.spelling import spelling_of

MOST_FOUND = 5_000


class WordQuestion(WhichList):
    word: Annotated[str, Meta(min_length=1, max_length=MOST_CHARACTERS)]


class WordSearch(WhichList):
    pattern: Annotated[str, Meta(description="`.` is one tile, and `*` any number.")] = ""
    rack: Annotated[
        str, Meta(description="The tiles to lay beside the pattern's letters. `?` is a blank.")
    ] = ""
    limit: Annotated[int, Meta(ge=1, le=MOST_FOUND)] = 100


class WordLength(WhichList):
    length: Annotated[int, Meta(ge=2, le=3)] = 2


class WordFormJson(TypedDict):
    lemma: str
    word_class: str | None
    inflection: list[str]


class CheckedJson(TypedDict):
    """`own` says what you have done to it. A word that no tiles can spell is not `playable`."""

    word: str
    valid: bool
    sure: bool
    common: bool
    reason: str
    playable: bool
    own: Literal["allowed", "banned"] | None
    text: str | None
    url: str | None
    grammar: str | None
    forms: list[WordFormJson]


class FoundWordJson(TypedDict):
    word: str
    laid: str
    score: int
    sure: bool


class FoundJson(TypedDict):
    """`rack` is the tiles as they were understood. `total` counts those past the limit too."""

    rack: list[str]
    total: int
    found: list[FoundWordJson]


class ShortWordsJson(TypedDict):
    groups: list[list[FoundWordJson]]


def check(asked: WordQuestion) -> CheckedJson:
    """Whether a word is valid and why, with what it is and the address of a dictionary."""
    verdict = words.check(asked.word, words.Lexicon.load(asked.language))
    own, word = words.own_words(asked.language), verdict.word
    definition = words.define(asked.word, asked.language)
    return {
        "word": word,
        "valid": verdict.valid,
        "sure": verdict.sure,
        "common": verdict.common,
        "reason": verdict.reason,
        "playable": spelling_of(asked.language).fault(word) is None,
        "own": "banned" if word in own.banned else "allowed" if word in own.allowed else None,
        "text": definition.text,
        "url": definition.url,
        "grammar": definition.grammar,
        "forms": [
            {"lemma": form.lemma, "word_class": form.word_class, "inflection": [*form.inflection]}
            for form in definition.forms
        ],
    }


def find(asked: WordSearch) -> FoundJson:
    """Words by a pattern, a rack or both, with the best score first."""
    finding = words.find(words.Lexicon.load(asked.language), asked.pattern, asked.rack, asked.limit)
    found = [*map(_word_json, finding.words)]
    return {"rack": [*finding.query.rack], "total": finding.total, "found": found}


def short(asked: WordLength) -> ShortWordsJson:
    """The words of two or three tiles by the alphabet, in a group for each first tile."""
    groups = words.short_words(words.Lexicon.load(asked.language), asked.length)
    return {"groups": [[*map(_word_json, group)] for group in groups]}


def _word_json(found: words.FoundWord) -> FoundWordJson:
    return {"word": found.word, "laid": found.laid, "score": found.score, "sure": found.sure}
