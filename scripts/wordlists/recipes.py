"""The other languages. A recipe yields words as its sources write them, each with a mark."""

import re
from collections.abc import Container, Iterator
from typing import Any

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence, sources
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.packages import Package

_EVERYDAY = 3.0  # as a Zipf value: once in a million words
_OFTEN_PLAYED = 7  # letters
_VERY_FREQUENT = 4.0
_FRENCH_NOT_WORDS = {f"po:{tag}" for tag in ("pfx", "sfx", "err", "sign", "nbro")}
_SPANISH_WITH_PRONOUN = re.compile("([aeiáéí]r|ndo|^d[áí]|^haz)([mts]e|n?os|l[aeo]s?){1,2}$")
# The ends of verb stems that make no imperative. The app refuses HAGR, from "hagra".
_UNSAYABLE = re.compile("[bdfgkpstv][lnr]$(?<![gv]n)|mm$|j$")
_FINNISH_NOT_WORDS = {"etunimi", "sukunimi", "paikannimi", "nimi", "lyhenne", "etuliite"}
_FINNISH_CLITICS = {"FOCUS", "POSSESSIVE", "KYSYMYSLIITE"}


def bokmaal() -> Iterator[Entry]:
    """An old spell-checker's words and simplemma's newer ones, without genitives."""
    older = set(sources.WNORWEGIAN.lines("bokmaal", "latin-1"))
    listed, seen = evidence.listed_forms("nb"), evidence.frequencies("nb")
    words = set(filter(str.islower, older | listed.keys() | seen.keys()))
    parsed = evidence.lemmas(words, "nob-nno", sources.APERTIUM_NO)
    for word in words:
        is_plain = word.title() not in older and not _is_genitive(word, words)
        if word in listed and (word in parsed or (word in older and word in seen)):
            yield word, Mark.SURE
        elif word in listed and (word in older or (is_plain and len(word) > 3)):
            yield word, Mark.ONE_SOURCE if word in seen else Mark.UNSEEN
        elif is_plain and word in seen and len(word) > 3 and (word in older or word in parsed):
            yield word, Mark.ONE_SOURCE
        elif is_plain and word in older and word not in seen and len(word) > 3:
            yield word, Mark.UNSEEN


def nynorsk() -> Iterator[Entry]:
    """Without genitives, which Norsk Ordbank does not list either."""
    entries = set(sources.WNORWEGIAN.lines("nynorsk", "latin-1"))
    words = set(filter(str.islower, entries))
    # The source's spelling is old, so Bokmål's words are tried on today's grammar too.
    others = set(evidence.frequencies("nb")) | set(sources.WNORWEGIAN.lines("bokmaal", "latin-1"))
    parsed = evidence.lemmas(
        words | set(filter(str.islower, others)), "nno-nob", sources.APERTIUM_NO
    )
    parsed |= evidence.lemmas(words, "nno-dan")
    yield from ((word, Mark.ONE_SOURCE) for word in parsed.keys() - words if len(word) > 3)
    for word in words:
        if _is_verb(word, words) and not _UNSAYABLE.search(word[:-1]):
            yield word[:-1], Mark.UNSEEN  # the imperative
        if word not in parsed and _is_verb(f"{word}a", words) and _UNSAYABLE.search(word):
            continue
        if word in parsed:
            yield word, Mark.SURE
        elif word.title() in entries:  # the source has many names in lower case too
            continue
        elif not _is_genitive(word, words):
            yield word, Mark.UNSEEN
        elif word.endswith("es") and word[:-1] + "nde" in words:  # the passive of a verb
            yield word, Mark.ONE_SOURCE


def _is_verb(word: str, words: Container[str]) -> bool:
    return word.endswith("a") and f"{word}nde" in words and f"{word}st" in words


def _is_genitive(word: str, words: Container[str]) -> bool:
    return word.endswith("s") and word[:-1] in words


def french() -> Iterator[Entry]:
    hunspell = hunspell_of(sources.HUNSPELL_FR, "fr")
    listed, seen = set(sources.WFRENCH.lines("french")), evidence.frequencies("fr")
    for head in hunspell.headwords:
        if not hunspell.has(head.flags, "KEEPCASE") and not _FRENCH_NOT_WORDS & set(head.fields):
            kinds = [field for field in head.fields if field.startswith("po:")]
            is_in_phrase = bool(kinds) and all(kind.startswith("po:loc.") for kind in kinds)
            for form in hunspell.forms(head):
                mark = if_confirmed(form.word, listed, seen, {head.word})
                yield form.word, Mark.IN_PHRASE if is_in_phrase else mark


def spanish() -> Iterator[Entry]:
    """Without verbs that have a pronoun attached, spelled out or made by the flags from À up."""
    hunspell, seen = hunspell_of(sources.HUNSPELL_ES, "es_ES"), evidence.frequencies("es")
    for head in hunspell.headwords:
        if not head.flags and _SPANISH_WITH_PRONOUN.search(head.word):
            continue
        for form in hunspell.forms(head):
            if all(affix.flag.isascii() for affix in form.affixes):
                yield form.word, if_confirmed(form.word, seen, {head.word})


def portuguese() -> Iterator[Entry]:
    """European spelling, and the Brazilian words that are short or in everyday use."""
    seen = evidence.frequencies("pt")
    european = set(sources.WPORTUGUESE.lines("portuguese"))
    yield from ((word, if_confirmed(word, seen)) for word in european)
    brazilian = hunspell_of(sources.HUNSPELL_BR, "pt_BR")
    names = {word.lower() for word in european if word.istitle()}
    names |= {head.word.lower() for head in brazilian.headwords if head.word.istitle()}
    for head in brazilian.headwords:
        is_short = 3 < len(head.word) <= _OFTEN_PLAYED
        if head.word not in names and (is_short or head.word in seen):
            for word, _, _ in brazilian.forms(head, prefixes=False):
                is_plain = is_short and word in (head.word, f"{head.word}s")
                if is_plain or (len(word) > 3 and seen.get(word, 0) >= _EVERYDAY):
                    yield word, Mark.ONE_SOURCE


def finnish() -> Iterator[Entry]:
    """Words seen in text that Voikko can read. Word games often take dictionary forms alone."""
    analyser = voikko()
    for word, zipf in evidence.frequencies("fi").items():
        for reading in analyser.analyze(word) if word.isalpha() and len(word) <= 15 else ():
            if reading.get("CLASS") in _FINNISH_NOT_WORDS:
                continue
            # The frequent ones are words in their own right: AINAKIN, EDELLEEN, KOKONAAN.
            if _FINNISH_CLITICS & reading.keys() and zipf < _VERY_FREQUENT:
                continue
            if set(reading["STRUCTURE"]) <= set("=p"):  # no part needs a capital or a hyphen
                yield word, Mark.SURE if reading.get("BASEFORM") == word else Mark.ONE_SOURCE


def voikko() -> Any:
    import libvoikko  # type: ignore

    return libvoikko.Voikko("fi", str(sources.VOIKKO.file("mor.vfst").parents[2]))


def hunspell_of(package: Package, name: str) -> Hunspell:
    return Hunspell(package.lines(f"{name}.aff", "utf-8-sig"), package.lines(f"{name}.dic"))


def if_confirmed(word: str, *witnesses: Container[str]) -> Mark:
    return Mark.SURE if any(word in witness for witness in witnesses) else Mark.UNSEEN
