"""What a word is: its forms, its meaning in English, and a link to a national dictionary."""

import gzip
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from urllib.parse import quote

from feudbot.messages import Message
from feudbot.rules import TileSet
from feudbot.words import list_files
from feudbot.words.form_packing import FormTable
from feudbot.words.grammar import WordForm, described, joined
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
    text: str | None  # `grammar`, and in English what each reading means
    url: str | None
    grammar: str | None = None  # `forms` for people, such as "genitive of reck, a noun"
    forms: tuple[WordForm, ...] = ()

    @property
    def has_meaning(self) -> bool:
        return self.text != self.grammar


def define(word: str, language: str) -> Definition:
    """Say what a word is. What is not made of letters has neither a text nor a link."""
    language, word = TileSet.of(language).language, word.strip()
    folded = spelling_of(language).fold(word)
    if not folded.isalpha():
        return Definition(None, None)
    forms = forms_of(folded, language)
    phrases = described(folded, forms)
    grammar = joined(phrases.values())
    if language == "en":
        phrases = {entry: _with_meaning(phrase, *entry) for entry, phrase in phrases.items()}
    url = _DICTIONARIES[language].format(quote(word.lower()))
    return Definition(joined(phrases.values()), url, grammar, forms)


def _with_meaning(phrase: Message, lemma: str, word_class: str | None) -> Message:
    """A line of the file holds a lemma, its class and its commonest meaning, between tabs."""
    text, key = _english_meanings(), f"\n{lemma}\t{word_class}\t"
    if (start := text.find(key)) < 0:
        return phrase
    meaning = text[start + len(key) : text.index("\n", start + 1)]
    return Message("form_with_meaning", form=phrase, meaning=meaning)


@cache
def _english_meanings() -> str:
    with list_files.reading_bundled(list_files.bundled_path("en", "definitions")) as path:
        return "\n" + gzip.decompress(path.read_bytes()).decode("utf-8")


def forms_of(word: str, language: str) -> tuple[WordForm, ...]:
    """Return a folded word's readings: the imported list's, or else the bundled ones."""
    found: list[WordForm] = []
    with suppress(*list_files.DAMAGE):  # most imported lists have no forms
        found = _table(list_files.imported_forms_path(language).read_bytes()).forms(word)
    if not found:
        with list_files.reading_bundled(list_files.bundled_path(language, "forms")) as path:
            found = _table(path.read_bytes()).forms(word)
    return tuple(map(_german, found) if language == "de" else found)


_table = lru_cache(maxsize=2)(FormTable)


def _german(form: WordForm) -> WordForm:
    """The file has lemmas in lower case, so that they share their beginning with the word."""
    return replace(form, lemma=form.lemma.capitalize()) if form.word_class == "noun" else form
