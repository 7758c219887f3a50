"""English: a word game's list, held against a spell-checker's."""

import json
from collections.abc import Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists.sources import ENGLISH_WORDS, SCOWL

# SCOWL's sizes go from 10, the commonest words, to 95, anything ever listed.
_SPELL_CHECKER, _DESK_DICTIONARY, _WORD_GAMES, _UNLISTED = 60, 70, 80, 100


def international() -> Iterator[Entry]:
    for word, size in _sizes().items():
        if size <= _WORD_GAMES:
            yield word, Mark.SURE
        elif size < _UNLISTED:
            yield word, Mark.ONE_SOURCE


def american() -> Iterator[Entry]:
    """The US list comes from desk dictionaries, which give British spellings too."""
    for word, size in _sizes().items():
        if size <= _DESK_DICTIONARY:
            yield word, Mark.SURE if size <= _SPELL_CHECKER else Mark.ONE_SOURCE


def _sizes() -> dict[str, int]:
    """The game's words, each with the smallest of SCOWL's sizes that has it."""
    words = json.loads(ENGLISH_WORDS.file("index.json").read_text(encoding="utf-8"))
    sizes = dict.fromkeys(words, _UNLISTED)
    for path in SCOWL.files("*-words.[0-9]*"):
        for word in path.read_text(encoding="utf-8").splitlines():
            if word in sizes:
                sizes[word] = min(int(path.suffix[1:]), sizes[word])
    return sizes
