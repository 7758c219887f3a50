"""Checking a reading as a whole: against the rules, and against the screen's count of the bag."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Position, Square, square_name
from feudbot.rules.board import neighbours
from feudbot.rules.impossible import groups, impossibilities
from feudbot.rules.judge import runs_through
from feudbot.rules.reading import Doubt, Reading

_MOST_SUSPECTS = 3
# In words mended: a square that looks odd already, and one that joins two groups of tiles.
_DOUBTED, _JOIN = 4, 2

_Tiles = dict[Square, str]


def checked(reading: Reading) -> Reading:
    """Return the reading with its `impossible` doubts worked out anew, as after a correction."""
    others = tuple(doubt for doubt in reading.doubts if doubt.kind != "impossible")
    doubts = (*others, *impossibilities(reading.position))
    return replace(reading, doubts=(*doubts, *_miscount(replace(reading, doubts=doubts))))


def _miscount(reading: Reading) -> Iterator[Doubt]:
    position, shown = reading.position, reading.tiles_left
    if shown is None:
        return
    # While the bag lasts my rack is full, and one that is read short has a doubt of its own.
    held = len(position.rack) if position.rack and not shown else RACK_SIZE
    counted = position.tiles.bag().total() - len(position.placed) - held - RACK_SIZE
    if counted == shown or counted < shown == 0:
        return
    doubted = {doubt.square for doubt in reading.doubts if doubt.square}
    squares = _suspects(position, doubted, are_missing=counted > shown)
    message = Message(
        "tiles_missing" if counted > shown else "tiles_too_many",
        shown=shown,
        count=abs(counted - shown),
        check=Message("check_squares", squares=[*map(square_name, squares)])
        if squares
        else Message("check_everything"),
    )
    yield Doubt("impossible", message, next(iter(squares), None))
    for square in squares[1:]:
        yield Doubt("impossible", Message("miscount_here", at=square_name(square)), square)


def _suspects(position: Position, doubted: set[Square], are_missing: bool) -> list[Square]:
    """The squares where one tile more, or one less, would mend the most."""
    from feudbot.words import Lexicon

    lexicon = Lexicon.load(position.language)
    tiles = {(row, column): tile.upper() for row, column, tile in position.placed}

    def unknown(tiles: _Tiles, around: Square) -> int:
        near = [square for square in (around, *neighbours(around)) if square in tiles]
        words = runs_through(near, tiles)
        return sum("".join(map(tiles.__getitem__, run)) not in lexicon for run in words)

    def mended(at: Square) -> int:
        letters = position.tiles.letters
        without = {square: tile for square, tile in tiles.items() if square != at}
        boards = [tiles | {at: letter} for letter in letters] if are_missing else [without]
        joins, broken = islands - len([*groups(boards[0])]), unknown(tiles, at)
        if joins <= 0 and not broken:
            return 0
        return _JOIN * joins + broken - min(unknown(board, at) for board in boards)

    lines, islands = range(position.rules.size), len([*groups(tiles)])
    squares = [at for at in product(lines, lines) if (at not in tiles) == are_missing]
    merits = {at: _DOUBTED * (at in doubted) + mended(at) for at in squares}
    ranked = sorted((at for at in merits if merits[at] > 0), key=lambda at: -merits[at])
    return ranked[:_MOST_SUSPECTS]
