"""The words that are most worth learning, as `scripts/rank_words.py` has ranked them.

A language's `useful.gz` is gzipped JSON: {"format": 1, "words": [[word, gaps, gain], ...]}.
"""

import gzip
import json
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from feudbot.rules import TileSet
from feudbot.words.list_files import bundled_path, reading_bundled

FORMAT = 1


class UsefulWord(NamedTuple):
    """This is a word to learn, tile by tile, with the tiles that the player must supply."""

    letters: tuple[str, ...]
    gaps: tuple[int, ...]  # one index for a short word or a hook, and all of a seven's
    gain: float  # the points of equity that it gains one player in 100 games

    @property
    def word(self) -> str:
        return "".join(self.letters)


@cache
def useful_words(language: str) -> tuple[UsefulWord, ...]:
    """Return the ranking in teaching order.

    Its words are sure in the bundled list, but the user may have banned some or use another list.
    """
    tiles = TileSet.of(language)
    with reading_bundled(bundled_path(language, "useful")) as path:
        stored = json.loads(gzip.decompress(path.read_bytes()))
        if stored["format"] != FORMAT:
            raise ValueError("not a ranking of a known format")
        return tuple(
            UsefulWord(tiles.split(word) or (), tuple(gaps), gain)
            for word, gaps, gain in stored["words"]
        )


def pack_useful(words: Iterable[UsefulWord]) -> bytes:
    """Return the stored form, which is the same bytes for the same words."""
    stored = {"format": FORMAT, "words": [(w.word, w.gaps, w.gain) for w in words]}
    return gzip.compress(json.dumps(stored, ensure_ascii=False).encode(), mtime=0)
