"""What a word means: offline in English, and by a link to the national dictionary elsewhere."""

import gzip
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.words import store
from feudbot.words.spelling import spelling_of

_DICTIONARIES = {
    "da": "https://ordnet.dk/ddo/ordbog?query={}",
    "de": "https://www.duden.de/suchen/dudenonline/{}",
    "en": "https://en.wiktionary.org/wiki/{}",
    "es": "https://dle.rae.es/{}",
    "fi": "https://www.kielitoimistonsanakirja.fi/#/{}",
    "fr": "https://www.cnrtl.fr/definition/{}",
    "nb": "https://ordbokene.no/nob/bm/{}",
    "nl": "https://woordenlijst.org/zoeken/?q={}",
    "nn": "https://ordbokene.no/nno/nn/{}",
    "pt": "https://dicionario.priberam.org/{}",
    "sv": "https://svenska.se/saol/?sok={}",
}


@dataclass(frozen=True)
class Definition:
    text: str | None
    url: str | None


def define(word: str, language: str) -> Definition:
    """Only English words have a text. What is not made of letters has no link either."""
    language, word = TileSet.of(language).language, word.strip()
    folded = spelling_of(language).fold(word)
    if not folded.isalpha():
        return Definition(None, None)
    url = _DICTIONARIES[language].format(quote(word.lower()))
    return Definition(_english(folded) if language == "en" else None, url)


def _english(word: str) -> str | None:
    """A line holds a word, its own meanings, and the word that it is a form of, between tabs."""
    meanings, base = _entry(word)
    if not base:
        return meanings or None
    form = Message("form_of", base=base, meanings=_entry(base)[0])
    return Message("meanings_and_form", meanings=meanings, form=form) if meanings else form


def _entry(word: str) -> tuple[str, str]:
    text = _english_text()
    if (start := text.find(f"\n{word}\t")) < 0:
        return "", ""
    _, meanings, base = text[start + 1 : text.index("\n", start + 1)].split("\t")
    return meanings, base


@cache
def _english_text() -> str:
    with store.reading_bundled(store.bundled_path("en", "definitions")) as path:
        return "\n" + gzip.decompress(path.read_bytes()).decode("utf-8")
