"""Whether a word may be played, and why."""

from dataclasses import dataclass

from feudbot.rules import Position, TileSet, words_on
from feudbot.words import store
from feudbot.words.lexicon import Lexicon
from feudbot.words.spelling import spelling_of
from feudbot.words.table import Mark

_EXPERIMENTAL = frozenset({"de", "es", "fi", "nn", "pt"})
_DOUBTS = {
    Mark.DOUBTFUL_SHORT: "it is a short word of a kind that the app may not count",
    Mark.UNSEEN: "it is a generated form that no frequency list has seen",
    Mark.UNOFFICIAL: "it is a K form there: probably right, but not official",
    Mark.ONE_SOURCE: "it rests on generous sources alone",
}


@dataclass(frozen=True)
class Verdict:
    word: str  # as tiles spell it
    valid: bool
    sure: bool
    common: bool
    reason: str  # a clause for people, such as "you banned it"


def check(word: str, lexicon: Lexicon) -> Verdict:
    word = spelling_of(lexicon.language).fold(word.strip())
    sure, common = lexicon.is_sure(word), lexicon.is_common(word)
    return Verdict(word, word in lexicon, sure, common, _reason(word, lexicon))


def unknown_words(position: Position, lexicon: Lexicon) -> list[str]:
    """The words on the board that the list lacks. The app accepted them."""
    return sorted({word for word, _ in words_on(position) if word not in lexicon})


def is_experimental(language: str) -> bool:
    """Whether the list in use is a bundled one that is known to be poor."""
    return TileSet.of(language).language in _EXPERIMENTAL and not store.is_imported(language)


def _reason(word: str, lexicon: Lexicon) -> str:
    if fault := spelling_of(lexicon.language).fault(word):
        return f"it can never be played ({fault})"
    if word in lexicon.banned:
        return "you banned it"
    if word in lexicon.confirmed:
        return "you allowed it"
    if (mark := lexicon.mark(word)) is None:
        return f"it is not in {lexicon.source}"
    return f"it is in {lexicon.source}" + (f", but {_DOUBTS[mark]}" if mark else "")
