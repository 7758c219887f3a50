"""From a word as people write it to the tiles that spell it."""

import re
import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from feudbot.messages import Message
from feudbot.rules import TileSet

LONGEST = 15
NOT_LETTERS = Message("fault_not_letters")
NO_TILE = Message("fault_no_tile")
TOO_SHORT = Message("fault_single_letter")
TOO_LONG = Message("fault_too_long", most=LONGEST)

_HOPELESS = 100  # characters; folding a whole file that has no line breaks would take minutes
_LIGATURES = {"Œ": "OE", "Ĳ": "IJ", "ẞ": "SS"}
# These are letters in their own right, so where they lack a tile they do not lose their accent.
_NEVER_FOLDED = {"sv": "ÊÑÇÜ", "fi": "Å"}


class Spelling:
    """A spelling is one language's way to write words in tiles."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles = tiles
        singles = "".join(letter for letter in tiles.letters if len(letter) == 1)
        self._unfolded = singles + _NEVER_FOLDED.get(tiles.language, "")
        self._ligatures = _LIGATURES | ({"Æ": "AE"} if tiles.language == "fr" else {})
        self._spelled = re.compile(f"[{singles}]*").fullmatch
        self._pairs = [(pair.encode("latin-1"), bytes([tiles.code(pair)])) for pair in tiles.pairs]
        self._to_codes = bytes.maketrans(singles.encode("latin-1"), bytes(map(tiles.code, singles)))
        self._to_letters = dict(enumerate(tiles.letters, 1))

    def fold(self, text: str) -> str:
        """Return the text in upper case, without the accents that have no tile of their own."""
        word = text.upper()
        if self._spelled(word) or len(word) > _HOPELESS:
            return word
        return "".join(map(self._fold_letter, unicodedata.normalize("NFC", word)))

    def _fold_letter(self, letter: str) -> str:
        if letter in self._unfolded or not letter.isalpha():
            return letter
        return self._ligatures.get(letter) or unicodedata.normalize("NFD", letter)[0]

    def fault(self, word: str) -> str | None:
        """Return why a folded word can never be played, or None if it can."""
        if not self._spelled(word):
            return NO_TILE if word.isalpha() else NOT_LETTERS
        length = len(self.codes(word)) if self._pairs else len(word)
        return TOO_SHORT if length < 2 else TOO_LONG if length > LONGEST else None

    def playable(self, text: str) -> str | None:
        """Return the folded word, or None if it can never be played."""
        word = self.fold(text)
        return None if self.fault(word) else word

    def codes(self, word: str) -> bytes:
        """Return a playable word as tile codes, one byte a tile."""
        letters = word.encode("latin-1")
        for pair, code in self._pairs:
            letters = letters.replace(pair, code)
        return letters.translate(self._to_codes)

    def code_rows(self, letters: NDArray[np.uint8], width: int) -> NDArray[np.uint8]:
        """Apply `codes` to a table of words that each end in a zero, and pad to `width`."""
        text = letters.tobytes()
        for pair, code in self._pairs:
            text = text.replace(pair, code + b"\0")
        codes = np.frombuffer(text.translate(self._to_codes), np.uint8).reshape(letters.shape)
        rows = np.zeros((len(codes), width), np.uint8)
        if self._pairs:
            rows[np.arange(width) < np.count_nonzero(codes, axis=1)[:, None]] = codes[codes > 0]
        else:
            rows[:, : letters.shape[1]] = codes
        if rows.max(initial=0) > len(self.tiles.letters) or rows[:, LONGEST:].any():
            raise ValueError("not words of this language")
        return rows

    def word(self, codes: bytes) -> str:
        return codes.decode("latin-1").translate(self._to_letters)


def spelling_of(language: str) -> Spelling:
    return _spelling(TileSet.of(language).language)


@cache
def _spelling(language: str) -> Spelling:
    return Spelling(TileSet.of(language))
