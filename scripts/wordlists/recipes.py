"""The other languages. A recipe yields words as its sources write them, each with a mark."""

import csv
import re
from collections.abc import Container, Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence, sources
from scripts.wordlists.hunspell import Hunspell
from scripts.wordlists.packages import Package

_SCOWL_TRUSTED = 80  # SCOWL's sizes go from 10, the commonest words, to 95, anything ever listed
_FREQUENT = 2.0  # as a Zipf value: once in ten million words
_FRENCH_NOT_WORDS = {f"po:{tag}" for tag in ("pfx", "sfx", "err", "sign", "nbro")}
_SPANISH_WITH_PRONOUN = re.compile("(r|ndo|^d[áí]|^haz)([mts]e|n?os|l[aeo]s?){1,2}$")
_GERMAN_NOT_WORDS = re.compile("name|Toponym|Abkürzung|Symbol|Affix|Suffix|Gebundenes|Buchstabe")
_FINNISH_NOT_WORDS = {"etunimi", "sukunimi", "paikannimi", "nimi", "lyhenne", "etuliite"}
_FINNISH_CLITICS = {"FOCUS", "POSSESSIVE", "KYSYMYSLIITE"}


def english() -> Iterator[Entry]:
    """A word game's list, kept to what a spell-checker has too, which lacks many of two letters."""
    sizes: dict[str, int] = {}
    for path in sources.SCOWL.files("*-words.[0-9]*"):
        size = int(path.suffix[1:])
        for word in path.read_text(encoding="utf-8").splitlines():
            sizes[word] = min(size, sizes.get(word, size))
    for word in sources.WORD_LIST.lines("words.txt"):
        if len(word) == 2 or sizes.get(word, 100) <= _SCOWL_TRUSTED:
            yield word, Mark.SURE
        elif len(word) > 3 and word in sizes:
            yield word, Mark.ONE_SOURCE


def dutch() -> Iterator[Entry]:
    """OpenTaal checks each word of its list, and the app's list is based on it."""
    return ((word, Mark.SURE) for word in sources.WDUTCH.lines("dutch"))


def swedish() -> Iterator[Entry]:
    """The headwords of SAOL, inflected by a spell-checker, whose other words must be frequent."""
    headwords, irregular = _saol()
    yield from ((word, Mark.SURE) for word in headwords)
    hunspell, seen = _hunspell(sources.HUNSPELL_SV, "sv_SE"), evidence.frequencies("sv")
    for head in hunspell.headwords:
        for form in hunspell.forms(head, prefixes=False):
            if head.word in headwords or head.word in irregular:
                yield form.word, _if_confirmed(form.word, seen, {head.word})
            elif seen.get(form.word, 0) >= _FREQUENT and len(form.word) > 3:
                yield form.word, Mark.ONE_SOURCE


def _saol() -> tuple[set[str], set[str]]:
    """Its headwords, and the words in its notes on inflection."""
    text = "\n".join(sources.SAOL.lines("saol14.py"))
    entries = re.findall(r"word='(.*)', upos='\w+', conj='(.*)'", text)
    irregular = {form for _, note in entries for form in re.findall(r"(?<![+\w-])\w{3,}", note)}
    return {word for word, _ in entries}, irregular


def bokmaal() -> Iterator[Entry]:
    return _norwegian("bokmaal", "nob-dan", evidence.frequencies("nb"))


def nynorsk() -> Iterator[Entry]:
    return _norwegian("nynorsk", "nno-dan", ())


def _norwegian(name: str, pair: str, seen: Container[str]) -> Iterator[Entry]:
    """Without genitives, which Norsk Ordbank does not list either."""
    entries = set(sources.WNORWEGIAN.lines(name, "latin-1"))
    words = set(filter(str.islower, entries))
    parsed = evidence.lemmas(words, pair)
    for word in words:
        if word in parsed:
            yield word, Mark.SURE
        elif word.title() in entries:  # the source has many names in lower case too
            continue
        elif not (word.endswith("s") and word[:-1] in words):
            yield word, _if_confirmed(word, seen)
        elif word.endswith("es") and word[:-1] + "nde" in words:  # the passive of a verb
            yield word, Mark.ONE_SOURCE


def german() -> Iterator[Entry]:
    """Nouns and names both have a capital, so Wiktionary tells them apart."""
    nouns, names = _german_nouns()
    for word in sources.WNGERMAN.lines("ngerman"):
        if word.islower() or word in nouns:
            yield (word.lower() if word.istitle() else word), Mark.SURE
        elif word.istitle() and len(word) >= 8 and not {word, word[:-1]} & names:
            yield word.lower(), Mark.ONE_SOURCE  # at this length, most likely a compound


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
    seen = evidence.frequencies("pt")
    return ((word, _if_confirmed(word, seen)) for word in sources.WPORTUGUESE.lines("portuguese"))


def finnish() -> Iterator[Entry]:
    """Words seen in text that Voikko can read. Word games often take dictionary forms alone."""
    import libvoikko  # type: ignore

    voikko = libvoikko.Voikko("fi", str(sources.VOIKKO.file("mor.vfst").parents[2]))
    for word in evidence.frequencies("fi"):
        for reading in voikko.analyze(word) if word.isalpha() and len(word) <= 15 else ():
            if reading.get("CLASS") in _FINNISH_NOT_WORDS or _FINNISH_CLITICS & reading.keys():
                continue
            if set(reading["STRUCTURE"]) <= set("=p"):  # no part needs a capital or a hyphen
                yield word, Mark.SURE if reading.get("BASEFORM") == word else Mark.ONE_SOURCE


def _hunspell(package: Package, name: str) -> Hunspell:
    return Hunspell(package.lines(f"{name}.aff"), package.lines(f"{name}.dic"))


def _if_confirmed(word: str, *witnesses: Container[str]) -> Mark:
    return Mark.SURE if any(word in witness for witness in witnesses) else Mark.UNSEEN
