"""The official lists' grammatical tags, in the terms of `grammar.py`."""

from functools import lru_cache

from feudbot.words.grammar import Grammar

# A tag's first part is its class.
_CLASSES = {
    **dict.fromkeys(("sb", "subst"), "noun"),
    **dict.fromkeys(("vb", "verb"), "verb"),
    "adj": "adjective",
    "adv": "adverb",
    **dict.fromkeys(("pron", "formsubj"), "pronoun"),
    "art": "article",
    "det": "determiner",
    "talord": "numeral",
    **dict.fromkeys(("præp", "prep"), "preposition"),
    **dict.fromkeys(("konj", "sbu", "infmærke", "inf-merke"), "conjunction"),
    **dict.fromkeys(("udråbsord", "lydord", "interj"), "interjection"),
    "fork": "abbreviation",
}
_FEATURES = {
    **dict.fromkeys(("best", "be", "bu"), "definite"),
    **dict.fromkeys(("pl", "fl"), "plural"),
    **dict.fromkeys(("itk", "nøyt"), "neuter"),
    **dict.fromkeys(("kompar", "komp"), "comparative"),
    **dict.fromkeys(("superl", "sup"), "superlative"),
    "gen": "genitive",
    **dict.fromkeys(("præs", "pres"), "present"),
    **dict.fromkeys(("præt", "pret"), "past"),
    "imp": "imperative",
    "pass": "passive",
    "pres-part": "present_participle",
    "perf-part": "past_participle",
}


@lru_cache(maxsize=1024)
def grammar_of(tag: str) -> Grammar:
    """Translate a tag such as COR's `sb.fk.sg.best.gen` or Ordbank's `adj <perf-part> fl`."""
    tag = tag.replace("præs.part", "pres-part").replace("perf.part", "perf-part")
    first, *parts = [part.strip("<>") for part in tag.replace(".", " ").split()] or [""]
    word_class, features = _CLASSES.get(first), {_FEATURES.get(part) for part in parts}
    if word_class == "noun":
        features.discard("neuter")  # a noun has its gender in every form
    if features & {"present_participle", "past_participle"}:
        word_class = "verb"  # Ordbank counts them as adjectives, under the verb's lemma
    return Grammar.of(word_class, features)
