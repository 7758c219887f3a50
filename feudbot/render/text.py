"""Small pieces of wording."""

import unicodedata
from collections.abc import Iterable

from feudbot.rules import EMPTY, Position, Square

BONUS_NAMES = {"d": "double letter", "t": "triple letter", "D": "double word", "T": "triple word"}
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str) -> str:
    """With control characters spelled out, so that a file name cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if c != "\n" and unicodedata.category(c) in _UNPRINTABLE else c for c in text
    )


def listed(items: Iterable[str], joint: str = "and") -> str:
    """A, B and C."""
    *rest, last = items
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """1 tile, 2 tiles."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe_square(position: Position, square: Square) -> str:
    """What a square shows: Å, a blank Å, a triple word or empty."""
    row, column = square
    if (tile := position.board[row][column]) != EMPTY:
        return tile if tile.isupper() else f"a blank {tile.upper()}"
    bonus = position.bonuses[row][column]
    return f"a {BONUS_NAMES[bonus]}" if bonus in BONUS_NAMES else "empty"
