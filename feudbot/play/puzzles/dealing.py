"""What both deals are made from. A change here changes every day's puzzles, past ones too."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from feudbot.rules import TileSet
from feudbot.rules.alphabets import strict_vowels

Item = TypeVar("Item")
_RARE_FROM = 8  # Wordfeud points: J, Q, X and Z in English, and C, X and Z in Danish


class HashRandom:
    """Chance that depends on a name alone. Python and numpy do not promise that of their own."""

    def __init__(self, *name: object) -> None:
        self._state = " ".join(map(str, name)).encode()

    def below(self, limit: int) -> int:
        self._state = hashlib.sha256(self._state).digest()
        return int.from_bytes(self._state[:8], "big") % limit

    def draw(self, items: Iterable[Item], count: int) -> list[Item]:
        """Some of the items, in random order."""
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]


def wordfeud_letters(language: str) -> list[str]:
    """Wordfeud's bag without its blanks."""
    tiles = TileSet.of(language)
    return [tile for tile in sorted(tiles.bag().elements()) if tile in tiles]


def rare_letters(language: str) -> tuple[str, ...]:
    tiles = TileSet.of(language)
    return tuple(letter for letter in tiles.letters if tiles.value(letter) >= _RARE_FROM)


def count_vowels(letters: Iterable[str], language: str) -> int:
    vowels = strict_vowels(language)
    return sum(letter in vowels for letter in letters)
