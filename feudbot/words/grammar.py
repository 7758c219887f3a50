"""What a word is in grammar: its dictionary form, its class and its inflection."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from feudbot.messages import Message

# The small classes come first, since JEG is a pronoun far more often than a noun.
WORD_CLASSES = (
    *("article", "numeral", "conjunction", "preposition", "pronoun", "determiner"),
    *("interjection", "noun", "verb", "adjective", "adverb", "abbreviation"),
)
# In the order in which they are said. Those of a dictionary form, such as the singular, go unsaid.
FEATURES = (
    *("definite", "inflected", "feminine", "neuter", "plural", "diminutive"),
    *("comparative", "superlative"),
    *("genitive", "dative", "accusative", "partitive", "inessive", "elative", "illative"),
    *("adessive", "ablative", "allative", "essive", "translative"),
    *("present", "past", "future", "conditional", "subjunctive", "imperative"),
    *("present_participle", "past_participle", "gerund", "passive"),
    "other",  # the source gives the dictionary form, but does not name the inflection
)


class Grammar(NamedTuple):
    """This is a word class, or None where it is not known, and the features of an inflection."""

    word_class: str | None
    inflection: tuple[str, ...] = ()

    @staticmethod
    def of(word_class: str | None, features: Iterable[str | None] = ()) -> "Grammar":
        """Make one from features that may come in any order, twice, or as None."""
        known = {feature for feature in features if feature}
        return Grammar(word_class, tuple(sorted(known, key=FEATURES.index)))


@dataclass(frozen=True)
class WordForm:
    """This is one reading of a word. RECKS has the lemma `reck`, a `noun`, in the `genitive`."""

    lemma: str
    word_class: str | None
    inflection: tuple[str, ...]


def described(word: str, forms: Iterable[WordForm]) -> dict[tuple[str, str | None], Message]:
    """Return a phrase such as "genitive of reck, a noun" for each lemma and class of a word."""
    inflections: dict[tuple[str, str | None], list[tuple[str, ...]]] = {}
    for form in forms:
        inflections.setdefault((form.lemma, form.word_class), []).append(form.inflection)
    return {entry: _phrase(word, *entry, found) for entry, found in inflections.items()}


def _phrase(
    word: str, lemma: str, word_class: str | None, inflections: list[tuple[str, ...]]
) -> Message:
    kind = Message(f"class_{word_class}") if word_class else None
    if () in inflections and kind:
        is_as_typed = lemma.upper() == word
        return kind if is_as_typed else Message("form_with_class", form=lemma, word_class=kind)
    form = Message("form_of", inflections=[*map(_named, inflections)], lemma=lemma)
    return Message("form_with_class", form=form, word_class=kind) if kind else form


def _named(inflection: tuple[str, ...]) -> Message:
    features = [Message(f"feature_{name}") for name in inflection]
    lacks_noun = inflection[-1] in ("definite", "inflected")  # so it is "the definite form"
    return Message("form_named_as_form" if lacks_noun else "form_features", features=features)


def joined(phrases: Iterable[str]) -> str | None:
    """Join phrases into one text that can still be translated, or return None for none."""
    text = None
    for phrase in phrases:
        text = Message("readings_joined", first=text, second=phrase) if text else phrase
    return text
