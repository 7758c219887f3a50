"""Matching the letter and the points of each tile against the templates.

The templates are blurred to suit the picture, and each tile is moved and scaled to suit the
templates. What is left over is noise, and a reading's cost is its extra misfit in units of that
noise: 0 for the best reading, and roughly the log of the odds against any other.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from feudbot.vision.box import Array
from feudbot.vision.pixels import blurred, dots, resampled_each, residuals
from feudbot.vision.templates import CELL, templates

MARGIN = 4  # pixels around each tile, so that it can be moved

_SMOOTHING = 0.7  # on both sides, so that half a pixel of error does not count
_Y, _X = np.mgrid[:CELL, :CELL].astype(np.float32)
_MIDDLE = (0.41 * CELL, 0.5 * CELL)
_LETTER_ZONE = (_X >= 3) & (_X < 32) & (_Y >= 3) & (_Y < 37) & ((_X < 26) | (_Y >= 16))
_POINTS_ZONE = (_X >= 25) & (_X < 37) & (_Y >= 3) & (_Y < 17)


class Glyphs(NamedTuple):
    """Each array has a row for each tile."""

    letters: Array  # the cost of each of `alphabet()`
    points: Array  # the cost of each number of points, where 0 is no digit
    misfit: Array  # the share of the ink that the best letter leaves unexplained
    ink: Array  # about 1 for a printed letter, 0 for a bare tile
    blur: Array  # in pixels of the picture


@cache
def alphabet() -> tuple[str, ...]:
    return tuple(sorted(set(templates().letter_names)))


def match(tiles: Array, source_pixels: float) -> Glyphs:
    """Read grey tiles of one size, each with its margin, `source_pixels` across in the picture."""
    if not len(tiles):
        return Glyphs(np.zeros((0, len(alphabet()))), np.zeros((0, 11)), *np.zeros((3, 0)))
    inner = tiles[:, MARGIN + 4 : -MARGIN - 4, MARGIN + 4 : -MARGIN - 4]
    paper = np.percentile(inner[:, ::2, ::2], 70, axis=(1, 2)).astype(np.float32)
    raw = blurred(1 - tiles / np.maximum(paper, 1)[:, None, None], _SMOOTHING)
    ink, sigma = _aligned(raw, round(max(1.0, 0.7 * CELL / source_pixels), 1))
    shapes, tangents = _letter_bank(sigma)
    seen, bank = _flat(ink, "letter"), tangents[:, 0]
    energy = (seen**2).sum(1)
    gains = np.maximum(dots(seen, bank), 0) / (bank**2).sum(1)
    errors = _errors_when_nudged(seen, tangents[:, :3])
    best = errors.argmin(1)
    gain = gains[np.arange(len(best)), best]
    names = np.array(templates().letter_names)
    errors = np.stack([errors[:, names == letter].min(1) for letter in alphabet()], 1)
    rest = _flat(ink - gain[:, None, None] * shapes[best], "points")
    points = _points_errors(rest, sigma, float(np.percentile(gain, 75)))
    return Glyphs(
        letters=_costs(errors, floor=0.05, samples=70 / sigma),
        points=_costs(points, floor=0.04, samples=16 / sigma),
        misfit=errors.min(1) / np.maximum(energy, 1e-6),
        ink=np.sqrt(energy / np.median((bank**2).sum(1))),
        blur=np.full(len(tiles), (sigma**2 - _SMOOTHING**2) ** 0.5 * source_pixels / CELL),
    )


def resemblance(squares: Array) -> Array:
    """Return how well each grey square correlates with some letter, without any fitting."""
    seen = -_flat(blurred(squares.astype(np.float32), 1.5), "letter")
    return np.asarray(dots(seen, _rough_bank()).max(1) / (np.linalg.norm(seen, axis=1) + 1e-6))


@cache
def _rough_bank() -> Array:
    bank = _flat(blurred(templates().letters, 1.7), "letter")
    return np.asarray(bank / np.linalg.norm(bank, axis=1, keepdims=True))


def _costs(errors: Array, floor: float, samples: float) -> Array:
    least = errors.min(1, keepdims=True)
    noise = np.maximum(least, np.median(least)) + floor
    return np.asarray(samples / 2 * (errors - least) / noise)


@cache
def _lighting(zone: str) -> tuple[Array, Array]:
    """A zone, and a basis for what is not ink there: the gloss, and the rim that blur spreads."""
    if zone == "letter":
        mask, rims, slopes = _LETTER_ZONE, [_X, _Y, CELL - 1 - _Y], [_Y]
    else:
        mask, rims, slopes = _POINTS_ZONE, [CELL - 1 - _X, _Y], []
    shades = [np.ones_like(_X), *slopes, *(np.exp(-rim / 1.2) for rim in rims)]
    return np.flatnonzero(mask), np.linalg.qr(np.stack([shade[mask] for shade in shades], 1))[0]


def _flat(shapes: Array, zone: str) -> Array:
    """The zone's pixels in a row, with the lighting taken out."""
    values = residuals(shapes.reshape(-1, CELL * CELL), *_lighting(zone))
    return values.reshape(*shapes.shape[:-2], -1)


@lru_cache(maxsize=12)
def _letter_bank(sigma: float) -> tuple[Array, Array]:
    """The letters under a blur, and their tangents in the letter's zone."""
    shapes = blurred(templates().letters, sigma)
    return shapes, _flat(_tangents(shapes), "letter")


@lru_cache(maxsize=12)
def _points_bank(sigma: float) -> Array:
    """The points under a blur: by style, value, and shift down and across."""
    shapes = np.pad(blurred(templates().points, sigma), ((0, 0), (0, 0), (2, 2), (2, 2)))
    (pixels, basis), side = _lighting("points"), shapes.shape[-1]
    rows, places = shapes.reshape(-1, side * side), pixels // CELL * side + pixels % CELL
    shifted = [residuals(rows, places + y * side + x, basis) for y, x in np.ndindex(5, 5)]
    return np.stack(shifted, 1).reshape(*shapes.shape[:2], 5, 5, -1)


def _aligned(raw: Array, sigma: float) -> tuple[Array, float]:
    """Each tile moved onto its best template, and the blur that the tiles have in common."""
    shift, scale = _rough_shifts(raw), 1.0
    for _ in range(3):
        seen = _flat(_warped(raw, shift, scale), "letter")
        tangents = _letter_bank(sigma)[1]
        bank = tangents[:, 0]
        best = (dots(seen, bank) / np.linalg.norm(bank, axis=1)).argmax(1)
        gain, *changes = _regression(seen, tangents[best]).T
        inked = gain > 0.3
        if not inked.any():
            break
        across, down, grow, soften = np.array(changes) / np.maximum(gain, 0.3)
        shift = np.clip(shift - np.clip(np.stack([across, down], 1), -1, 1), -MARGIN, MARGIN)
        shift[~inked] = np.median(shift[inked], axis=0)
        scale = float(np.clip(scale * (1 - np.median(grow[inked])), 0.85, 1.15))
        sigma = round(float(np.clip(sigma**2 + 2 * np.median(soften[inked]), 0.6, 16)) ** 0.5, 1)
    return _warped(raw, shift, scale), sigma


def _rough_shifts(raw: Array) -> Array:
    """Whole pixels, across and down. Neighbours keep a tile from straying to a wrong letter."""
    steps = np.arange(-2, 3, 2)
    views = sliding_window_view(raw, (CELL, CELL), axis=(1, 2))
    views = views[:, MARGIN - 2 : MARGIN + 3 : 2, MARGIN - 2 : MARGIN + 3 : 2]
    seen = _flat(views.reshape(-1, CELL, CELL), "letter")
    fit = dots(seen, _rough_bank()).max(1).reshape(len(raw), -1)
    down, across = np.divmod((fit + fit.mean(0)).argmax(1), len(steps))
    return np.stack([steps[across], steps[down]], 1).astype(np.float64)


def _warped(raw: Array, shift: Array, scale: float) -> Array:
    corners = shift + MARGIN + (1 - scale) * np.array(_MIDDLE)
    return resampled_each(raw, np.hstack([corners, corners + scale * CELL]), CELL)


def _tangents(shapes: Array) -> Array:
    """Each shape, and how it changes when moved across, moved down, scaled and blurred."""
    down, across = np.gradient(shapes, axis=(1, 2))
    grow = across * (_X - _MIDDLE[0]) + down * (_Y - _MIDDLE[1])
    soften = sum(np.roll(shapes, by, axis) for by in (1, -1) for axis in (1, 2)) - 4 * shapes
    return np.stack([shapes, across, down, grow, soften], 1)


def _regression(seen: Array, terms: Array) -> Array:
    return np.linalg.solve(dots(terms, terms), dots(terms, seen[:, None]))[..., 0]


def _errors_when_nudged(seen: Array, terms: Array) -> Array:
    """Each tile's squared error against each shape, which may move a little to fit."""
    normal = dots(terms, terms)
    normal[:, (1, 2), (1, 2)] *= 1.3  # moving is not free
    products = dots(terms.reshape(-1, seen.shape[1]), seen).reshape(len(terms), 3, -1)
    explained = (np.linalg.inv(normal) @ products * products).sum(1) * (products[:, 0] > 0)
    return np.asarray((seen**2).sum(1)[:, None] - explained.T)


def _points_errors(seen: Array, sigma: float, gain: float) -> Array:
    """Each tile's squared error for no digit, and for 1 to 10 in the picture's own style."""
    values = _points_bank(sigma)
    bank = values.reshape(-1, values.shape[-1])
    products, weights = dots(seen, bank), (bank**2).sum(1)
    gain = max(gain, 0.5)
    fitted = np.clip(products / weights, _faintest(products, weights, gain), 1.3 * gain)
    errors = (fitted * (fitted * weights - 2 * products)).reshape(len(seen), *values.shape[:-1])
    # One picture prints all its points in one style and one place, give or take a pixel.
    totals = np.minimum(errors.min(2), 0).sum(0)
    _, down, across = np.unravel_index(totals.argmin(), totals.shape)
    near = errors[..., max(down - 1, 0) : down + 2, max(across - 1, 0) : across + 2].min((3, 4))
    near[:, :, -1] = errors[:, :, -1].min((2, 3))  # 10 is wider, and may be set anywhere
    styles = np.minimum(near.min(2), 0).sum(0).argsort()[:3]
    digits = near[:, styles].min(1)
    return np.asarray((seen**2).sum(1)[:, None] + np.pad(digits, ((0, 0), (1, 0))))


def _faintest(products: Array, weights: Array, gain: float) -> float:
    """Return the weakest gain to allow a digit, since crude shrinking fades some of them."""
    best = (products / np.sqrt(weights)).argmax(1)
    strengths = products[np.arange(len(best)), best] / weights[best]
    weakest = np.min(strengths[strengths > 0.3 * gain] / gain, initial=1)
    return float(np.clip(2.5 * weakest - 0.9, 0.15, 0.65)) * gain
