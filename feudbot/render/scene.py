"""What each square and rack tile shows, and in which colour, wherever it is drawn."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from feudbot.messages import say
from feudbot.rules import EMPTY, Move, Position, Square
from feudbot.rules.reading import Reading

BACKGROUND = "#17191e"
INK = "#16181c"
TEXT = "#eceae6"
FAINT = "#9aa1ab"
ALARM = "#ff5fd7"  # no square of the game has a colour like it
WARNING = "#ffc94d"
NEW_TILE = "#5ff0a0"
_TILE = "#f2eeea"
_LAST_TILE = "#efe494"
_SQUARES = {EMPTY: "#2c3037", "d": "#5a7d44", "t": "#1f6190", "D": "#b3670d", "T": "#93282f"}


class Cell(NamedTuple):
    tile: str  # EMPTY where there is none
    bonus: str = EMPTY
    is_new: bool = False  # laid by the advised move
    is_last: bool = False  # laid by the move before
    is_doubted: bool = False

    @property
    def colour(self) -> str:
        if self.tile == EMPTY:
            return _SQUARES[self.bonus]
        return NEW_TILE if self.is_new else _LAST_TILE if self.is_last else _TILE

    @property
    def caption(self) -> str:
        """The caption names its bonus, such as TW."""
        return "" if self.bonus == EMPTY else say(f"caption_{self.bonus}")


def board_cells(reading: Reading, move: Move | None = None) -> list[list[Cell]]:
    return position_cells(reading.position, move, {doubt.square for doubt in reading.doubts})


def position_cells(
    position: Position, move: Move | None = None, doubted: Container[Square | None] = ()
) -> list[list[Cell]]:
    placements = move.placements if move else ()
    board, new = position.board_with(placements), {p[:2] for p in placements}

    def cell(square: Square) -> Cell:
        tile, bonus = (layer[square[0]][square[1]] for layer in (board, position.bonuses))
        return Cell(tile, bonus, square in new, square in position.last_move, square in doubted)

    span = range(position.rules.size)
    return [[cell((row, column)) for column in span] for row in span]


def rack_cells(reading: Reading, move: Move | None = None) -> list[Cell]:
    return tile_cells(reading.position.rack, move, {doubt.rack_slot for doubt in reading.doubts})


def tile_cells(
    rack: tuple[str, ...], move: Move | None = None, doubted: Container[int | None] = ()
) -> list[Cell]:
    """Return a rack's cells, in which the tiles that the move uses count as new."""
    used, cells = Counter(move.tiles if move else ()), []
    for slot, tile in enumerate(rack):
        cells.append(Cell(tile, is_new=used[tile] > 0, is_doubted=slot in doubted))
        used[tile] -= 1
    return cells
