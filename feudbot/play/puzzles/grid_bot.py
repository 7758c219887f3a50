"""The bot's answer to Free Grid: a beam search that fills each frame a word at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.play.puzzles.frames import FRAMES, Frame
from feudbot.play.puzzles.free_grid import (
    DOUBLED_FROM,
    TRIPLED_FROM,
    Grid,
    GridDeal,
    Tile,
    faults,
    tally,
)
from feudbot.rules import BLANK, Square, TileSet
from feudbot.steps import Steps, finish
from feudbot.words import Lexicon

Numbers = NDArray[np.int64]
Codes = NDArray[np.uint8]

_TRIES = 60_000  # words tried in each place of a frame. Counted, not timed, so answers repeat.
_ENOUGH_GRIDS = 3  # with all the tiles; more frames seldom beat the best of these
_MOST_WILDS = 2  # in one word
_CODES = 32  # more than any language has letters
# Merit ranks unfinished grids. It is the points thrown away so far, against a grid in which every
# word is tripled and the dearest tiles cross, with these allowances for what is left to lay.
_WORTH_A_CROSSING = 5  # about the ninth highest value
_WILD_COST = 35
_AWKWARD_CREDIT = 6  # for each halving of a letter's share of the word list


class _Beam(NamedTuple):
    """Unfinished grids, one a row. Columns are squares, in the order in which they were filled."""

    letters: Codes
    tiles: Codes  # places in `_Filler.tiles`
    free: Numbers  # bit n is set while tile n is unused
    merit: Numbers

    def rows(self, chosen: Numbers) -> "_Beam":
        return _Beam(
            self.letters[chosen], self.tiles[chosen], self.free[chosen], self.merit[chosen]
        )


def bot_grid(deal: GridDeal, lexicon: Lexicon) -> Grid:
    """The best clean grid that it finds, made of sure words. Empty if no word can be laid."""
    return finish(bot_grid_steps(deal, lexicon))


def bot_grid_steps(deal: GridDeal, lexicon: Lexicon) -> Steps[Grid]:
    filler, found = _Filler(deal, lexicon), []
    for frame in FRAMES:
        yield None
        # The search itself does not notice a word that is made twice.
        clean = (grid for grid in filler.grids(frame) if not faults(deal, grid, lexicon))
        found.append(next(clean, {}))
        if sum(not deal.unused(grid) for grid in found) == _ENOUGH_GRIDS:
            break
    return max(found, key=lambda grid: tally(deal, grid).score)


class _Filler:
    def __init__(self, deal: GridDeal, lexicon: Lexicon) -> None:
        self.alphabet: TileSet = lexicon.tiles
        self.tiles = sorted(deal.tiles, key=lambda tile: tile.value)
        self.values = np.array([tile.value for tile in self.tiles])
        codes = [self.alphabet.code(tile.letter) for tile in self.tiles]
        self.tiles_of = np.zeros(_CODES, np.int64)  # a mask for each letter; the wilds' is first
        np.add.at(self.tiles_of, codes, 1 << np.arange(len(codes)))
        rows = lexicon.sure_rows
        lengths = {len(run) for frame in FRAMES for run in frame}
        self.words = {n: _within_reach(rows, n, codes) for n in lengths}
        self.relief = _relief(rows, codes)

    def grids(self, frame: Frame) -> Iterator[Grid]:
        """The fullest first, and of those the best first."""
        nothing = np.zeros((1, 0), np.uint8)
        beam = _Beam(nothing, nothing, np.array([(1 << len(self.tiles)) - 1]), np.array([0]))
        words_through = Counter(square for run in frame for square in run)
        squares, stages = list[Square](), []
        for run in frame:
            longer = self._with_word(beam, run, squares, words_through)
            if len(longer.merit):  # else the frame goes on without this word
                squares += [square for square in run if square not in squares]
                stages.append(beam := longer)
        for beam in reversed(stages):
            for letters, tiles in zip(beam.letters, beam.tiles, strict=True):
                yield dict(zip(squares, map(self._tile, letters, tiles), strict=False))

    def _tile(self, code: int, place: int) -> Tile:
        tile = self.tiles[place]
        return Tile(self.alphabet.tile(code).lower(), tile.value) if tile.letter == BLANK else tile

    def _with_word(
        self, beam: _Beam, run: Sequence[Square], filled: list[Square], crossed: Counter[Square]
    ) -> _Beam:
        """The best grids, each with every word that fits the run and the tiles; best first."""
        old = [at for at, square in enumerate(run) if square in filled]
        new = [at for at in range(len(run)) if at not in old]
        columns, words = [filled.index(run[at]) for at in old], self.words[len(run)]
        grids, found = _matches(beam.letters[:, columns], words[:, old])
        letters, free = words[:, new][found], beam.free[grids]
        merit, tiles = beam.merit[grids], np.empty_like(letters)
        # Crossings choose first, since they want the dearest tiles.
        for at in sorted(range(len(new)), key=lambda at: -crossed[run[new[at]]]):
            is_crossing = crossed[run[new[at]]] > 1
            tiles[:, at], free = self._take(letters[:, at], free, is_crossing)
            merit += self._gains(is_crossing)[tiles[:, at]]
        laid = np.flatnonzero(np.bitwise_count(beam.free[grids] ^ free) == len(new))
        before = beam.rows(grids[laid])
        total = self.values[before.tiles[:, columns]].sum(1) + self.values[tiles[laid]].sum(1)
        merit = merit[laid] - total * (total < DOUBLED_FROM) - total * (total < TRIPLED_FROM)
        longer = np.hstack([before.letters, letters[laid]]), np.hstack([before.tiles, tiles[laid]])
        return _Beam(*longer, free[laid], merit).rows(np.argsort(-merit, kind="stable"))

    def _take(self, letters: Codes, free: Numbers, dearest: bool) -> tuple[Numbers, Numbers]:
        """Each letter's dearest or cheapest tile, or else a wild, and the tiles left after it."""
        choice = self.tiles_of[letters] & free
        choice = np.where(choice, choice, self.tiles_of[0] & free)
        # A float's exponent is the place of its highest bit.
        places = np.maximum(np.frexp(choice if dearest else choice & -choice)[1] - 1, 0)
        return places, free ^ (choice & 1 << places)

    def _gains(self, is_crossing: bool) -> Numbers:
        """Each tile's merit: a cheap one wastes a crossing, and a dear one is wasted elsewhere."""
        surplus = self.values - _WORTH_A_CROSSING
        gains: Numbers = self.relief + 3 * np.minimum(surplus if is_crossing else -surplus, 0)
        return gains


def _within_reach(rows: Codes, length: int, codes: list[int]) -> Codes:
    """The words of this length that need few wilds."""
    words = rows[(rows[:, length - 1] > 0) & (rows[:, length] == 0), :length]
    held, wilds = np.bincount(codes, minlength=_CODES), np.zeros(len(words), np.int64)
    for at in range(length):
        wilds += (words[:, :at] == words[:, [at]]).sum(1) >= held[words[:, at]]
    reachable: Codes = words[wilds <= _MOST_WILDS]
    return reachable


def _relief(rows: Codes, codes: list[int]) -> Numbers:
    """How glad the search is to be rid of each tile."""
    uses = np.bincount(rows[:, :5].ravel(), minlength=_CODES) + 1
    halvings = [
        int(uses[1:].max() * codes.count(code) // uses[code]).bit_length() for code in codes
    ]
    return np.where(codes, _AWKWARD_CREDIT * (np.array(halvings) - 3), -_WILD_COST)


def _matches(wanted: Codes, offered: Codes) -> tuple[Numbers, Numbers]:
    """The pairs of equal rows, for as many of the first wanted rows as the tries allow."""
    weights = _CODES ** np.arange(wanted.shape[1])
    keys, asked = offered @ weights, wanted @ weights
    order = np.argsort(keys, kind="stable")
    first, last = keys[order].searchsorted(asked), keys[order].searchsorted(asked, "right")
    counts = last - first
    earlier = counts.cumsum() - counts
    grids = np.repeat(np.arange(len(wanted)), counts * (earlier < _TRIES))
    return grids, order[(first - earlier)[grids] + np.arange(len(grids))]
