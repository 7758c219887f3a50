"""Swedish forms, from the notes on inflection in SAOL, such as `+et; pl. +` or `+en -böcker`."""

import re
from collections.abc import Iterator
from functools import cache

from feudbot.words.packing import shared_start
from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.sources import SAOL

_CLASSES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "PRON": "pronoun"}
# A note gives its forms in this order, unless a label says which comes next.
_ORDER: dict[str, list[tuple[str, ...]]] = {
    "noun": [("definite",), ("plural",)],
    "verb": [("past",), ("past_participle",)],
    "adjective": [("neuter",), ("inflected",)],
}
_LABELS = {
    "best._pl.": ("definite", "plural"),
    "best.": ("definite",),
    "pl.": ("plural",),
    "pres.": ("present",),
    "imper.": ("imperative",),
}
_ALTERNATIVE = ("el.", "ibl.", "äv.", "hellre", "än", "åld.", "vard.", "prov.", "sällan", "och")
_CUT_AT = 50  # characters: the source has cut longer notes, perhaps inside a word


@cache
def entries() -> list[tuple[str, str | None, str]]:
    """Each headword, with its class and its note."""
    text = "\n".join(SAOL.lines("saol14.py"))
    found = re.findall(r"word='(.*)', upos='(\w+)', conj='(.*)'", text)
    return [(word, _CLASSES.get(kind), note) for word, kind, note in found]


@cache
def named() -> list[Analysis]:
    """The headwords, and the forms that their notes spell out."""
    found = []
    for word, word_class, note in entries():
        if word.isalpha() and word_class:
            found.append(analysis(word, word, word_class))
            if word.islower() and word_class in _ORDER:
                found += _noted(word, word_class, note)
    return found


def regular() -> Iterator[Analysis]:
    """The forms that follow from those, and that every word of the class has."""
    neuters = {
        form.lemma for form in named() if _is(form, "noun", "definite") and form.word[-1] == "t"
    }
    for form in named():
        word, lemma, (word_class, inflection) = form
        if word_class == "noun" and lemma.islower():
            forms = [form, *_definite_plural(form, lemma in neuters)]
            yield from forms[1:]
            yield from (_with_s(each, "genitive") for each in forms if each.word[-1] not in "sxz")
        elif word_class == "verb" and not inflection and word.endswith("a"):
            yield analysis(f"{word}nde", lemma, "verb", "present_participle")
        elif _is(form, "verb", "past") and word == f"{lemma}de" and lemma.endswith("a"):
            yield analysis(f"{lemma}r", lemma, "verb", "present")
        elif _is(form, "verb", "present") and word.endswith("er") and lemma.endswith("a"):
            yield analysis(re.sub("mm$", "m", word[:-2]), lemma, "verb", "imperative")


def possible() -> Iterator[Analysis]:
    """Forms that only some words have. They explain a word, but do not vouch for one."""
    for form in named():
        word, lemma, (word_class, inflection) = form
        if word_class == "verb" and inflection in ((), ("past",), ("past_participle",)):
            yield _with_s(form, "passive")
        if _is(form, "verb", "past") and word.endswith(("de", "te")):
            yield analysis(word[:-1], lemma, "verb", "past_participle")
        if _is(form, "adjective", "inflected") and word.endswith("a"):
            yield analysis(f"{word}re", lemma, "adjective", "comparative")
            yield analysis(f"{word}st", lemma, "adjective", "superlative")
            yield analysis(f"{word}ste", lemma, "adjective", "definite", "superlative")
            yield analysis(f"{word[:-1]}e", lemma, "adjective", "inflected")
        if word_class == "adjective" and inflection in ((), ("inflected",)):
            yield _with_s(form, "genitive")


def _noted(head: str, word_class: str, note: str) -> Iterator[Analysis]:
    if len(note) >= _CUT_AT:
        note = note.rpartition(" ")[0]
    # Brackets hold pronunciation, and a colon begins a remark or the ending of an abbreviation.
    note = re.sub(r"\[[^]]*\]?|\(.*|\S*:.*", "", note).replace("best. pl.", "best._pl.")
    for variant in note.split(" _ "):
        coming, is_alternative = list(_ORDER[word_class]), False
        features: tuple[str, ...] = ("other",)
        for token in re.split("[ ,;]+", variant.strip()):
            if token in _LABELS:
                coming, is_alternative = [_LABELS[token]], False
            elif token in _ALTERNATIVE:
                is_alternative = True
            elif word := _spelled(head, token):
                if not is_alternative:
                    features = coming.pop(0) if coming else ("other",)
                is_alternative = False
                yield analysis(word, head, word_class, *features)


def _spelled(head: str, token: str) -> str | None:
    """`+er` adds to the headword, and `-böcker` replaces its last part."""
    if not re.fullmatch(r"\+\w*|-\w+|\w{2,}", token):
        return None
    if token[0] == "+":
        return head + token[1:]
    if token[0] != "-":
        return token if token[0] == head[0] else None  # or else it is a remark's plain word
    shared, at = max((shared_start(head[at:], token[1:]), at) for at in range(len(head)))
    return head[:at] + token[1:] if shared else None


def _definite_plural(form: Analysis, is_neuter: bool) -> list[Analysis]:
    word, lemma, _ = form
    if not _is(form, "noun", "plural"):
        return []
    if word == lemma:
        # Others, such as "rummen" and "fönstren", change their stem, and the note gives them.
        is_plain = is_neuter and not word.endswith(("m", "n", "er", "el", *"aeiouyåäö"))
        ending = "en" if is_plain else ""
    else:
        ending = "na" if word.endswith("r") else "a" if word == f"{lemma}n" else ""
    return [analysis(word + ending, lemma, "noun", "definite", "plural")] if ending else []


def _with_s(form: Analysis, feature: str) -> Analysis:
    word_class, inflection = form.grammar
    features = inflection if inflection == ("other",) else (*inflection, feature)
    return analysis(f"{form.word}s", form.lemma, word_class, *features)


def _is(form: Analysis, word_class: str, *inflection: str) -> bool:
    return form.grammar == (word_class, inflection)
