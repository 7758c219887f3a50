"""Free Grid: the day's tiles, and what a grid of them scores."""

from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play.puzzles.dealing import HashRandom, count_vowels, rare_letters, wordfeud_letters
from feudbot.rules import BLANK, Square, TileSet, square_name
from feudbot.rules.judge import Run
from feudbot.rules.position import rack_tile

SIZE = 11
ALL_TILES_BONUS = 75
DOUBLED_FROM, TRIPLED_FROM = 11, 21
_LETTER_VALUES = (1, 2, 3, 4, 5, 6, 7) * 3
_WILD_VALUES = (1, 3, 5, 7)
_MOST_OF_A_LETTER = 3
_VOWELS = range(7, 10)


class Tile(NamedTuple):
    """No two of a deal are alike. A wild is `?` until it is given a letter, in lower case."""

    letter: str
    value: int

    @property
    def as_dealt(self) -> "Tile":
        return Tile(rack_tile(self.letter), self.value)

    @property
    def name(self) -> str:
        return self.letter if self.letter.isupper() else Message("wild")


Grid = Mapping[Square, Tile]
GridRows = tuple[tuple[int, int, str, int], ...]  # each tile's row, column, letter and value


@dataclass(frozen=True)
class GridDeal:
    day: date
    language: str
    tiles: tuple[Tile, ...]

    def unused(self, grid: Grid) -> list[Tile]:
        laid = {tile.as_dealt for tile in grid.values()}
        return [tile for tile in self.tiles if tile not in laid]


class Word(NamedTuple):
    text: str
    squares: Run
    total: int  # of its tiles

    @property
    def factor(self) -> int:
        return 1 + (self.total >= DOUBLED_FROM) + (self.total >= TRIPLED_FROM)

    @property
    def score(self) -> int:
        return self.total * self.factor


class Fault(NamedTuple):
    kind: str  # empty, alone, no_letter, unknown or repeated
    word: str
    squares: tuple[Square, ...]

    @property
    def message(self) -> Message:
        at = square_name(self.squares[0]) if self.squares else ""
        return Message(f"grid_{self.kind}", word=self.word, at=at)

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Tally:
    """A grid's running score, which asks no word list."""

    words: tuple[Word, ...]
    bonus: int

    @property
    def score(self) -> int:
        return sum(word.score for word in self.words) + self.bonus


def deal(day: date, language: str) -> GridDeal:
    """Letters from Wordfeud's bag and values from a pile of their own, until they fit the caps."""
    language = TileSet.of(language).language
    rng, bag = HashRandom("free-grid", day, language), wordfeud_letters(language)
    letters: list[str] = []
    while not _fits_caps(letters, language):
        letters = rng.draw(bag, len(_LETTER_VALUES))
    tiles: set[Tile] = set()
    while len(tiles) < len(letters):  # fewer where two of a letter got the same value
        tiles = set(map(Tile, letters, rng.draw(_LETTER_VALUES, len(letters))))
    return GridDeal(
        day, language, (*sorted(tiles), *(Tile(BLANK, value) for value in _WILD_VALUES))
    )


def _fits_caps(letters: list[str], language: str) -> bool:
    singles = tuple("JKQVXZ") if language == "en" else rare_letters(language)
    return count_vowels(letters, language) in _VOWELS and all(
        count <= (1 if letter in singles else _MOST_OF_A_LETTER)
        for letter, count in Counter(letters).items()
    )


def tally(deal: GridDeal, grid: Grid) -> Tally:
    """Refuses tiles that are off the grid or not the day's."""
    _check_tiles(deal, grid)
    words = tuple(_word(grid, run) for run in runs(grid))
    return Tally(words, ALL_TILES_BONUS * (len(grid) == len(deal.tiles)))


def faults(deal: GridDeal, grid: Grid, words: Container[str]) -> list[Fault]:
    """All that keeps a grid from being handed in."""
    if not grid:
        return [Fault("empty", "", ())]
    made, letters = tally(deal, grid).words, TileSet.of(deal.language)
    joined = {square for word in made for square in word.squares}
    found = []
    for square, tile in sorted(grid.items()):
        if tile.letter == BLANK:
            found.append(Fault("no_letter", BLANK, (square,)))
        elif square not in joined:
            found.append(Fault("alone", tile.letter.upper(), (square,)))
    for text in dict.fromkeys(word.text for word in made if BLANK not in word.text):
        places = [word.squares for word in made if word.text == text]
        squares = tuple(square for place in places for square in place)
        # A Spanish C and H side by side do not make the tile CH.
        spellings = {tuple(grid[square].letter.upper() for square in place) for place in places}
        if text not in words or spellings != {letters.split(text)}:
            found.append(Fault("unknown", text, squares))
        elif len(places) > 1:
            found.append(Fault("repeated", text, squares))
    return found


def judge(deal: GridDeal, grid: Grid, words: Container[str]) -> Tally:
    """The score of a clean grid, or why it is not clean."""
    if found := faults(deal, grid, words):
        raise IllegalMoveError(Message("grid_not_clean", faults=[f.message for f in found]))
    return tally(deal, grid)


def runs(squares: Collection[Square]) -> Iterator[Run]:
    """Where the words are: two squares or more that touch in a line, in reading order."""
    for row, column in sorted(squares):
        for down, across in (0, 1), (1, 0):
            run: list[Square] = []
            while (square := (row + down * len(run), column + across * len(run))) in squares:
                run.append(square)
            if len(run) > 1 and (row - down, column - across) not in squares:
                yield tuple(run)


def grid_rows(grid: Grid) -> GridRows:
    return tuple((*square, *tile) for square, tile in sorted(grid.items()))


def read_grid(deal: GridDeal, rows: GridRows) -> Grid:
    """Refuses tiles that are not the day's."""
    laid = [((row, column), Tile(letter, value)) for row, column, letter, value in rows]
    if len(grid := dict(laid)) < len(laid):
        raise IllegalMoveError(Message("grid_square_twice"))
    tally(deal, grid)
    return grid


def _check_tiles(deal: GridDeal, grid: Grid) -> None:
    letters, left = TileSet.of(deal.language), set(deal.tiles)
    for square, tile in grid.items():
        if not all(0 <= at < SIZE for at in square):
            last = square_name((SIZE - 1, SIZE - 1))
            raise IllegalMoveError(Message("tile_off_grid", last=last))
        cases = tile.letter.upper(), tile.letter.upper().lower()
        if tile.letter != BLANK and (cases[0] not in letters or tile.letter not in cases):
            raise IllegalMoveError(
                Message("not_a_letter", text=f"{tile.letter!r:.20}", language=letters.name)
            )
        if (dealt := tile.as_dealt) not in left:
            name, second = dealt.name, dealt in deal.tiles
            raise IllegalMoveError(
                Message("tile_not_dealt", tile=name, second=second, value=tile.value)
            )
        left.remove(dealt)


def _word(grid: Grid, run: Run) -> Word:
    tiles = [grid[square] for square in run]
    return Word("".join(tile.letter for tile in tiles).upper(), run, sum(t.value for t in tiles))
