"""What each square holds, by its colour: nothing, a bonus or a tile."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from feudbot.rules import EMPTY, Square
from feudbot.vision.bonuses import apart, name_bonuses
from feudbot.vision.box import Array, Box
from feudbot.vision.empties import not_empty
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.imaging import cells, cut, luma
from feudbot.vision.locate import SIZE, commonest
from feudbot.vision.pixels import averaged, greyed
from feudbot.vision.templates import CELL

_WHITE = np.array([1, 0.985, 0.965], np.float32)  # between a tile's and a caption's
_TINTED = 1.06  # from the least gain to the greatest
_CENTRE = (SIZE // 2, SIZE // 2)


class Survey(NamedTuple):
    bonuses: dict[Square, str]  # every square with no tile: a bonus or EMPTY
    strange: list[Square]  # those of them that look like neither
    tiles: list[Square]
    faces: Array  # each tile in grey, with its margin
    colours: Array  # and its colour
    bleed: float  # how far compression has smeared colour
    palette: dict[str, Array]  # the colour of each bonus that shows
    are_bonuses_clear: bool  # which colour is which bonus
    is_dark: bool  # the theme


def framed_board(picture: Array, board: Box) -> Array:
    """Return the board at CELL pixels a square, with a margin."""
    margin, side = MARGIN / (SIZE * CELL), SIZE * CELL + 2 * MARGIN
    return cut(picture, board.grown(margin * board.width, margin * board.height), side, side)


def white_balance(framed: Array) -> Array | None:
    """Return the gains that make tiles white again, if a night light has tinted them."""
    white = np.maximum(np.percentile(framed[::7, ::7], 99.5, axis=(0, 1)), 1) / _WHITE
    gains = (white.max() / white).astype(np.float32)
    return gains if gains.max() > _TINTED else None


def survey(framed: Array, emblem: bool = False) -> Survey:
    """Classify the squares. With `emblem`, a lone tile on the centre is the square's own mark."""
    pixels = framed[MARGIN:-MARGIN, MARGIN:-MARGIN]
    smooth = averaged(pixels, 3, 3)  # or dithering would skew which pixels count as paper
    samples = cells(smooth, CELL)[:, :, 5:-5:2, 5:-5:2].reshape(SIZE, SIZE, -1, 3)
    grey = luma(samples)
    order = grey.argsort(2)
    darkest, dark, light, lightest = np.moveaxis(
        np.take_along_axis(grey, order[..., (5, 60, 150, -6)], 2), 2, 0
    )
    # A caption is lighter than its square and a letter darker than its tile: leave both out.
    ground, paper = _mean_of(samples, order[..., 25:110]), _mean_of(samples, order[..., 120:195])
    tiled = (light > 0.6 * lightest.max()) & (darkest < 0.82 * light)
    tiled &= (lightest - light) < 0.5 * (light - darkest)
    if tiled.sum() == 1:  # no move is one tile: this may be the centre's emblem
        tiled[_CENTRE] &= not emblem
    whole = greyed(framed)
    faces = sliding_window_view(whole, (CELL + 2 * MARGIN,) * 2)[::CELL, ::CELL]
    bare = ~tiled
    bare[_CENTRE] = False  # it has a look of its own, and no bonus
    empty = commonest(ground[bare]) if bare.any() else np.zeros(3)
    headroom = np.maximum(lightest.max() - dark, 20)
    coloured = _coloured(bare, apart(ground, empty), (lightest - dark) / headroom)
    captions = cells(greyed(smooth), CELL)[coloured][:, 10:-10, 4:-4].astype(np.float32)
    found = name_bonuses(coloured, bare, ground[coloured], captions, empty)
    kinds, odd, plain = np.full(bare.shape, EMPTY), np.zeros(bare.shape, bool), bare & ~coloured
    kinds[coloured], odd[coloured] = found.kinds, found.odd
    odd[plain] = not_empty(faces[plain], ground[plain] - empty, (lightest - darkest)[plain])
    return Survey(
        {square: str(kinds[square]) for square in _listed(~tiled)},
        _listed(odd),
        _listed(tiled),
        faces[tiled].astype(np.float32),
        paper[tiled],
        _bleed(ground[plain]),
        {
            kind: np.median(ground[kinds == kind], axis=0)
            for kind in sorted(set(found.kinds.tolist()))
        },
        found.is_clear,
        bool(luma(empty) < lightest.max() / 2),
    )


def _coloured(bare: Array, from_empty: Array, caption: Array) -> Array:
    """The squares that stand out from the empty ones, and bear a caption."""
    coloured = bare & (from_empty > 8)
    if coloured.any():
        coloured &= from_empty > 0.12 * np.percentile(from_empty[coloured], 75)
        coloured &= caption > np.percentile(caption[coloured], 75) / 3
    return np.asarray(coloured)


def _bleed(empties: Array) -> float:
    """Empty squares are all alike, so any difference between them comes from their neighbours."""
    tints = empties[:, 1] - empties[:, 2]
    return float(np.ptp(np.percentile(tints, (3, 97)))) if len(tints) else 0.0


def _mean_of(samples: Array, chosen: Array) -> Array:
    return np.asarray(np.take_along_axis(samples, chosen[..., None], 2).mean(2))


def _listed(mask: Array) -> list[Square]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]
