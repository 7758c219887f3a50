"""A source's reading of a word, and the merging of several sources into one file."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from feudbot.steps import finish
from feudbot.words.form_packing import FormCollector
from feudbot.words.grammar import Grammar
from feudbot.words.spelling import spelling_of
from scripts.wordlists import evidence


class Analysis(NamedTuple):
    word: str  # as its source writes it
    lemma: str
    grammar: Grammar


def analysis(word: str, lemma: str, word_class: str | None, *features: str | None) -> Analysis:
    return Analysis(word, lemma, Grammar.of(word_class, features))


def listed_lemmas(language: str) -> Iterator[Analysis]:
    """A last resort, as simplemma gives no class and names no inflection."""
    for word, lemma in evidence.listed_forms(language).items():
        if word != lemma and word.islower() and lemma.islower():
            yield analysis(word, lemma, None, "other")


def packed(
    language: str, words: Container[str], sources: Iterable[Iterable[Analysis]]
) -> tuple[bytes, set[str]]:
    """The file for these words, and those of them that it knows.

    A later source adds only the lemmas and classes that the earlier ones lack.
    """
    fold = spelling_of(language).fold
    readings: dict[str, list[tuple[str, Grammar]]] = defaultdict(list)
    for source in sources:
        earlier = {(word, lemma, g.word_class) for word in readings for lemma, g in readings[word]}
        for text, lemma, grammar in source:
            word, lemma = fold(text), lemma.lower()
            says_something = grammar.word_class or grammar.inflection
            if (
                says_something
                and word in words
                and (word, lemma, grammar.word_class) not in earlier
            ):
                readings[word].append((lemma, grammar))
    forms = FormCollector()
    for word, found in readings.items():
        for lemma, grammar in _clearest(found):
            forms.name(lemma, lemma)
            forms.add(word, lemma, grammar)
    return finish(forms.pack_steps(level=9)), set(readings)


def _clearest(found: list[tuple[str, Grammar]]) -> list[tuple[str, Grammar]]:
    """Without a vague reading where there is a full one, and with dictionary forms first."""
    with_class = [each for each in found if each[1].word_class] or found
    named = {lemma for lemma, grammar in with_class if grammar.inflection != ("other",)}
    kept = [
        (lemma, grammar)
        for lemma, grammar in with_class
        if grammar.inflection != ("other",) or lemma not in named
    ]
    return sorted(set(kept), key=lambda each: (len(each[1].inflection), each[0], str(each[1])))
