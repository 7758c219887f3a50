"""What no real game can show, and so must be misread or mistyped."""

from collections import Counter
from collections.abc import Iterable, Iterator

from feudbot.messages import Message
from feudbot.rules import BLANK, Position, Square, square_name
from feudbot.rules.board import neighbours
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Doubt

_MOST_NAMED = 8


def impossibilities(position: Position) -> tuple[Doubt, ...]:
    """Doubt a third blank, too many of a letter, and tiles not joined to the centre."""
    return (*_surplus(position), *_islands(position))


def _surplus(position: Position) -> Iterator[Doubt]:
    bag = position.tiles.bag()
    seen = Counter([*position.rack, *(rack_tile(tile) for _, _, tile in position.placed)])
    for tile in sorted(seen - bag):
        places = [square_name((r, c)) for r, c, on in position.placed if rack_tile(on) == tile]
        if tile in position.rack:
            places.append(Message("place_rack"))
        message = Message(
            "surplus_blanks" if tile == BLANK else "surplus_letter",
            count=seen[tile],
            tile=tile,
            most=bag[tile],
            language=position.tiles.name,
            places=_abridged(places),
        )
        yield Doubt("impossible", message, read=tile)


def _islands(position: Position) -> Iterator[Doubt]:
    tiles = {(row, column) for row, column, _ in position.placed}
    centre = position.rules.centre
    covered = centre in tiles
    for group in groups(tiles):
        names = _abridged([square_name(square) for square in group])
        if len(group) == 1:
            message = Message("lone_tile", places=names)
        elif centre in group:
            continue
        elif covered:
            message = Message("tiles_not_joined", places=names)
        else:
            message = Message("tiles_miss_centre", places=names)
        row, column = group[0]
        yield Doubt("impossible", message, group[0], read=position.board[row][column])


def groups(squares: Iterable[Square]) -> Iterator[list[Square]]:
    """Yield each set of squares that touch."""
    left = set(squares)
    while left:
        yield (group := _joined(min(left), left))
        left -= set(group)


def _joined(start: Square, tiles: set[Square]) -> list[Square]:
    group, edge = {start}, [start]
    while edge:
        new = (neighbours(edge.pop()) & tiles) - group
        edge += new
        group |= new
    return sorted(group)


def _abridged(names: list[str]) -> list[str]:
    if len(names) <= _MOST_NAMED:
        return names
    return [*names[: _MOST_NAMED - 1], Message("places_more", count=len(names) - _MOST_NAMED + 1)]
