"""The player's corrections to single squares, written as `H8=Å`."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.board import EMPTY, LARGEST_BOARD, Square, parse_square
from feudbot.rules.position import Position

BONUS_LABELS = {"d": "DL", "t": "TL", "D": "DW", "T": "TW"}
_BONUS_OF = {label: bonus for bonus, label in BONUS_LABELS.items()} | {"PLAIN": EMPTY}


class Fix(NamedTuple):
    square: Square
    shows: str  # as it was typed

    @property
    def is_empty(self) -> bool:
        return self.shows.lower() in ("empty", EMPTY, "")


def parse_fixes(texts: Iterable[str], size: int = LARGEST_BOARD) -> list[Fix]:
    """Parse corrections. Each text holds one, or several with commas between."""
    fixes = []
    for text in texts:
        for part in unicodedata.normalize("NFC", text).split(","):
            name, equals, shows = part.partition("=")
            if not equals:
                raise FeudbotError(Message("not_a_correction", text=f"{part!r:.40}"))
            fixes.append(Fix(parse_square(name, size), shows.strip()))
    return fixes


def apply_fix(position: Position, fix: Fix) -> Position:
    """Return the position with one square corrected.

    `empty` takes away what the square was read to show: its tile, or else its bonus.
    """
    row, column = fix.square
    tile, bonus = EMPTY, position.bonuses[row][column]
    if fix.shows.upper() in _BONUS_OF:
        bonus = _BONUS_OF[fix.shows.upper()]
    elif not fix.is_empty:
        tile = _tile(position, fix.shows)
    elif position.board[row][column] == EMPTY:
        bonus = EMPTY
    bonuses = list(position.bonuses)
    bonuses[row] = bonuses[row][:column] + bonus + bonuses[row][column + 1 :]
    return replace(
        position,
        rules=replace(position.rules, bonuses=tuple(bonuses)),
        board=position.board_with([(row, column, tile)]),
        last_move=tuple(s for s in position.last_move if s != fix.square or tile != EMPTY),
    )


def _tile(position: Position, text: str) -> str:
    """Lower case is a blank, as on a typed board, and so is a letter with a blank's sign."""
    letter = re.sub(r"[][?*_]", "", text)
    if letter.upper() not in position.tiles:
        raise FeudbotError(
            Message("square_cannot_show", text=f"{text!r:.40}", language=position.tiles.name)
        )
    return letter.lower() if letter.islower() or re.search(r"[?*_]", text) else letter.upper()
