"""A source's reading of a word, and the merging of several sources into one file."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from feudbot.steps import finish
from feudbot.words.form_packing import FormCollector
from feudbot.words.grammar import WORD_CLASSES, Grammar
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

    The reading with the commonest lemma comes first.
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
    forms, seen = FormCollector(), evidence.frequencies("nb" if language == "nn" else language)

    def is_inflected(lemma: str, word_class: str | None) -> bool:
        """As a source may give "bedst" as the lemma of "bedste", beside "god"."""
        own = [
            (other, g) for other, g in readings.get(fold(lemma), ()) if g.word_class == word_class
        ]
        return all(g.inflection for _, g in own) and any(other != lemma for other, _ in own)

    def likelihood(reading: tuple[str, Grammar]) -> tuple[object, ...]:
        lemma, (word_class, inflection) = reading
        rank = (*WORD_CLASSES, None).index(word_class)
        return -seen.get(lemma, 0), lemma, rank, len(inflection), inflection

    for word, found in readings.items():
        found = [each for each in found if not is_inflected(each[0], each[1].word_class)] or found
        for lemma, grammar in sorted(_clearest(found), key=likelihood):
            forms.name(lemma, lemma)
            forms.add(word, lemma, grammar)
    return finish(forms.pack_steps(level=9)), set(readings)


def _clearest(found: list[tuple[str, Grammar]]) -> set[tuple[str, Grammar]]:
    """Without a vague reading where there is a full one."""
    with_class = [each for each in found if each[1].word_class] or found
    named = {lemma for lemma, grammar in with_class if grammar.inflection != ("other",)}
    kept = {each for each in with_class if each[1].inflection != ("other",) or each[0] not in named}
    # The passive of the infinitive and of the present are spelt alike, and need one name.
    passives = {lemma for lemma, grammar in kept if grammar.inflection == ("passive",)}
    return kept - {(lemma, Grammar("verb", ("present", "passive"))) for lemma in passives}
