"""One turn's move."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from feudbot.rules.board import Square, square_name
from feudbot.rules.tiles import spell

Placement = tuple[int, int, str]  # row, column, letter; lower case for a blank


@dataclass(frozen=True, slots=True)
class Move:
    """A move is a play, a swap or a pass. A single tile's main word is its longer one."""

    kind: Literal["play", "swap", "pass"]
    word: str = ""  # the main word, upper case
    score: int = 0
    placements: tuple[Placement, ...] = ()  # the new tiles, in reading order
    tiles: tuple[str, ...] = ()  # what leaves the rack, "?" for a blank
    words: tuple[str, ...] = ()  # every word that it makes, the main one first
    start: Square | None = None  # where the main word begins
    direction: Literal["across", "down"] | None = None

    @staticmethod
    def swap(tiles: Iterable[str]) -> "Move":
        return Move("swap", tiles=tuple(sorted(tiles)))

    @staticmethod
    def passing() -> "Move":
        return Move("pass")

    def __str__(self) -> str:
        if self.start is None:
            return f"{self.kind} {spell(self.tiles)}".strip()
        return f"{self.word} at {square_name(self.start)} {self.direction}, {self.score} points"

    def __repr__(self) -> str:
        return f"<Move {self}>"
