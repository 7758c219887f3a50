"""English forms and meanings, from WordNet."""

import gzip
import re
from collections.abc import Collection, Iterator
from functools import cache

from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.sources import WORDNET

_CLASSES = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}
# An ending, and what the dictionary form has in its place.
_ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [
        *[("s", ""), ("es", ""), ("ies", "y")],
        *[("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    ],
    "adj": [("er", "e"), ("er", ""), ("est", "e"), ("est", ""), ("ier", "y"), ("iest", "y")],
    "adv": [],
}
_PARTICIPLE_ENDINGS = ("en", "wn", "rn", "rne", "ain", "gone", "done")
_SHORT = 8  # letters
_PRESENT_OF_BE = ("am", "are")


def analyses(words: Collection[str]) -> Iterator[Analysis]:
    for kind, word_class in _CLASSES.items():
        known = _first_meanings(kind)
        irregular = {row[0]: row[1] for row in map(str.split, _rows(f"{kind}.exc"))}
        for word in words:
            if word in known:
                yield analysis(word, word, word_class)
            lemma = _lemma(word, kind, known, irregular)
            if lemma and (word not in known or word in irregular):  # SEED is no form of SEE
                yield analysis(word, lemma, word_class, _inflection(word, kind, irregular))


def short_lemmas() -> set[str]:
    """A player may ask about one that the list lacks, such as TECH."""
    return {word for kind in _CLASSES for word in _first_meanings(kind) if len(word) <= _SHORT}


def meanings(words: Collection[str]) -> bytes:
    """The file that `feudbot.words.definitions` reads, for the lemmas of these words."""
    entries = {(each.lemma, each.grammar.word_class) for each in analyses(words)}
    lines = sorted(
        f"{lemma}\t{word_class}\t{meaning}\n"
        for kind, word_class in _CLASSES.items()
        for lemma, meaning in _first_meanings(kind).items()
        if (lemma, word_class) in entries
    )
    return gzip.compress("".join(lines).encode(), mtime=0)


def _rows(name: str) -> list[str]:
    return [line for line in WORDNET.lines(name) if not line.startswith(" ")]


@cache
def _first_meanings(kind: str) -> dict[str, str]:
    """The commonest sense in which each word is written in lower case, so not as a name."""
    senses = {}
    for line in _rows(f"data.{kind}"):
        head, _, gloss = line.partition(" | ")
        fields = head.split()
        spellings = {word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]}
        senses[fields[0]] = spellings, _first_clause(gloss)
    meanings = {}
    for word, _, count, *rest in map(str.split, _rows(f"index.{kind}")):
        found = [senses[sense][1] for sense in rest[-int(count) :] if word in senses[sense][0]]
        if found and word.isalpha():
            meanings[word] = found[0]
    return meanings


def _first_clause(gloss: str) -> str:
    """Without the examples and asides, which would take the file past its size."""
    clause = re.sub(r"\s*\([^()]*\)", "", gloss.partition('"')[0])
    clause = re.sub("`(.*?)'", "‘\\1’", clause)
    return re.split("[;:] ", clause.strip(" ;:"))[0] or gloss.strip()


def _lemma(word: str, kind: str, known: dict[str, str], irregular: dict[str, str]) -> str | None:
    regular = [word.removesuffix(end) + stem for end, stem in _ENDINGS[kind] if word.endswith(end)]
    lemmas = [irregular[word]] if word in irregular else regular
    return next(
        (lemma for lemma in lemmas if lemma in known and lemma != word and len(lemma) > 1), None
    )


def _inflection(word: str, kind: str, irregular: dict[str, str]) -> str:
    if kind == "noun":
        return "plural"
    if kind != "verb":
        return "superlative" if word.endswith("st") else "comparative"
    if word.endswith("ing"):
        return "present_participle"
    if word in _PRESENT_OF_BE or (word.endswith("s") and word != "was"):
        return "present"
    # WordNet does not tell the two apart. GONE shows it by its ending, and SUNG by having SANG.
    has_twin = "u" in word and irregular.get(word.replace("u", "a")) == irregular.get(word, "")
    return "past_participle" if has_twin or word.endswith(_PARTICIPLE_ENDINGS) else "past"
