"""What the finder is asked: a pattern and a rack, from the way that people type them."""

import re
import unicodedata
from dataclasses import dataclass

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import BLANK, TileSet
from feudbot.words.spelling import LONGEST, spelling_of

ONE, ANY = ".", "*"
MOST_CHARACTERS = 100


@dataclass(frozen=True)
class Query:
    pattern: tuple[str, ...]  # letters, `ONE` and `ANY`
    rack: tuple[str, ...]  # letters and blanks. Without any, every tile may be used

    @staticmethod
    def of(pattern: str, rack: str, tiles: TileSet) -> "Query":
        """Parse a query in either case. CH is one tile, unless a comma or a space parts it."""
        if max(len(pattern), len(rack)) > MOST_CHARACTERS:
            raise FeudbotError(Message("find_text_too_long", most=MOST_CHARACTERS))
        parts = [ONE if part in ("?", "_") else part for part in _split(pattern, tiles)]
        held = [BLANK if tile in ("*", "_") else tile for tile in _split(rack, tiles)]
        for part in parts:
            if part not in tiles and part not in (ONE, ANY):
                raise FeudbotError(Message("pattern_unknown", text=repr(part), language=tiles.name))
        for tile in held:
            if tile not in tiles and tile != BLANK:
                raise FeudbotError(
                    Message("rack_tile_unknown", tile=repr(tile), language=tiles.name)
                )
        if not parts and not held:
            raise FeudbotError(Message("find_nothing_asked"))
        if (count := len(parts) - parts.count(ANY)) > LONGEST:
            raise FeudbotError(Message("pattern_too_long", count=count, most=LONGEST))
        return Query(tuple(parts or [ANY]), tuple(held))

    @property
    def on_board(self) -> list[str]:
        return [part for part in self.pattern if part not in (ONE, ANY)]


def _split(text: str, tiles: TileSet) -> list[str]:
    # NFKC also undoes the … that a phone's keyboard makes of three dots.
    folded = spelling_of(tiles.language).fold(unicodedata.normalize("NFKC", text))
    found = re.findall(rf"\[(\w\w?)\]|(?![\s,])({tiles.tile_pattern})", folded)
    return [bracketed or plain for bracketed, plain in found]
