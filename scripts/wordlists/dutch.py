"""Dutch: OpenTaal's list, and the regular forms that it leaves out but the app takes."""

from collections.abc import Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence
from scripts.wordlists.sources import WDUTCH

_LONGEST_ADDED = 10  # longer ones are hardly ever played, and would double the file


def dutch() -> Iterator[Entry]:
    """OpenTaal checks each word of its list, and the app's list is based on it."""
    words = set(WDUTCH.lines("dutch"))
    yield from ((word, Mark.SURE) for word in words)
    yield from ((form, Mark.UNSEEN) for form in _forms(words) if 3 < len(form) <= _LONGEST_ADDED)


def _forms(words: set[str]) -> Iterator[str]:
    listed = evidence.listed_forms("nl")
    yield from (form for form, head in listed.items() if head.islower() and head in words)
    for word in words:
        if word.endswith(("'s", "'tje", "'tjes")) and _is_plain_noun(word.partition("'")[0]):
            yield word.replace("'", "")  # piano's is played as PIANOS
        elif word.endswith("en") and _is_infinitive(word, words, listed):
            yield from (word[:-1], f"{word}d", f"{word}de")  # the subjunctive and participles
        elif _is_past(word) and _is_infinitive(listed.get(word, ""), words, listed):
            yield f"{word}n"  # the plural


def _is_past(word: str) -> bool:
    """Of a verb's forms: participles end so too."""
    return word.endswith(("te", "de")) and not word.startswith("ge") and not word.endswith("nde")


def _is_plain_noun(word: str) -> bool:
    """Abbreviations take an apostrophe too, but they seldom end in a vowel."""
    return len(word) > 2 and word[-1] in "aiouy"


def _is_infinitive(word: str, words: set[str], listed: dict[str, str]) -> bool:
    return word.endswith("en") and (f"{word}d" in words or f"{word}d" in listed)
