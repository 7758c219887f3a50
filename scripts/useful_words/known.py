"""Which words every speaker knows, so that a card for them would teach nothing."""

from collections.abc import Callable, Mapping

from feudbot.rules.alphabets import VOWELS
from feudbot.words import Lexicon
from scripts.useful_words.gains import Letters
from scripts.useful_words.ranking import has_hard_letter

_HOUSEHOLD = 5.0  # the Zipf value of once in 10,000 words


def known_words(lexicon: Lexicon, zipf: Mapping[str, float]) -> Callable[[Letters], bool]:
    """Return a test for the everyday words, apart from those that a player would doubt.

    Short strings are frequent as names and abbreviations too. People read XI and CM every day, and
    still do not know that they may play them.
    """

    def is_known(letters: Letters) -> bool:
        word = "".join(letters)
        if not lexicon.is_common(word) or VOWELS.isdisjoint(letters):
            return False
        if len(letters) == 2 and has_hard_letter(letters, lexicon.tiles):
            return zipf.get(word.lower(), 0.0) >= _HOUSEHOLD
        return True

    return is_known
