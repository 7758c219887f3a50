"""The everyday words that `--common` keeps to."""

from feudbot.words.spelling import spelling_of
from feudbot.words.table import Mark
from scripts.wordlists import evidence, sources

# Zipf values by length. Short strings are frequent as abbreviations and foreign words too.
_LEAST = {2: 4.0, 3: 3.4}
_LEAST_OTHERWISE = 3.0  # once in a million words


def everyday_words(language: str, bundled: dict[str, Mark]) -> set[str]:
    """Longer words need not be bundled, because the same set serves for imported lists."""
    spelling, common = spelling_of(language), set()
    for text, zipf in _frequencies(language).items():
        word = spelling.playable(text)
        if word is None or zipf < _LEAST.get(len(word), _LEAST_OTHERWISE):
            continue
        if len(word) > 3 or bundled.get(word) is Mark.SURE:
            common.add(word)
    return common


def _frequencies(language: str) -> dict[str, float]:
    if language != "nn":
        return evidence.frequencies(language)
    # wordfreq's Norwegian is nearly all Bokmål, so a form also gets its dictionary word's value.
    norwegian = evidence.frequencies("nb")
    words = set(sources.WNORWEGIAN.lines("nynorsk", "latin-1"))
    lemmas = evidence.lemmas(filter(str.islower, words), "nno-dan")
    return {
        word: max(norwegian.get(form, 0.0) for form in (word, *lemmas.get(word, ())))
        for word in words
    }
