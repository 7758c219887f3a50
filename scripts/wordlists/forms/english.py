"""Rebuild the English definitions from WordNet: `python -m scripts.build_definitions`.

A line holds a word, its meanings, and the word that it is a form of, with tabs between.
"""

import gzip
from collections import defaultdict

from feudbot.words.spelling import spelling_of
from feudbot.words.store import bundled_list, bundled_path
from scripts.wordlists.sources import WORDNET

_CLASSES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
_ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
    "adj": [("er", "e"), ("er", ""), ("est", "e"), ("est", ""), ("ier", "y"), ("iest", "y")],
    "adv": [],
}


def _rows(name: str) -> list[str]:
    return [line for line in WORDNET.lines(name) if not line.startswith(" ")]


def first_meanings(kind: str) -> dict[str, str]:
    """The commonest sense in which each word is written in lower case, so not as a name."""
    senses = {}
    for line in _rows(f"data.{kind}"):
        head, _, gloss = line.partition(" | ")
        fields = head.split()
        spellings = {word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]}
        senses[fields[0]] = spellings, gloss.partition('"')[0].strip(" ;:")
    meanings = {}
    for word, _, count, *rest in map(str.split, _rows(f"index.{kind}")):
        found = [senses[sense][1] for sense in rest[-int(count) :] if word in senses[sense][0]]
        if found and word.isalpha():
            meanings[word] = found[0]
    return meanings


def base_of(word: str, kind: str, known: dict[str, str], irregular: dict[str, str]) -> str | None:
    regular = [word.removesuffix(end) + stem for end, stem in _ENDINGS[kind] if word.endswith(end)]
    bases = [irregular[word]] if word in irregular else regular
    return next((base for base in bases if base in known and base != word), None)


def build() -> None:
    listed = [spelling_of("en").word(key).lower() for key in bundled_list("en").keys.tolist()]
    meanings: dict[str, list[str]] = defaultdict(list)
    bases: dict[str, str] = {}
    for kind, name in _CLASSES.items():
        known = first_meanings(kind)
        irregular = {row[0]: row[1] for row in map(str.split, _rows(f"{kind}.exc"))}
        for word, meaning in known.items():
            meanings[word].append(f"({name}) {meaning}.")
        for word in listed:
            base = base_of(word, kind, known, irregular)
            if base and (word not in known or word in irregular):  # SEED is no form of SEE
                bases.setdefault(word, base)
    lines = (
        f"{word.upper()}\t{' '.join(meanings.get(word, ()))}\t{bases.get(word, '').upper()}\n"
        for word in sorted(meanings.keys() | bases.keys())
    )
    bundled_path("en", "definitions").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    build()
