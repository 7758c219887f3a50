"""German: a word game's list, and the words of a spell-checker and Wiktionary that it lacks."""

import csv
import gzip
import re
from collections.abc import Iterator
from functools import cache

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence, sources

_NOT_WORDS = re.compile("name|Toponym|Abkürzung|Symbol|Affix|Suffix|Gebundenes|Buchstabe")
_SHORTEST_ADDED = 4  # letters; the shorter ones are nearly all abbreviations
_ABBREVIATED_UP_TO = 7  # the spell-checker has "einschl" and "insges"
_SEEN = 1.5  # as a Zipf value: three times in a hundred million words


def german() -> Iterator[Entry]:
    for spellings in _tanglet():
        yield from ((word.lower(), Mark.SURE) for word in spellings)
    for word in sources.WNGERMAN.lines("ngerman"):
        if word.islower() and len(word) > _ABBREVIATED_UP_TO:
            yield word, Mark.ONE_SOURCE
    names = {word for row in noun_rows() if is_name(row) for word in _forms(row)}
    seen = evidence.frequencies("de")
    for row in noun_rows():
        lemma = row["lemma"]
        is_countable = bool(row["nominativ plural"])  # as a brand or a place is not
        if is_countable and lemma not in names and seen.get(lemma.lower(), 0) >= _SEEN:
            forms = (word for word in _forms(row) - names if len(word) >= _SHORTEST_ADDED)
            yield from ((word.lower(), Mark.ONE_SOURCE) for word in forms if word.istitle())


@cache
def _tanglet() -> list[list[str]]:
    """Each word's spellings. A line has the word in capitals, and then any that differ."""
    text = gzip.decompress(sources.TANGLET.file("de/words").read_bytes()).decode()
    return [spelled or [key.lower()] for key, *spelled in map(str.split, text.splitlines())]


def uncapitalised() -> set[str]:
    return {word for spellings in _tanglet() for word in spellings if word.islower()}


@cache
def noun_rows() -> list[dict[str, str]]:
    return list(csv.DictReader(sources.GERMAN_NOUNS.lines("nouns.csv")))


def is_name(row: dict[str, str]) -> bool:
    return bool(_NOT_WORDS.search(row["pos"]))


def _forms(row: dict[str, str]) -> set[str]:
    return {form for column, form in row.items() if not column.startswith(("pos", "genus"))}
