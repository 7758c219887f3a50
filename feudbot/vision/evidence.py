"""Weighing letters, points, tile counts and words into one reading of each tile.

All costs are roughly the log of the odds against, as in `glyphs`.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.rules import BLANK, Square, TileSet
from feudbot.rules.judge import runs_through
from feudbot.rules.position import rack_tile
from feudbot.vision.box import Array
from feudbot.vision.glyphs import Glyphs, alphabet

_CLEAR_LEAD = 5.0  # a reading this far ahead of the next is not doubted

_MOST_FOR_POINTS = 14.0  # so that a clear letter stands, whatever its digit looks like
_UNKNOWN_WORD = 7.0
_SURPLUS_TILE = 7.0
_BARE = 0.3  # less ink than this is a blank in the rack


class Tiles(NamedTuple):
    """These are all the picture's tiles: first those played, then those pending, then the rack."""

    glyphs: Glyphs
    squares: Sequence[Square]  # of the played and the pending
    played: int


Choices = dict[str, float]  # what a tile may be, with its cost, cheapest first
Knows = Callable[[str], bool]


def word_list(language: str) -> Knows | None:
    """Return a test for the language's words, or None if it has no list here."""
    from feudbot.words import Lexicon

    try:
        return Lexicon.load(language).__contains__
    except FeudbotError:
        return None


def costs(seen: Tiles, tiles: TileSet) -> Array:
    """Return, for each tile, the cost of each letter as a real tile and then as a blank."""
    glyphs = seen.glyphs
    letters = glyphs.letters[:, [alphabet().index(letter) for letter in tiles.letters]]
    any_digit = glyphs.points[:, 1:].min(1, keepdims=True)
    points = any_digit + np.minimum(glyphs.points[:, tiles.points] - any_digit, _MOST_FOR_POINTS)
    table = np.hstack([letters + points, letters + glyphs.points[:, :1]])
    table[len(seen.squares) :, len(tiles.letters) :] = np.inf  # a blank in the rack has no letter
    table[bare(seen)] = 0
    return table


def bare(seen: Tiles) -> Array:
    """Return which tiles are blanks in the rack."""
    ink = seen.glyphs.ink
    return np.asarray((ink < _BARE) & (np.arange(len(ink)) >= len(seen.squares)))


def by_looks(seen: Tiles, tiles: TileSet) -> list[Choices]:
    """Return each tile's best reading, and those that come close to it."""
    names = [*tiles.letters, *(letter.lower() for letter in tiles.letters)]
    return [
        {BLANK: 0.0}
        if blank
        else _close({names[i]: float(row[i]) for i in row.argsort(kind="stable")[:6]})
        for row, blank in zip(costs(seen, tiles), bare(seen), strict=True)
    ]


def _close(choices: Choices) -> Choices:
    least = min(choices.values())
    ranked = sorted(choices.items(), key=lambda choice: choice[1])
    return {tile: cost - least for tile, cost in ranked if cost - least < _CLEAR_LEAD}


def best(choices: Choices) -> str:
    return next(iter(choices))


def runs(seen: Tiles) -> list[list[int]]:
    """Return the words on the board, each as the numbers of its tiles."""
    number = {square: i for i, square in enumerate(seen.squares[: seen.played])}
    return [[number[square] for square in run] for run in runs_through(number, number)]


def unknown_words(read: Sequence[str], words: list[list[int]], knows: Knows) -> int:
    return sum(not knows("".join(read[i] for i in word).upper()) for word in words)


def pending_may_be_played(
    seen: Tiles, read: Sequence[str], language: str, *, only_by_shade: bool
) -> bool:
    """Return whether the pending tiles may be played ones, since the words need them.

    Where `only_by_shade` they count as pending, it is enough that the words allow them.
    """
    if seen.played == len(seen.squares):
        return False
    if (knows := word_list(language)) is None:
        return only_by_shade
    without, whole = runs(seen), runs(seen._replace(played=len(seen.squares)))
    pieces = [word for word in without if word not in whole]
    joined = [word for word in whole if word not in without]
    are_needed = bool(unknown_words(read, pieces, knows))
    if not unknown_words(read, joined, knows):
        return are_needed or only_by_shade
    # An unknown word proves little where the list lacks many of the others too.
    return only_by_shade and (are_needed or unknown_words(read, without, knows) > len(without) / 2)


def settle(seen: Tiles, tiles: TileSet) -> list[Choices]:
    """Let the words and the tile counts decide the close calls, and only those."""
    looks = by_looks(seen, tiles)
    read, words = [best(choices) for choices in looks], runs(seen)
    # Only clear tiles use up the bag, or two unclear ones would decide each other.
    left = tiles.bag() - Counter(rack_tile(best(choices)) for choices in looks if len(choices) == 1)
    lexicon = cache(lambda: word_list(tiles.language))  # opened only if a word is in question

    def cost(i: int, tile: str) -> float:
        total = looks[i][tile] + (0 if left[rack_tile(tile)] else _SURPLUS_TILE)
        through = [word for word in words if i in word]
        if through and len({other.upper() for other in looks[i]}) > 1 and (knows := lexicon()):
            total += _UNKNOWN_WORD * unknown_words(
                [*read[:i], tile, *read[i + 1 :]], through, knows
            )
        return total

    settled = list(looks)
    close_calls = [i for i, choices in enumerate(looks) if len(choices) > 1]
    for i in 2 * close_calls:  # twice over, since one letter of a word can decide another
        settled[i] = _close({tile: cost(i, tile) for tile in looks[i]})
        read[i] = best(settled[i])
    return settled
