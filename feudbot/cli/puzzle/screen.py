"""What the puzzles share in the terminal: boards whose tiles show their values."""

from collections.abc import Collection, Iterable, Mapping

from rich.text import Text

from feudbot.cli import output
from feudbot.render.scene import FAINT, INK, TEXT, Cell
from feudbot.rules import EMPTY, Square
from feudbot.rules.text_board import COLUMNS

Face = tuple[str, int]  # a tile's letter and value
_WIDTH = 4


def show_board(
    tiles: Mapping[Square, Face], bonuses: tuple[str, ...], last: Collection[Square] = ()
) -> None:
    def square(row: int, column: int) -> Text:
        bonus, face = bonuses[row][column], tiles.get((row, column))
        if face is not None:
            return _tile(face, (row, column) in last)
        label, ink = (EMPTY, FAINT) if bonus == EMPTY else (Cell(EMPTY, bonus).caption, TEXT)
        return Text(f" {label}".ljust(_WIDTH), f"{ink} on {Cell(EMPTY, bonus).colour}")

    span = range(len(bonuses))
    heading = Text("   " + "".join(f" {COLUMNS[at]}".ljust(_WIDTH) for at in span), "dim")
    rows = (
        Text.assemble((f"{row + 1:2} ", "dim"), *(square(row, column) for column in span))
        for row in span
    )
    output.show(Text(), heading, *rows, Text())


def show_tiles(label: str, faces: Iterable[Face], across: int = 9) -> None:
    tiles = [_tile(face) for face in faces]
    for at in range(0, len(tiles), across):
        start = " " * len(label) if at else label
        output.show(Text(" ").join([Text(start), *tiles[at : at + across]]))


def _tile(face: Face, is_last: bool = False) -> Text:
    letter, value = face
    colour = Cell(letter, is_last=is_last).colour
    return Text(f" {letter}{value}".ljust(_WIDTH), f"bold {INK} on {colour}")
