"""Looking up a word's forms. The files are read only when a word is asked about."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from feudbot.words import store
from feudbot.words.form_packing import FormTable
from feudbot.words.grammar import WordForm


def forms_of(word: str, language: str) -> tuple[WordForm, ...]:
    """The readings of a word as tiles spell it: the imported list's, or else the bundled ones."""
    found: list[WordForm] = []
    with suppress(*store.DAMAGE):  # most lists have no forms, and the bundled ones can stand in
        found = _table(store.imported_forms_path(language).read_bytes()).forms(word)
    if not found:
        with store.reading_bundled(store.bundled_path(language, "forms")) as path:
            found = _table(path.read_bytes()).forms(word)
    return tuple(map(_german, found) if language == "de" else found)


_table = lru_cache(maxsize=2)(FormTable)


def _german(form: WordForm) -> WordForm:
    """The file has lemmas in lower case, so that they share their beginning with the word."""
    return replace(form, lemma=form.lemma.capitalize()) if form.word_class == "noun" else form
