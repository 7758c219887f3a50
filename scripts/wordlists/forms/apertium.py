"""Apertium's analyses, such as `reck<n><ut><sg><ind><gen>`."""

import re
from collections.abc import Iterable, Iterator

from scripts.wordlists import evidence
from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.forms.danish import DANISH_NUMERALS
from scripts.wordlists.packages import Package

_CLASSES = {
    "n": "noun",
    **dict.fromkeys(("vblex", "vbmod", "vaux", "vbhaver", "vbser"), "verb"),
    "adj": "adjective",
    **dict.fromkeys(("adv", "preadv"), "adverb"),
    **dict.fromkeys(("prn", "rel"), "pronoun"),
    **dict.fromkeys(("det", "predet", "detnt"), "determiner"),
    "num": "numeral",
    "pr": "preposition",
    **dict.fromkeys(("cnjsub", "cnjcoo", "cnjadv"), "conjunction"),
    "ij": "interjection",
}
_FEATURES = {
    "def": ("definite",),
    "pl": ("plural",),
    "gen": ("genitive",),
    "comp": ("comparative",),
    "sup": ("superlative",),
    **dict.fromkeys(("pres", "pri"), ("present",)),
    **dict.fromkeys(("past", "pret", "pii", "ifi"), ("past",)),
    "prs": ("present", "subjunctive"),
    "pis": ("past", "subjunctive"),
    "fti": ("future",),
    "fts": ("future", "subjunctive"),
    "cni": ("conditional",),
    "imp": ("imperative",),
    "pprs": ("present_participle",),
    **dict.fromkeys(("pp", "supn"), ("past_participle",)),
    "ger": ("gerund",),
    "pasv": ("passive",),
}
_GENDERS = {"nt": "neuter", "f": "feminine"}
# Parts of compounds, words with a pronoun attached, and adjectives that stand in for a noun.
_NOT_ONE_WORD = re.compile(r"[+# ]|<(cmp|cmp-split|compound-only-L|x\w+)>")
_INFLECTED = ("noun", "verb", "adjective")


def analyses(words: Iterable[str], pair: str, package: Package) -> Iterator[Analysis]:
    for word, reading in evidence.readings(words, pair, package):
        lemma, (first, *tags) = reading.partition("<")[0], re.findall("<(.*?)>", reading) or [""]
        if first not in _CLASSES or not lemma.islower() or _NOT_ONE_WORD.search(reading):
            continue
        is_participle = "pp" in tags or "pprs" in tags
        word_class = "verb" if is_participle else _CLASSES[first]
        if word_class == "determiner" and pair.startswith("dan"):  # as Danish grammar names them
            word_class = "numeral" if "ord" in tags or word in DANISH_NUMERALS else "pronoun"
        if word_class not in _INFLECTED:
            yield analysis(word, word, word_class)  # their lemmas are often made-up names
            continue
        features = {feature for tag in tags for feature in _FEATURES.get(tag, ())}
        if word_class == "verb":  # number and gender would only multiply a verb's readings
            features -= {"plural", "definite"}
        elif word_class == "adjective" and word != lemma and "pl" not in tags:
            features |= {_GENDERS[tag] for tag in tags if tag in _GENDERS and "def" not in tags}
        if word != lemma and not features:
            features = {"other"}
        yield analysis(word, lemma, word_class, *features)
