"""Second opinions on a word: has it been seen in text, and does a grammar know it?"""

import gzip
import importlib
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgpack  # type: ignore

from scripts.wordlists.packages import Package, run
from scripts.wordlists.sources import APERTIUM, SIMPLEMMA, WORDFREQ

_ANALYSIS = re.compile(r"\^([^/$]+)/([^*$][^$]*)\$")
# Names, abbreviations, compounds made up on the spot, and genitives, which any noun can make.
_NOT_PLAIN = re.compile("<(np|abbr|acr|cmp|cmp-split|gen)>")

# ODbL data cannot share a file with GPL data. simplemma's comes from michmech/lemmatization-lists,
# which has no list for these languages.
WITHOUT_ODBL = ("da", "nb", "nl")


@cache
def frequencies(language: str) -> dict[str, float]:
    """Zipf values from wordfreq: 3 is once in a million words, 6 once in a thousand."""
    largest = WORDFREQ.file(f"*_{language}.msgpack.gz")  # "large" sorts before "small"
    _header, *bands = msgpack.unpackb(gzip.decompress(largest.read_bytes()))
    return {word: 9 - at / 100 for at, band in enumerate(bands) for word in band}


def web_words(package: Package) -> set[str]:
    """The words, with their capitals, that Tesseract's makers found in web pages."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run("combine_tessdata", "-u", package.file("*.traineddata"), "x.", folder=folder)
        run("dawg2wordlist", "x.lstm-unicharset", "x.lstm-word-dawg", "words", folder=folder)
        return set((folder / "words").read_text(encoding="utf-8").splitlines())


@cache
def listed_forms(language: str) -> dict[str, str]:
    """The forms in simplemma's lists, many of them from Wiktionary, with their dictionary words."""
    if language not in WITHOUT_ODBL:
        raise ValueError(f"simplemma's {language} data may be under the ODbL")
    sys.path.append(str(SIMPLEMMA.file("lemmatizer.py").parents[1]))
    factory = importlib.import_module("simplemma.strategies").DefaultDictionaryFactory()
    return dict(factory.get_dictionary(language))


def lemmas(words: Iterable[str], pair: str, package: Package = APERTIUM) -> dict[str, set[str]]:
    """The words that Apertium reads as plain forms of a dictionary word, with those words."""
    found = defaultdict(set)
    for word, reading in readings(words, pair, package):
        if not _NOT_PLAIN.search(reading):
            found[word].add(reading.partition("<")[0])
    return dict(found)


def readings(words: Iterable[str], pair: str, package: Package) -> Iterator[tuple[str, str]]:
    """Each word that Apertium knows, with each of its readings, such as `bil<n><m><sg><def>`."""
    analyser = package.file(f"{pair}.automorf.bin")
    # The semicolons keep neighbours from being read as one phrase.
    text = " ;\n".join(sorted(filter(str.isalpha, words))) + " ;\n"
    for word, found in _ANALYSIS.findall(run("lt-proc", "-w", analyser, text=text)):
        yield from ((word, reading) for reading in found.split("/"))
