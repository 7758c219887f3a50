"""Changing a Free Grid by typed commands. Each function returns a new grid."""

import re
from collections.abc import Sequence

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play.puzzles.free_grid import SIZE, Grid, GridDeal, Tile, runs
from feudbot.rules import BLANK, Square, parse_square, square_name
from feudbot.words.notation import split_play
from feudbot.words.spelling import spelling_of


def with_word(deal: GridDeal, grid: Grid, text: str) -> Grid:
    """Lay `F6 across WORD`. E5 asks for the E worth 5, _E for a wild and _E7 for that wild.

    Otherwise a letter takes its dearest free tile, or else the dearest wild.
    """
    (row, column), (down, across), word = split_play(text, SIZE)
    asked = _asked(word, deal.language)
    squares = [(row + at * down, column + at * across) for at in range(len(asked))]
    if max(squares[-1]) >= SIZE:
        raise IllegalMoveError(Message("word_off_grid"))
    grid = dict(grid)
    # Tiles that are asked for by value go first, so that another square does not take them.
    for square, wish in sorted(
        zip(squares, asked, strict=True), key=lambda pair: not pair[1].value
    ):
        there = grid.get(square)
        if there and there.letter == BLANK:
            grid[square] = Tile(wish.letter.lower(), there.value)
        elif there and there.letter.upper() != wish.letter.upper():
            have, want = there.letter.upper(), wish.letter.upper()
            raise IllegalMoveError(
                Message("grid_square_differs", at=square_name(square), there=have, wanted=want)
            )
        elif not there or wish.value or (wish.letter.islower() and there.letter.isupper()):
            grid.pop(square, None)
            grid[square] = _tile_for(wish, deal.unused(grid))
    return grid


def without(grid: Grid, names: Sequence[str]) -> Grid:
    """Take back the tiles of these squares and words."""
    taken: set[Square] = set()
    for name in names:
        if re.search(r"[0-9]", name):
            taken.add(_occupied(grid, name))
        else:
            taken |= _own_squares(grid, name.upper())
    return {square: tile for square, tile in grid.items() if square not in taken}


def moved(grid: Grid, source: str, target: str) -> Grid:
    """Two tiles change places if the target has one. A wild that is moved forgets its letter."""
    start, end = _occupied(grid, source), parse_square(target, SIZE)
    if start == end:
        return grid
    places = {start: end, end: start}
    return {
        places.get(at, at): tile.as_dealt if at in places else tile for at, tile in grid.items()
    }


def _asked(word: str, language: str) -> list[Tile]:
    """Lower case for a wild, and the value 0 for any."""
    spelling = spelling_of(language)
    pattern = rf"([_?*]?)\[?({spelling.tiles.tile_pattern})\]?([1-9]?)"
    asked = []
    for mark, typed, value in re.findall(pattern, word, re.IGNORECASE):
        if (letters := spelling.tiles.split(spelling.fold(typed))) is None:
            raise IllegalMoveError(
                Message("not_a_letter", text=repr(typed), language=spelling.tiles.name)
            )
        asked += [Tile(letter.lower() if mark else letter, int(value or 0)) for letter in letters]
    return asked


def _tile_for(wish: Tile, unused: list[Tile]) -> Tile:
    letter = wish.as_dealt.letter
    for kind in (letter,) if wish.value else (letter, BLANK):
        if values := [v for x, v in unused if x == kind and wish.value in (0, v)]:
            return Tile(wish.letter.lower() if kind == BLANK else letter, max(values))
    if wish.value:
        raise IllegalMoveError(Message("no_tile_worth_left", tile=wish.name, value=wish.value))
    raise IllegalMoveError(
        Message("no_tile_left" if letter == BLANK else "no_tile_or_wild_left", tile=wish.name)
    )


def _occupied(grid: Grid, name: str) -> Square:
    if (square := parse_square(name, SIZE)) not in grid:
        raise IllegalMoveError(Message("grid_square_empty", at=square_name(square)))
    return square


def _own_squares(grid: Grid, word: str) -> set[Square]:
    """A word's squares, less those that another word needs."""
    words = list(runs(grid))
    for run in words:
        if "".join(grid[square].letter for square in run).upper() == word:
            shared = {square for other in words if other != run for square in other}
            return set(run) - shared or set(run)
    raise IllegalMoveError(Message("not_on_grid", word=word))
