"""What each language says about its letters: their order, and which of them are vowels."""

import unicodedata
from collections.abc import Iterable

# In other languages an accented letter follows its plain one, as in a German dictionary.
_AFTER_Z = {"da": "ÆØÅ", "nb": "ÆØÅ", "nn": "ÆØÅ", "sv": "ÅÄÖ", "fi": "ÄÖ"}

# Y counts in every language here, since it can carry a syllable. Seeded practice games and the
# learned leave values depend on this set.
VOWELS = frozenset("AEIOUYÄÅÆÖØÜ")
_Y_IS_ALWAYS_A_VOWEL = ("da", "fi", "nb", "nn", "sv")


def strict_vowels(language: str) -> frozenset[str]:
    """Return the vowels, without Y where the language also uses it as a consonant.

    A puzzle's deal must not rely on such a Y. A change here changes every day's puzzles.
    """
    return VOWELS if language in _Y_IS_ALWAYS_A_VOWEL else VOWELS - {"Y"}


def alphabet_of(letters: Iterable[str], language: str) -> tuple[str, ...]:
    """Sort letters in that language's order. A pair such as CH follows its first letter."""
    after_z = tuple(_AFTER_Z.get(language, ""))

    def place(letter: str) -> tuple[int, str]:
        rank_after_z = after_z.index(letter) if letter in after_z else -1
        return rank_after_z, unicodedata.normalize("NFD", letter)

    return tuple(sorted(letters, key=place))
