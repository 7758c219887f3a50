"""Looking words up: one word with its meaning, words by pattern or rack, and the short words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from feudbot import words
from feudbot.service.words import WhichList
from feudbot.words import Definition, Verdict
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


@dataclass(frozen=True, kw_only=True)
class CheckedWord(Definition, Verdict):
    """`own` says what you have done to it. A word that no tiles can spell is not `playable`."""

    playable: bool
    own: Literal["allowed", "banned"] | None


class FoundWords(Struct):
    """`rack` is the tiles as they were understood. `total` counts those past the limit too."""

    rack: Sequence[str]
    total: int
    found: list[words.FoundWord]


class ShortWords(Struct):
    groups: list[list[words.FoundWord]]


def check(asked: WordQuestion) -> CheckedWord:
    """Whether a word is valid and why, with what it is and the address of a dictionary."""
    verdict = words.check(asked.word, words.Lexicon.load(asked.language))
    own, word = words.own_words(asked.language), verdict.word
    return CheckedWord(
        **vars(verdict),
        **vars(words.define(asked.word, asked.language)),
        playable=spelling_of(asked.language).fault(word) is None,
        own="banned" if word in own.banned else "allowed" if word in own.allowed else None,
    )


def find(asked: WordSearch) -> FoundWords:
    """Words by a pattern, a rack or both, with the best score first."""
    finding = words.find(words.Lexicon.load(asked.language), asked.pattern, asked.rack, asked.limit)
    return FoundWords(finding.query.rack, finding.total, finding.words)


def short(asked: WordLength) -> ShortWords:
    """The words of two or three tiles by the alphabet, in a group for each first tile."""
    return ShortWords(words.short_words(words.Lexicon.load(asked.language), asked.length))
