"""Dutch forms, from OpenTaal's Hunspell flags and by the regular rules of the language."""

import re
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path

from scripts.wordlists import evidence
from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.sources import HUNSPELL_NL, WDUTCH

# What a suffix's flag makes. The flags' own labels are not consistent.
_PLURAL_FLAGS = ("Za", "Zb", "Zc", "Zd", "Ze", "Zf", "Zg", "Zh", "Zi", "Zj", "Zu", "Zx")
_DIMINUTIVE_FLAGS = ("Ya", "Yb", "Yc", "Yd", "Ye", "Yf")
_ADJECTIVE_FLAGS = {
    **dict.fromkeys(("Aa", "Al", "Am", "An", "Ar"), ("inflected",)),
    **dict.fromkeys(("Ab", "Ao", "Aq", "As"), ("comparative",)),
    **dict.fromkeys(("Ac", "Ap", "Ax", "Ay"), ("inflected", "comparative")),
    **dict.fromkeys(("At", "Au", "Av", "Aw"), ("comparative", "partitive")),
    "Ad": ("superlative",),
    "Ae": ("inflected", "superlative"),
    "Ai": ("partitive",),
}
_INFINITIVE_FLAG = "Vi"
_ENDS_COMPOUND = "Cc"
_WITHOUT_DEGREES = re.compile("(ge|be|ver|ont).*([dt]|en)$|(end|st|e)$")  # mostly participles
_SHORT_PAST = 6  # letters; longer forms in -en may be participles, such as "verloren"
_VOICELESS = ("p", "t", "k", "f", "s", "ch", "x", "sh")
_DIMINUTIVES = (  # the first pattern that fits a noun's end
    (r"(?<=[^aeiou])([aou])$", r"\1\1tje"),
    (r"(?<=[^aeiou])i$", "ietje"),
    (r"([eiouw]|ij)$", r"\1tje"),
    (r"^([^aeiou]*[aeiou])([lmnr])$", r"\1\2\2etje"),
    (r"^([^aeiou]*[aeiou]ng)$", r"\1etje"),
    (r"([aeiou]{2}|ij|[lre])m$", r"\1mpje"),
    (r"([aeiou]{2}|ij|e)([lnr])$", r"\1\2tje"),
    (r"(?<!n)(g)$|([bdfkpstx]|ch)$", r"\1\2je"),
)


@cache
def opentaal() -> frozenset[str]:
    return frozenset(line.replace("ĳ", "ij") for line in WDUTCH.lines("dutch"))


@cache
def spell_checker() -> Hunspell:
    aff, dic = (
        [line.replace("ĳ", "ij") for line in HUNSPELL_NL.lines(name)]
        for name in ("nl.aff", "nl.dic")
    )
    return Hunspell(aff, dic)


@cache
def analyses() -> tuple[Analysis, ...]:
    """Also of regular forms that no list has, from which the word list takes the short ones."""
    hunspell, listed = spell_checker(), evidence.listed_forms("nl")
    words, found = opentaal() | listed.keys(), list[Analysis]()
    verbs = {word for word in words if word.endswith(("en", "ën")) and _has_participle(word, words)}
    for head in hunspell.headwords:
        forms = hunspell.forms(head, prefixes=False) if head.word.islower() else []
        suffixed = [(form.word, form.affixes[0].flag) for form in forms if len(form.affixes) == 1]
        if any(flag == _INFINITIVE_FLAG for _, flag in suffixed):
            verbs.add(head.word)
        is_singular = head.word.islower() and not head.word.endswith(("en", "s"))
        # Only nouns end a compound, and only they add -te to an adjective.
        is_noun = _ENDS_COMPOUND in head.flags or (
            head.word.endswith("te") and f"{head.word[:-2]}st" in words and not head.flags
        )
        found += _noun(head.word, suffixed, is_noun=is_noun and is_singular)
        found += _adjective(head.word, suffixed)
    for verb in sorted(filter(str.islower, verbs)):
        found += _verb(verb, words)
    for word, lemma in listed.items():
        if lemma in verbs and word != lemma:
            found += _irregular(word, lemma)
    return tuple(found)


def loans() -> Iterator[Analysis]:
    """Those of `loans/nl.txt`, with their regular forms."""
    path = Path(__file__).parents[1] / "loans" / "nl.txt"
    for line in path.read_text(encoding="utf-8").splitlines():
        for entry in [] if line.startswith("#") else line.split():
            word, _, stem = entry.partition(":")
            if stem:
                yield from _weak_verb(word, stem)
            else:
                plural = f"{word}es" if word.endswith(("s", "sh", "ch", "x", "z")) else f"{word}s"
                yield from _noun(word, [(plural, "Za")])


def _has_participle(word: str, words: Container[str]) -> bool:
    has_present = any(f"{stem}t" in words for stem in _stems(word))
    return f"{word}d" in words and (f"{word}de" in words or has_present)


def _noun(
    noun: str, suffixed: list[tuple[str, str]], *, is_noun: bool = False
) -> Iterator[Analysis]:
    # A plural with an apostrophe is played without it: piano's as PIANOS.
    plurals = [word.replace("'", "") for word, flag in suffixed if flag in _PLURAL_FLAGS]
    small = [word for word, flag in suffixed if flag in _DIMINUTIVE_FLAGS and word.endswith("e")]
    if not (is_noun or plurals or small):
        return
    yield analysis(noun, noun, "noun")
    if noun.endswith("te"):  # abstract nouns such as "dunte" have both plurals
        plurals += [f"{noun}n", f"{noun}s"]
    elif not plurals and noun.endswith(tuple("aiouy")):
        plurals = [f"{noun}s"]
    yield from (analysis(word, noun, "noun", "plural") for word in plurals)
    for word in small or _diminutive(noun):
        yield analysis(word, noun, "noun", "diminutive")
        yield analysis(f"{word}s", noun, "noun", "plural", "diminutive")


def _diminutive(noun: str) -> list[str]:
    fitting = (re.subn(pattern, ending, noun) for pattern, ending in _DIMINUTIVES)
    return [] if noun.endswith("je") else [word for word, count in fitting if count][:1]


def _adjective(adjective: str, suffixed: list[tuple[str, str]]) -> Iterator[Analysis]:
    forms = [(word, _ADJECTIVE_FLAGS[flag]) for word, flag in suffixed if flag in _ADJECTIVE_FLAGS]
    if not forms:
        return
    yield analysis(adjective, adjective, "adjective")
    inflected = [word for word, features in forms if features == ("inflected",)]
    if inflected and not _WITHOUT_DEGREES.search(adjective):
        forms += _degrees(adjective, max(sorted(inflected), key=len))  # "holle", not "hole"
    for word, features in forms:
        yield analysis(word, adjective, "adjective", *features)
        if features[0] == "inflected":  # said of people, it is a noun: "de tederen"
            yield analysis(f"{word}n", adjective, "adjective", "plural", *features[1:])


def _degrees(adjective: str, inflected: str) -> list[tuple[str, tuple[str, ...]]]:
    """The app takes these of adjectives for which OpenTaal lists none, such as OERSAAIER."""
    comparative = f"{adjective}der" if adjective.endswith("r") else f"{inflected}r"
    partitive = adjective if adjective.endswith("s") else f"{adjective}s"
    return [
        (comparative, ("comparative",)),
        (f"{comparative}e", ("inflected", "comparative")),
        (partitive, ("partitive",)),
        (f"{partitive}t", ("superlative",)),
        (f"{partitive}te", ("inflected", "superlative")),
    ]


def _verb(verb: str, words: Container[str]) -> Iterator[Analysis]:
    yield from _from_infinitive(verb)
    for stem in _stems(verb):
        past = _weak_past(verb, stem)
        if past in words or f"{past}n" in words:
            yield from (form for form in _weak_verb(verb, stem) if _is_safe(form, words))
            return
        if f"{stem}t" in words or (stem.endswith("t") and stem in words):
            yield from _present(verb, stem)
            return


def _is_safe(form: Analysis, words: Container[str]) -> bool:
    """A prefix moves or removes the ge- of a participle, so a list must confirm one."""
    return "past_participle" not in form.grammar.inflection or form.word.removesuffix("e") in words


def _stems(verb: str) -> list[str]:
    """The spelling does not show whether a vowel is long, as in "spelen" but not "wandelen"."""
    bare = re.sub(r"([^aeiou])\1$", r"\1", verb[:-2])
    is_open = bare == verb[:-2]
    long = re.sub(r"(?<![aeiou])([aeou])([^aeiouwx])$", r"\1\1\2", bare) if is_open else bare
    return [re.sub("z$", "s", re.sub("v$", "f", stem)) for stem in dict.fromkeys([long, bare])]


def _weak_past(verb: str, stem: str) -> str:
    is_voiceless = verb[:-2].endswith(_VOICELESS) or verb.endswith("cen")
    return f"{stem}te" if is_voiceless else f"{stem}de"


def _from_infinitive(verb: str) -> Iterator[Analysis]:
    yield analysis(verb, verb, "verb")
    if verb.endswith("en"):
        yield analysis(verb[:-1], verb, "verb", "subjunctive")
    yield analysis(f"{verb}d", verb, "verb", "present_participle")
    yield analysis(f"{verb}de", verb, "verb", "inflected", "present_participle")


def _present(verb: str, stem: str) -> Iterator[Analysis]:
    yield analysis(stem, verb, "verb", "present")
    yield analysis(stem if stem.endswith("t") else f"{stem}t", verb, "verb", "present")


def _weak_verb(verb: str, stem: str) -> Iterator[Analysis]:
    yield from _from_infinitive(verb)
    yield from _present(verb, stem)
    past = _weak_past(verb, stem)
    yield analysis(past, verb, "verb", "past")
    yield analysis(f"{past}n", verb, "verb", "plural", "past")
    participle = f"ge{stem}" if stem.endswith(past[-2]) else f"ge{past[:-1]}"
    yield analysis(participle, verb, "verb", "past_participle")
    if not stem.endswith(("t", "d")):  # there the spelling changes: gepraat, geprate
        yield analysis(f"{participle}e", verb, "verb", "inflected", "past_participle")


def _irregular(word: str, verb: str) -> Iterator[Analysis]:
    """Of a form that simplemma ties to a verb."""
    is_past = not word.startswith("ge") and not word.endswith(("nde", "nden"))
    if is_past and word.endswith(("te", "de")) and word != verb[:-1]:
        yield analysis(word, verb, "verb", "past")
        yield analysis(f"{word}n", verb, "verb", "plural", "past")
    elif is_past and word.endswith("en") and "ge" not in word[:-3] and len(word) <= _SHORT_PAST:
        yield analysis(word, verb, "verb", "plural", "past")
        yield analysis(word[:-1], verb, "verb", "past", "subjunctive")  # as DEDE, of "deden"
    else:
        yield analysis(word, verb, "verb", "other")
