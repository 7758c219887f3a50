"""Words of two and three letters. Most moves make one, so a wrong one does the most harm.

short/LANGUAGE.txt labels them sure, doubtful or rejected. The labels are model-labelled: a language
model's judgement, not a look-up in the app or a dictionary. It also names the parts of
foreign phrases, of any length, where the language's sources do not show them.
"""

from pathlib import Path

from feudbot.rules.alphabets import VOWELS
from feudbot.words.official import DANISH_ABBREVIATIONS
from feudbot.words.table import Mark

_MARKS = {
    "[sure]": Mark.SURE,
    "[doubtful]": Mark.DOUBTFUL_SHORT,
    "[in a phrase]": Mark.IN_PHRASE,
    "[rejected]": None,
}
_LABELLED_UP_TO = {"da": 3}  # a word of up to this length needs a label; elsewhere it is 2
_FROM_A_WORD_GAME = {"de", "en", "us"}  # so CWM and TSK are not abbreviations


def labels(language: str) -> dict[str, Mark | None]:
    path = Path(__file__).with_name("short") / f"{language}.txt"
    found: dict[str, Mark | None] = {}
    if language == "da":
        found |= dict.fromkeys(DANISH_ABBREVIATIONS, Mark.SURE)
    mark = None
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        if line in _MARKS:
            mark = _MARKS[line]
        elif not line.startswith("#"):
            found |= dict.fromkeys(line.split(), mark)
    return found


def reviewed(words: dict[str, Mark], language: str) -> dict[str, Mark]:
    """The list with its labels applied, and without the unlabelled words that look abbreviated."""
    longest = _LABELLED_UP_TO.get(language, 2)
    kept = {
        word: mark
        for word, mark in words.items()
        if len(word) > longest and (language in _FROM_A_WORD_GAME or VOWELS & {*word})
    }
    return {word: mark for word, mark in (kept | labels(language)).items() if mark is not None}
