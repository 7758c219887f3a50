"""What each square holds, by its colour: nothing, a bonus or a tile."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from feudbot.rules import EMPTY, Square
from feudbot.vision.box import Array, Box
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.imaging import cells, chroma, cut, luma
from feudbot.vision.locate import SIZE, commonest
from feudbot.vision.pixels import averaged, greyed, hue_and_chroma
from feudbot.vision.templates import CELL

_HUES = {"d": 100, "t": 213, "D": 33, "T": 356}  # degrees; the same in every look and theme
_CENTRE = (SIZE // 2, SIZE // 2)


class Survey(NamedTuple):
    bonuses: dict[Square, str]  # every square with no tile: a bonus or EMPTY
    strange: list[Square]  # those of them that look like neither
    tiles: list[Square]
    faces: Array  # each tile in grey, with its margin
    colours: Array  # and its colour
    bleed: float  # how far compression has smeared colour, in green over blue


def framed_board(picture: Array, board: Box) -> Array:
    """The board at CELL pixels a square, with a margin."""
    margin, side = MARGIN / (SIZE * CELL), SIZE * CELL + 2 * MARGIN
    return cut(picture, board.grown(margin * board.width, margin * board.height), side, side)


def survey(framed: Array, rack_is_full: bool) -> Survey:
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
    if rack_is_full and tiled.sum() == 1:  # no move is one tile: this is the centre's emblem
        tiled[_CENTRE] = False
    bonuses, strange = _bare_squares(ground, ~tiled, lightest - darkest, lightest - dark)
    whole = greyed(framed)
    faces = sliding_window_view(whole, (CELL + 2 * MARGIN,) * 2)[::CELL, ::CELL]
    faces = faces[tiled].astype(np.float32)
    return Survey(bonuses, strange, _listed(tiled), faces, paper[tiled], _bleed(ground, bonuses))


def _bleed(ground: Array, bonuses: dict[Square, str]) -> float:
    """Empty squares are all alike, so any difference between them comes from their neighbours."""
    tints = [ground[at][1] - ground[at][2] for at, bonus in bonuses.items() if bonus == EMPTY]
    return float(np.ptp(np.percentile(tints, (3, 97)))) if tints else 0.0


def _mean_of(samples: Array, chosen: Array) -> Array:
    return np.asarray(np.take_along_axis(samples, chosen[..., None], 2).mean(2))


def _listed(mask: Array) -> list[Square]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def _bare_squares(
    ground: Array, bare: Array, contrast: Array, caption: Array
) -> tuple[dict[Square, str], list[Square]]:
    empty = commonest(ground[bare]) if bare.any() else np.zeros(3)
    hue = hue_and_chroma(ground.round().astype(np.uint8))[0] * (360 / 256)
    turns = abs((hue[..., None] - list(_HUES.values()) + 180) % 360 - 180)
    apart = abs(ground - empty).max(2)
    coloured = bare & (apart > 25) & (chroma(ground) > 16)
    usual = np.median(caption[coloured]) if coloured.any() else 0
    odd_bonus = (turns.min(2) > np.array([35, 30, 15, 18])[turns.argmin(2)]) | (caption < usual / 3)
    kinds = np.where(coloured, np.array(list(_HUES))[turns.argmin(2)], EMPTY)
    for bonus in _HUES:  # squares of one kind share one colour
        if (same := kinds == bonus).any():
            odd_bonus |= same & (abs(ground - np.median(ground[same], axis=0)).max(2) > 40)
    noise = np.median(contrast[bare & ~coloured]) if (bare & ~coloured).any() else 0
    odd = np.where(coloured, odd_bonus, (apart > 18) | (contrast > 45 + 2 * noise)) & bare
    kinds[_CENTRE], odd[_CENTRE] = EMPTY, False  # it has a look of its own, and no bonus
    return {square: str(kinds[square]) for square in _listed(bare)}, _listed(odd)
