"""The other languages. A recipe yields words as its sources write them, each with a mark."""

import csv
import re
from collections.abc import Container, Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence, sources
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.packages import Package

_FREQUENT = 2.0  # as a Zipf value: once in ten million words
_EVERYDAY = 3.0
_VERY_FREQUENT = 4.0
_FRENCH_NOT_WORDS = {f"po:{tag}" for tag in ("pfx", "sfx", "err", "sign", "nbro")}
_SPANISH_WITH_PRONOUN = re.compile("([aeiáéí]r|ndo|^d[áí]|^haz)([mts]e|n?os|l[aeo]s?){1,2}$")
_GERMAN_NOT_WORDS = re.compile("name|Toponym|Abkürzung|Symbol|Affix|Suffix|Gebundenes|Buchstabe")
_FINNISH_NOT_WORDS = {"etunimi", "sukunimi", "paikannimi", "nimi", "lyhenne", "etuliite"}
_FINNISH_CLITICS = {"FOCUS", "POSSESSIVE", "KYSYMYSLIITE"}


def swedish() -> Iterator[Entry]:
    """The headwords of SAOL, inflected by a spell-checker, whose other words must be frequent."""
    headwords, irregular = _saol()
    yield from swedish_headwords()
    hunspell, seen = _hunspell(sources.HUNSPELL_SV, "sv_SE"), evidence.frequencies("sv")
    for head in hunspell.headwords:
        for form in hunspell.forms(head, prefixes=False):
            if head.word in headwords or head.word in irregular:
                yield form.word, _if_confirmed(form.word, seen, {head.word})
            elif seen.get(form.word, 0) >= _FREQUENT and len(form.word) > 3:
                yield form.word, Mark.ONE_SOURCE
    for word, head_word in evidence.listed_forms("sv").items():  # many of them irregular
        if head_word in headwords and seen.get(word, 0) >= _FREQUENT and len(word) > 3:
            yield word, Mark.ONE_SOURCE


def swedish_headwords() -> Iterator[Entry]:
    return ((word, Mark.SURE) for word in _saol()[0])


def _saol() -> tuple[set[str], set[str]]:
    """Its headwords, and the words in its notes on inflection."""
    text = "\n".join(sources.SAOL.lines("saol14.py"))
    entries = re.findall(r"word='(.*)', upos='\w+', conj='(.*)'", text)
    irregular = {form for _, note in entries for form in re.findall(r"(?<![+\w-])\w{3,}", note)}
    return {word for word, _ in entries}, irregular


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
    parsed = evidence.lemmas(words, "nno-dan")
    for word in words:
        if word in parsed:
            yield word, Mark.SURE
        elif word.title() in entries:  # the source has many names in lower case too
            continue
        elif not _is_genitive(word, words):
            yield word, Mark.UNSEEN
        elif word.endswith("es") and word[:-1] + "nde" in words:  # the passive of a verb
            yield word, Mark.ONE_SOURCE


def _is_genitive(word: str, words: Container[str]) -> bool:
    return word.endswith("s") and word[:-1] in words


def german() -> Iterator[Entry]:
    """Nouns and names both have a capital, so Wiktionary tells them apart."""
    nouns, names = _german_nouns()
    for word in sources.WNGERMAN.lines("ngerman"):
        if word.islower() or word in nouns:
            yield (word.lower() if word.istitle() else word), Mark.SURE
        elif word.istitle() and len(word) >= 8 and not {word, word[:-1]} & names:
            yield word.lower(), Mark.ONE_SOURCE  # at this length, most likely a compound
    seen = evidence.frequencies("de")
    for word in nouns - names:  # the spell-checker has few recent loans
        if word.istitle() and len(word) > 3 and seen.get(word.lower(), 0) >= _EVERYDAY:
            yield word.lower(), Mark.ONE_SOURCE


def _german_nouns() -> tuple[set[str], set[str]]:
    nouns: set[str] = set()
    names: set[str] = set()
    for row in csv.DictReader(sources.GERMAN_NOUNS.lines("nouns.csv")):
        forms = {form for column, form in row.items() if not column.startswith(("pos", "genus"))}
        (names if _GERMAN_NOT_WORDS.search(row["pos"]) else nouns).update(forms)
    return nouns, names


def french() -> Iterator[Entry]:
    hunspell = _hunspell(sources.HUNSPELL_FR, "fr")
    listed, seen = set(sources.WFRENCH.lines("french")), evidence.frequencies("fr")
    for head in hunspell.headwords:
        if not hunspell.has(head.flags, "KEEPCASE") and not _FRENCH_NOT_WORDS & set(head.fields):
            for form in hunspell.forms(head):
                yield form.word, _if_confirmed(form.word, listed, seen, {head.word})


def spanish() -> Iterator[Entry]:
    """Without verbs that have a pronoun attached, spelled out or made by the flags from À up."""
    hunspell, seen = _hunspell(sources.HUNSPELL_ES, "es_ES"), evidence.frequencies("es")
    for head in hunspell.headwords:
        if not head.flags and _SPANISH_WITH_PRONOUN.search(head.word):
            continue
        for form in hunspell.forms(head):
            if all(affix.flag.isascii() for affix in form.affixes):
                yield form.word, _if_confirmed(form.word, seen, {head.word})


def portuguese() -> Iterator[Entry]:
    """European spelling, and the Brazilian words and spellings that are in everyday use."""
    seen = evidence.frequencies("pt")
    european = set(sources.WPORTUGUESE.lines("portuguese"))
    yield from ((word, _if_confirmed(word, seen)) for word in european)
    brazilian = set(sources.WBRAZILIAN.lines("brazilian"))
    names = {word.lower() for word in european | brazilian if word.istitle()}
    for word in brazilian - names:
        if len(word) > 3 and seen.get(word, 0) >= _EVERYDAY:
            yield word, Mark.ONE_SOURCE


def finnish() -> Iterator[Entry]:
    """Words seen in text that Voikko can read. Word games often take dictionary forms alone."""
    import libvoikko  # type: ignore

    voikko = libvoikko.Voikko("fi", str(sources.VOIKKO.file("mor.vfst").parents[2]))
    for word, zipf in evidence.frequencies("fi").items():
        for reading in voikko.analyze(word) if word.isalpha() and len(word) <= 15 else ():
            if reading.get("CLASS") in _FINNISH_NOT_WORDS:
                continue
            # The frequent ones are words in their own right: AINAKIN, EDELLEEN, KOKONAAN.
            if _FINNISH_CLITICS & reading.keys() and zipf < _VERY_FREQUENT:
                continue
            if set(reading["STRUCTURE"]) <= set("=p"):  # no part needs a capital or a hyphen
                yield word, Mark.SURE if reading.get("BASEFORM") == word else Mark.ONE_SOURCE


def _hunspell(package: Package, name: str) -> Hunspell:
    return Hunspell(package.lines(f"{name}.aff"), package.lines(f"{name}.dic"))


def _if_confirmed(word: str, *witnesses: Container[str]) -> Mark:
    return Mark.SURE if any(word in witness for witness in witnesses) else Mark.UNSEEN
