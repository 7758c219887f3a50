"""What makes a list a poor one to play by."""

from feudbot.messages import Message
from feudbot.words.official import Layout
from feudbot.words.table import WordTable

FEWEST_WORDS = 20_000  # under a tenth of any bundled list
# `inflected` is 0.6 to 0.9 for the bundled lists, and under 0.4 for Danish and English headwords.
_FEWEST_INFLECTED = 0.43
_LOWER = {"nl": 0.3, "fi": 0.25}  # whose stems change, so that whole lists give 0.5 and 0.4
_LONGEST_ENDING = 3
_SAMPLE = 1_000


def shortcomings(table: WordTable, layout: Layout | None, language: str) -> tuple[Message, ...]:
    found = []
    if is_tiny := len(table) < FEWEST_WORDS:
        found.append(Message("list_tiny", count=len(table)))
    fewest = _LOWER.get(language, _FEWEST_INFLECTED)
    inflects = layout.inflects if layout else is_tiny or inflected(table) >= fewest
    if not inflects:
        found.append(Message("list_uninflected"))
    return tuple(found)


def inflected(table: WordTable) -> float:
    """The share of the words that are another word and an ending, which takes no grammar."""
    sample = table.keys[:: len(table) // _SAMPLE + 1].tolist()
    endings = range(1, _LONGEST_ENDING + 1)
    found = [any(table.mark(word[:-cut]) is not None for cut in endings) for word in sample]
    return sum(found) / len(found)
