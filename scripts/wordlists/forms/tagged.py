"""The forms of the languages whose spell-checkers tag them: French, Portuguese and Finnish."""

import re
from collections.abc import Iterable, Iterator

from scripts.wordlists import sources
from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.recipes import hunspell_of, voikko

_FRENCH_CLASSES = {
    "nom": "noun",
    "adj": "adjective",
    "adv": "adverb",
    "pro": "pronoun",
    "det": "determiner",
    "nb": "numeral",
    "prep": "preposition",
    "cj": "conjunction",
    "interj": "interjection",
}
_FRENCH_TENSES = {
    "po:ipre": ("present",),
    **dict.fromkeys(("po:iimp", "po:ipsi"), ("past",)),
    "po:ifut": ("future",),
    "po:cond": ("conditional",),
    "po:spre": ("present", "subjunctive"),
    "po:simp": ("past", "subjunctive"),
    "po:impe": ("imperative",),
    "po:ppre": ("present_participle",),
    "po:ppas": ("past_participle",),
    "po:infi": (),
}
_PORTUGUESE_CLASSES = {
    **dict.fromkeys(("nc", "a_nc"), "noun"),
    "v": "verb",
    "adj": "adjective",
    "adv": "adverb",
    **dict.fromkeys(("pdem", "pind", "pint", "ppes", "ppos", "prel"), "pronoun"),
    "art": "article",
    **dict.fromkeys(("card", "nord"), "numeral"),
    **dict.fromkeys(("prep", "cp"), "preposition"),
    "con": "conjunction",
    "in": "interjection",
}
_PORTUGUESE_TENSES = {
    "p": ("present",),
    **dict.fromkeys(("pi", "pp", "pmp"), ("past",)),
    "f": ("future",),
    "c": ("conditional",),
    "pc": ("present", "subjunctive"),
    "pic": ("past", "subjunctive"),
    "fc": ("future", "subjunctive"),
    "i": ("imperative",),
    "g": ("gerund",),
    "ppa": ("past_participle",),
}
_FINNISH_CLASSES = {
    **dict.fromkeys(("nimisana", "nimisana_laatusana"), "noun"),
    **dict.fromkeys(("teonsana", "kieltosana"), "verb"),
    "laatusana": "adjective",
    "seikkasana": "adverb",
    "asemosana": "pronoun",
    "lukusana": "numeral",
    "sidesana": "conjunction",
    "huudahdussana": "interjection",
}
_FINNISH_FEATURES = {
    "omanto": "genitive",
    "osanto": "partitive",
    "kohdanto": "accusative",
    "sisaolento": "inessive",
    "sisaeronto": "elative",
    "sisatulento": "illative",
    "ulkoolento": "adessive",
    "ulkoeronto": "ablative",
    "ulkotulento": "allative",
    "olento": "essive",
    "tulento": "translative",
    "plural": "plural",
    "comparative": "comparative",
    "superlative": "superlative",
    "present_simple": "present",
    "past_imperfective": "past",
    "conditional": "conditional",
    "imperative": "imperative",
}
_FINNISH_UNNAMED = {"vajanto", "seuranto", "keinonto", "kerrontosti"}


def french() -> Iterator[Analysis]:
    hunspell = hunspell_of(sources.HUNSPELL_FR, "fr")
    for head in hunspell.headwords:
        kinds = [field[3:] for field in head.fields if field.startswith("po:")]
        classes = {
            c for kind in kinds for start, c in _FRENCH_CLASSES.items() if kind.startswith(start)
        }
        is_verb = any(re.match(r"v\d", kind) for kind in kinds)
        for form in hunspell.forms(head, prefixes=False) if head.word.islower() else ():
            tags = " ".join(affix.label for affix in form.affixes).split()
            if is_verb:
                for tense in _FRENCH_TENSES.keys() & tags:
                    yield analysis(form.word, head.stem, "verb", *_FRENCH_TENSES[tense])
                continue
            features = [
                "feminine" if "is:fem" in tags else None,
                "plural" if "is:pl" in tags else None,
            ]
            for word_class in classes:
                yield _inflected(form.word, head.stem, word_class, features)


def portuguese() -> Iterator[Analysis]:
    """An entry's tags are such as `[CAT=v,T=inf]`, or `[$ser$CAT=v$T=p]` for an irregular form."""
    hunspell = hunspell_of(sources.HUNSPELL_PT, "pt_PT")
    for head in hunspell.headwords:
        own = "".join(head.fields)
        lemma = own.split("$")[1] if "$" in own else head.word
        for form in hunspell.forms(head, prefixes=False) if head.word.islower() else ():
            added = ",".join(affix.label for affix in form.affixes)
            tags = dict(re.findall(r"(\w+)=(\w+)", f"{own},{added}"))
            word_class = _PORTUGUESE_CLASSES.get(tags.get("CAT", ""))
            if not word_class or "FSEM=" in added or "CAT=" in added:  # a derived word
                continue
            features: Iterable[str | None] = (
                "feminine" if "G=f" in added else None,
                "plural" if tags.get("N") == "p" else None,
                {"dim": "diminutive", "sup": "superlative"}.get(tags.get("GR", "")),
            )
            if word_class == "verb":
                features = _PORTUGUESE_TENSES.get(tags.get("T", ""), ())
            yield _inflected(form.word, lemma, word_class, features)


def spanish_lemmas() -> Iterator[Analysis]:
    """For what Apertium lacks. The suffixes have no tags, but verbs have flags of their own."""
    hunspell = hunspell_of(sources.HUNSPELL_ES, "es_ES")
    for head in hunspell.headwords:
        is_verb = bool(head.flags & {*"REIX"})
        for word, _, affixes in hunspell.forms(head, prefixes=False) if head.word.islower() else ():
            flags = {affix.flag for affix in affixes}
            if is_verb and flags <= {*"REIXD"}:
                yield _inflected(word, head.word, "verb", ())
            elif flags == {"S"}:
                yield analysis(word, head.word, None, "plural")
            elif flags == {"G"}:
                yield analysis(
                    word, head.word, None, "feminine", "plural" if word[-1] == "s" else None
                )


def finnish(words: Iterable[str]) -> Iterator[Analysis]:
    analyser = voikko()
    for word in words:
        for reading in analyser.analyze(word):
            if not (word_class := _FINNISH_CLASSES.get(reading.get("CLASS"))):
                continue
            tags = {reading.get(key) for key in ("SIJAMUOTO", "COMPARISON", "TENSE", "MOOD")}
            tags |= set() if word_class == "verb" else {reading.get("NUMBER")}
            tags -= {"present_simple"} if tags & {"conditional", "imperative"} else set()
            features = [] if tags & _FINNISH_UNNAMED else [*map(_FINNISH_FEATURES.get, tags)]
            yield _inflected(word, reading["BASEFORM"], word_class, features)


def _inflected(word: str, lemma: str, word_class: str, features: Iterable[str | None]) -> Analysis:
    """A form with no feature that we name is still not the dictionary form."""
    named = [] if word == lemma else [*filter(None, features)] or ["other"]
    return analysis(word, lemma, word_class, *named)
