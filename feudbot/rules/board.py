"""Squares, bonus layouts, and the rules that vary between games."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.tiles import TileSet
from feudbot.rules.whole_numbers import whole

Square = tuple[int, int]  # row, column, from zero
Board = tuple[tuple[str, ...], ...]  # a tile or EMPTY on each square

EMPTY = "."
LARGEST_BOARD = 15
MOST_PASSES, MOST_BINGO_BONUS = 6, 1000
LETTER_BONUS = {"d": 2, "t": 3}
WORD_BONUS = {"D": 2, "T": 3}
BONUSES = (EMPTY, *LETTER_BONUS, *WORD_BONUS)
_LEFTOVERS = ("transferred", "deducted")

_QUARTER = (
    "t...T..d",
    ".d...t..",
    "..D...d.",
    "...t...D",
    "T...D.d.",
    ".t...t..",
    "..d.d...",
    "d..D....",
)
STANDARD_BONUSES = tuple(row + row[-2::-1] for row in _QUARTER + _QUARTER[-2::-1])


@dataclass(frozen=True)
class Rules:
    """The rules say all that the engine needs to know of a game. The defaults are Wordfeud's."""

    tiles: TileSet
    bonuses: tuple[str, ...] = field(default=STANDARD_BONUSES, repr=False)
    bingo_bonus: int = 40  # for playing all seven tiles
    shortest_word: int = 2
    pass_limit: int = 3  # this many turns in a row without a play end the game
    # Each loses the points left on their rack. If `transferred`, who goes out also gains them.
    leftovers: Literal["transferred", "deducted"] = "transferred"
    stacking: bool = False  # a tile may cover a different letter, where it earns no bonus

    def __post_init__(self) -> None:
        if not 1 < self.size <= LARGEST_BOARD or any(len(r) != self.size for r in self.bonuses):
            raise FeudbotError(Message("board_not_square", most=LARGEST_BOARD))
        for row, line in enumerate(self.bonuses):
            for column, bonus in enumerate(line):
                if bonus not in BONUSES:
                    at = square_name((row, column))
                    raise FeudbotError(Message("not_a_bonus", text=repr(bonus), at=at))
        if self.leftovers not in _LEFTOVERS:
            raise FeudbotError(Message("setting_not_a_choice", key="leftovers", choices=_LEFTOVERS))
        if self.stacking not in (True, False):
            raise FeudbotError(Message("setting_not_a_switch", key="stacking"))
        vars(self).update(
            bonuses=tuple(map("".join, self.bonuses)),
            bingo_bonus=whole(self.bingo_bonus, "bingo_bonus", 0, MOST_BINGO_BONUS),
            shortest_word=whole(self.shortest_word, "shortest_word", 2, LARGEST_BOARD),
            pass_limit=whole(self.pass_limit, "pass_limit", 1, MOST_PASSES),
            stacking=bool(self.stacking),
        )

    @property
    def size(self) -> int:
        return len(self.bonuses)

    @property
    def centre(self) -> Square:
        return self.size // 2, self.size // 2

    @property
    def going_out_factor(self) -> int:
        """The other's leftovers count so many times in the lead of a player who goes out."""
        return 2 if self.leftovers == "transferred" else 1

    @cached_property
    def faces(self) -> frozenset[str]:
        """These are all that a square may hold."""
        return frozenset((EMPTY, *self.tiles.letters, *map(str.lower, self.tiles.letters)))

    def empty_board(self) -> Board:
        return ((EMPTY,) * self.size,) * self.size


def square_name(square: Square) -> str:
    """Return a square's column letter and row number. The centre is H8."""
    return f"{chr(ord('A') + square[1])}{square[0] + 1}"


def neighbours(square: Square) -> set[Square]:
    """Return the four squares beside this one. Some of them may lie off the board."""
    row, column = square
    return {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}


def parse_square(name: str, size: int = LARGEST_BOARD) -> Square:
    """Return the square with a name such as H8, or refuse it."""
    if found := re.fullmatch(r"([A-Z])([0-9]{1,2})", name.strip().upper()):
        row, column = int(found[2]) - 1, ord(found[1]) - ord("A")
        if 0 <= row < size and column < size:
            return row, column
    last = square_name((size - 1, size - 1))
    raise FeudbotError(Message("not_a_square", text=f"{name!r:.40}", last=last))
