"""Each language's sources of forms, the most exact first."""

from collections.abc import Iterable

from scripts.wordlists import sources
from scripts.wordlists.forms import apertium, danish, dutch, english, german, swedish, tagged
from scripts.wordlists.forms.analysis import Analysis, listed_lemmas


def sources_of(language: str, words: list[str]) -> list[Iterable[Analysis]]:
    """`words` are the list's, as their sources write them."""
    match language:
        case "da":
            parsed = apertium.analyses(words, "dan-nob", sources.APERTIUM)
            return [danish.small_classes(), parsed, danish.analyses(), listed_lemmas("da")]
        case "de":
            return [german.nouns(), german.verbs_and_adjectives()]
        case "en":
            return [english.analyses(words)]
        case "es":
            parsed = apertium.analyses(words, "spa-cat", sources.APERTIUM_ES)
            return [parsed, tagged.spanish_lemmas()]
        case "fi":
            return [tagged.finnish(words)]
        case "fr":
            return [tagged.french()]
        case "nb":
            return [apertium.analyses(words, "nob-nno", sources.APERTIUM_NO), listed_lemmas("nb")]
        case "nl":
            return [dutch.analyses(), dutch.loans(), listed_lemmas("nl")]
        case "nn":
            return [apertium.analyses(words, "nno-nob", sources.APERTIUM_NO)]
        case "pt":
            return [tagged.portuguese()]
        case "sv":
            by_saol = [*swedish.named(), *swedish.regular(), *swedish.possible()]
            return [by_saol, apertium.analyses(words, "swe-nno", sources.APERTIUM_SV)]
    raise ValueError(language)
