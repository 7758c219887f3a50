"""The bonus under a tile. A screenshot does not show it, so it is needed when the tile goes."""

from collections.abc import Iterable

from feudbot.rules.board import EMPTY, STANDARD_BONUSES, Square
from feudbot.rules.position import Position
from feudbot.rules.reading import Reading

_MOST_MISREAD = 4  # squares on which two readings of one layout may differ
_TELLING = 10  # bonuses in common. Two random layouts share about five, and differ on dozens


def bonus_under(position: Position, square: Square, others: Iterable[Reading] = ()) -> str | None:
    """Tell the bonus from the standard layout or another position, or return None."""
    row, column = square
    if (bonus := position.bonuses[row][column]) != EMPTY:
        return bonus
    shown = _open_squares(Reading(position))
    shown.pop(square, None)
    standard = {(r, c): b for r, line in enumerate(STANDARD_BONUSES) for c, b in enumerate(line)}
    layouts = [(STANDARD_BONUSES, standard)]
    layouts += [(other.position.bonuses, _open_squares(other)) for other in others]
    said = {
        layout[square]
        for rows, layout in layouts
        if len(rows) == position.rules.size and square in layout
        if rows == position.bonuses or _is_same_layout(shown, layout)
    }
    return said.pop() if len(said) == 1 else None


def _open_squares(reading: Reading) -> dict[Square, str]:
    """The bonus on each square that is in plain sight."""
    doubted = {doubt.square for doubt in reading.doubts} | set(reading.unplayed)
    return {
        (row, column): reading.position.bonuses[row][column]
        for row, line in enumerate(reading.position.board)
        for column, tile in enumerate(line)
        if tile == EMPTY and (row, column) not in doubted
    }


def _is_same_layout(first: dict[Square, str], second: dict[Square, str]) -> bool:
    both = [(first[square], second[square]) for square in first.keys() & second.keys()]
    differing = sum(one != other for one, other in both)
    return differing <= _MOST_MISREAD and sum(a == b != EMPTY for a, b in both) >= _TELLING
