"""Dutch: OpenTaal's list, and the regular forms and loans that it leaves out but the app takes."""

from collections import Counter
from collections.abc import Iterator

from feudbot.words.table import Entry, Mark
from scripts.wordlists import evidence
from scripts.wordlists.forms import dutch as grammar

_LONGEST_ADDED = 10  # longer ones are hardly ever played, and would double the file
_LONGEST_DIMINUTIVE = 9  # the app has fewer of these than grammar allows
_SHORT = 4  # letters: a word this short that the spell-checker lacks is seldom Dutch
_KEEP_CASE = "Kc"
_COMPOUNDS = 20  # so many longer words that begin with a word show it to be one
_SEEN = 2.0  # only nouns this frequent get a diminutive that no source has
_IN_USE = 2.5  # as a Zipf value: three times in ten million words


def dutch() -> Iterator[Entry]:
    """The app's list is based on OpenTaal's, which also holds the parts of its phrases."""
    words, listed = grammar.opentaal(), evidence.listed_forms("nl")
    heads = grammar.spell_checker().headwords
    # A word of its own is inflected, or makes compounds.
    known = listed.keys() | {form.word for form in grammar.analyses()}
    known |= {head.word for head in heads if head.flags - {_KEEP_CASE}}
    starts = Counter(word[:size] for word in words for size in range(_SHORT, len(word) - 2))
    checked = {head.word for head in heads}
    in_phrases = {part.lower() for entry in words if " " in entry for part in entry.split()}
    for word in words:
        if word in known or starts[word] >= _COMPOUNDS:
            yield word, Mark.SURE
        elif word in in_phrases:
            yield word, Mark.IN_PHRASE
        else:
            is_stray = len(word) <= _SHORT and (word not in checked or word.upper() in words)
            yield word, Mark.ONE_SOURCE if is_stray else Mark.SURE
    newer = _newer_lemmas(words)
    yield from ((word, Mark.ONE_SOURCE) for word in newer)
    yield from ((form.word, Mark.ONE_SOURCE) for form in grammar.loans())
    added = _forms(words | newer)
    yield from ((word, Mark.UNSEEN) for word in added if 3 <= len(word) <= _LONGEST_ADDED)


def _newer_lemmas(words: frozenset[str]) -> set[str]:
    """The words in use that simplemma inflects, and that are no names or acronyms in OpenTaal."""
    seen, capitalised = evidence.frequencies("nl"), {w.lower() for w in words if not w.islower()}
    return {
        lemma
        for form, lemma in evidence.listed_forms("nl").items()
        if form != lemma
        and len(lemma) > 3
        and seen.get(lemma, 0) >= _IN_USE
        and lemma not in capitalised
    } - words


def _forms(lemmas: frozenset[str]) -> Iterator[str]:
    seen = evidence.frequencies("nl")
    for word, lemma in evidence.listed_forms("nl").items():
        if lemma.islower() and lemma in lemmas and len(word) > 3:
            yield word
    for word, lemma, (_, inflection) in grammar.analyses():
        is_rare = len(word) > _LONGEST_DIMINUTIVE or seen.get(lemma, 0) < _SEEN
        is_far_fetched = "diminutive" in inflection and (is_rare or not {*lemma} & {*"aeiouy"})
        is_unlikely = inflection == ("other",) or (
            len(word) == 3 and inflection != ("subjunctive",)
        )
        if lemma in lemmas and not is_far_fetched and not is_unlikely:
            yield word
    for word in lemmas:
        if word.endswith("ste") and word[:-1] in lemmas and {word[:-2], word[:-3]} & lemmas:
            yield f"{word}n"  # the plural of a superlative, or of a past tense
        if word.endswith(("'s", "'tje", "'tjes")) and _is_plain_noun(word.partition("'")[0]):
            yield word.replace("'", "")  # piano's is played as PIANOS


def _is_plain_noun(word: str) -> bool:
    """Abbreviations take an apostrophe too, but they seldom end in a vowel."""
    return len(word) > 2 and word[-1] in "aiouy"
