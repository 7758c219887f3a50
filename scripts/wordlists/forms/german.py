"""German forms: Wiktionary's nouns, and the regular endings of verbs and adjectives."""

from collections.abc import Container, Iterator

from scripts.wordlists.forms.analysis import Analysis, analysis
from scripts.wordlists.german import is_name, noun_rows, uncapitalised

_CASES = {"genitiv": "genitive", "dativ": "dative", "akkusativ": "accusative"}
_ENDINGS = ("e", "em", "en", "er", "es")
_SEPARABLE = (
    *("", "ab", "an", "auf", "aus", "bei", "dar", "durch", "ein", "fort", "her", "hin", "los"),
    *("mit", "nach", "um", "vor", "weg", "zu", "zurück"),
)


def nouns() -> Iterator[Analysis]:
    for row in noun_rows():
        if is_name(row):
            continue
        lemma, seen = row["lemma"], {row["lemma"]}
        yield analysis(lemma, lemma, "noun")
        for column, word in row.items():  # the nominative comes first
            case, _, number = column.partition(" ")
            if word and word not in seen and (case == "nominativ" or case in _CASES):
                seen.add(word)
                plural = "plural" if number.startswith("plural") else None
                features = [feature for feature in (plural, _CASES.get(case)) if feature]
                yield analysis(word, lemma, "noun", *features or ["other"])


def verbs_and_adjectives() -> Iterator[Analysis]:
    """A word shows its class by the forms that the list has. A changed vowel hides a form."""
    words = uncapitalised()
    verbs = [w for w in sorted(words) if w.endswith(("en", "ln", "rn")) and f"{w}dem" in words]
    of_verbs = [form for verb in verbs for form in _verb(verb, words) if form.word in words]
    yield from of_verbs
    taken = {form.word for form in of_verbs if "participle" in "".join(form.grammar.inflection)}
    for word in sorted(words, key=lambda word: (len(word), word)):
        stem = word.removesuffix("e")
        is_declined = f"{stem}em" in words and f"{stem}es" in words
        if is_declined and word not in taken and (word == stem or stem not in words):
            forms = [*_adjective(word, stem)]
            taken |= {form.word for form in forms if form.grammar.inflection}
            yield from forms


def _verb(verb: str, words: Container[str]) -> Iterator[Analysis]:
    stem = verb.removesuffix("n").removesuffix("e")
    joined = f"{stem}e" if f"{stem}etest" in words else stem  # as in "redete"
    yield analysis(verb, verb, "verb")
    yield analysis(stem, verb, "verb", "imperative")
    for word in (f"{stem}e", f"{joined}st", f"{joined}t"):
        yield analysis(word, verb, "verb", "present")
    if joined == stem:
        yield from (analysis(stem + end, verb, "verb", "subjunctive") for end in ("est", "et"))
    is_weak = f"{joined}test" in words
    for ending in ("te", "test", "ten", "tet") if is_weak else ():
        yield analysis(joined + ending, verb, "verb", "past")
    yield from _participle(f"{verb}d", verb, "present_participle")
    bare = f"{joined}t" if is_weak else verb
    with_ge = [f"{p}ge{bare[len(p) :]}" for p in _SEPARABLE if verb.startswith(p)]
    if past := [word for word in (*with_ge, bare) if f"{word}em" in words][:1]:
        yield from _participle(past[0], verb, "past_participle")


def _participle(word: str, verb: str, feature: str) -> Iterator[Analysis]:
    yield analysis(word, verb, "verb", feature)
    yield from (analysis(word + end, verb, "verb", "inflected", feature) for end in _ENDINGS)


def _adjective(word: str, stem: str) -> Iterator[Analysis]:
    degrees = {stem: None, f"{stem}er": "comparative"}
    degrees |= dict.fromkeys((f"{stem}st", f"{stem}est"), "superlative")
    yield analysis(word, word, "adjective")
    for base, degree in degrees.items():
        if degree:
            yield analysis(base, word, "adjective", degree)
        yield from (
            analysis(base + end, word, "adjective", "inflected", degree) for end in _ENDINGS
        )
