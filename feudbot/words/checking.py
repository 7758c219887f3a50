"""Whether a word may be played, and why."""

from dataclasses import dataclass

from feudbot.messages import Message
from feudbot.rules import Position, TileSet, words_on
from feudbot.words import list_files
from feudbot.words.lexicon import Lexicon
from feudbot.words.spelling import spelling_of
from feudbot.words.table import Mark

_EXPERIMENTAL = frozenset({"es", "fi", "nn", "pt"})
_DOUBTS = {
    Mark.DOUBTFUL_SHORT: Message("unsure_short"),
    Mark.UNSEEN: Message("unsure_unseen"),
    Mark.ONE_SOURCE: Message("unsure_one_source"),
    Mark.IN_PHRASE: Message("unsure_in_phrase"),
}


@dataclass(frozen=True)
class Verdict:
    word: str  # as tiles spell it
    valid: bool
    sure: bool
    common: bool
    reason: str  # a clause for people, such as "you banned it"


def check(word: str, lexicon: Lexicon) -> Verdict:
    """Say whether a word may be played, and why."""
    word = spelling_of(lexicon.language).fold(word.strip())
    sure, common = lexicon.is_sure(word), lexicon.is_common(word)
    return Verdict(word, word in lexicon, sure, common, _reason(word, lexicon))


def unknown_words(position: Position, lexicon: Lexicon) -> list[str]:
    """Return the words on the board that the list lacks. The app accepted them."""
    return sorted({word for word, _ in words_on(position) if word not in lexicon})


def is_experimental(language: str) -> bool:
    """Return whether the list in use is a bundled one that is known to be poor."""
    return TileSet.of(language).language in _EXPERIMENTAL and not list_files.is_imported(language)


def _reason(word: str, lexicon: Lexicon) -> str:
    if fault := spelling_of(lexicon.language).fault(word):
        return Message("verdict_unplayable", fault=fault)
    if word in lexicon.banned:
        return Message("verdict_banned")
    if word in lexicon.confirmed:
        return Message("verdict_allowed")
    if (mark := lexicon.mark(word)) is None:
        return Message("verdict_unlisted", source=lexicon.source)
    if mark:
        return Message("verdict_unsure", source=lexicon.source, doubt=_DOUBTS[mark])
    return Message("verdict_listed", source=lexicon.source)
