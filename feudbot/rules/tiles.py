"""Tile sets. A tile is its letter in upper case, `?` a blank, and lower case a played blank."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.alphabets import alphabet_of
from feudbot.rules.whole_numbers import whole

BLANK = "?"
RACK_SIZE = 7
# What the engine has room for.
MOST_LETTERS, MOST_TILES, MOST_POINTS, MOST_BLANKS = 31, 127, 63, 2

_SETS = json.loads(Path(__file__).with_name("tilesets.json").read_text(encoding="utf-8"))
LANGUAGES: tuple[str, ...] = tuple(_SETS)


@dataclass(frozen=True)
class TileSet:
    """A tile set has a language's letters in code point order, with their counts and points."""

    language: str
    name: str = field(repr=False)
    letters: tuple[str, ...] = field(repr=False)
    counts: tuple[int, ...] = field(repr=False)
    points: tuple[int, ...] = field(repr=False)
    blanks: int = field(default=2, repr=False)

    def __post_init__(self) -> None:
        letters = tuple(self.letters)
        is_table = 0 < len(letters) == len(self.counts) == len(self.points) <= MOST_LETTERS
        if not is_table or letters != tuple(sorted(set(filter(_is_letter, letters)))):
            raise FeudbotError(Message("letters_unfit", most=MOST_LETTERS))
        vars(self).update(
            letters=letters,
            counts=tuple(whole(count, "counts", 0, MOST_TILES) for count in self.counts),
            points=tuple(whole(points, "points", 0, MOST_POINTS) for points in self.points),
            blanks=whole(self.blanks, "blanks", 0, MOST_BLANKS),
        )
        if (count := sum(self.counts) + self.blanks) > MOST_TILES:
            raise FeudbotError(Message("too_many_tiles_in_set", count=count, most=MOST_TILES))

    @staticmethod
    def of(language: str) -> "TileSet":
        """Return Wordfeud's tiles for a language code such as `da`."""
        if not isinstance(language, str) or language.lower() not in _SETS:
            text = f"{language!r:.40}"
            raise FeudbotError(Message("not_a_language", text=text, known=LANGUAGES))
        return _wordfeud_set(language.lower())

    @staticmethod
    def from_table(language: str, name: str, table: Mapping[str, Sequence[int]]) -> "TileSet":
        """Make a tile set from `{letter: (count, points)}`, where `?` is the blank."""
        letters = tuple(sorted(letter for letter in table if letter != BLANK))
        counts = tuple(table[letter][0] for letter in letters)
        points = tuple(table[letter][1] for letter in letters)
        return TileSet(language, name, letters, counts, points, table.get(BLANK, (0,))[0])

    def table(self) -> dict[str, list[int]]:
        """Return the table that `from_table` takes."""
        return {tile: [count, self.value(tile)] for tile, count in self.bag().items()}

    def __hash__(self) -> int:
        return hash(self.language)  # caches look tile sets up all the time

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {BLANK: 0} | {letter: code for code, letter in enumerate(self.letters, 1)}

    def __contains__(self, letter: object) -> bool:
        return letter != BLANK and letter in self._codes

    def code(self, tile: str) -> int:
        """Return the number that stands for a tile in arrays: 0 for the blank, then 1 up."""
        return self._codes[tile]

    def tile(self, code: int) -> str:
        return self.letters[code - 1] if code else BLANK

    def value(self, tile: str) -> int:
        """Return a tile's points. A blank is worth nothing, played or not."""
        return self.points[self._codes[tile] - 1] if tile.isupper() else 0

    def total(self, tiles: Iterable[str]) -> int:
        return sum(map(self.value, tiles))

    def bag(self) -> Counter[str]:
        """Count every tile of a new game."""
        return Counter(dict(zip(self.letters, self.counts, strict=True)) | {BLANK: self.blanks})

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        """This is the order that people expect. Tile codes follow `letters` instead."""
        return alphabet_of(self.letters, self.language)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {tile: place for place, tile in enumerate((*self.alphabet, BLANK))}

    def place_in_alphabet(self, tile: str) -> int:
        """Return a key to sort tiles by. It counts from 0, and the blank comes last."""
        return self._places[tile]

    def alphabetical(self, tiles: Iterable[str]) -> list[str]:
        """Sort the tiles of a rack or the bag by the alphabet, with the blanks last."""
        return sorted(tiles, key=self.place_in_alphabet)

    @cached_property
    def pairs(self) -> tuple[str, ...]:
        """These are the tiles that have two letters, such as the Spanish CH."""
        return tuple(letter for letter in self.letters if len(letter) > 1)

    @cached_property
    def tile_pattern(self) -> str:
        """This regular expression matches a pair, or else any one character."""
        return f"(?:{'|'.join((*self.pairs, '.'))})"

    def split(self, word: str) -> tuple[str, ...] | None:
        """Return the tiles of an upper-case word, or None. Where CH exists, it is one tile."""
        tiles = tuple(re.findall(self.tile_pattern, word, re.DOTALL) if self.pairs else word)
        return tiles if all(tile in self for tile in tiles) else None


def _is_letter(tile: str) -> bool:
    """A letter needs a lower case of its own, in which a played blank is written."""
    return len(tile) <= 2 and tile.isalpha() and tile.lower().upper() == tile != tile.lower()


@cache
def _wordfeud_set(language: str) -> TileSet:
    return TileSet.from_table(language, Message(f"language_{language}"), _SETS[language])


def spell(tiles: Iterable[str]) -> str:
    """Join tiles into one string, with a tile of two letters in brackets."""
    return "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in tiles)


def bracket_pairs(text: str, pairs: Collection[str]) -> str:
    """Put each of these pairs in brackets, as `spell` writes one, and keep its case."""
    if not pairs:
        return text
    return re.sub(rf"(?<!\[)(?:{'|'.join(pairs)})", r"[\g<0>]", text, flags=re.IGNORECASE)
