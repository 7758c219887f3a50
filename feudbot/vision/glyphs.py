"""Matching the letter and the points of each tile against the templates.

The templates are blurred to suit the picture, and each tile is moved and scaled to suit the
templates. What is left over is noise, and a reading's cost is its extra misfit in units of that
noise: 0 for the best reading, and roughly the log of the odds against any other.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from feudbot.vision.pixels import Array, blurred
from feudbot.vision.templates import CELL, templates

MARGIN = 4  # pixels around each tile, so that it can be moved

_SMOOTHING = 0.7  # on both sides, so that half a pixel of error does not count
_Y, _X = np.mgrid[:CELL, :CELL].astype(np.float32)
_MIDDLE = (0.41 * CELL, 0.5 * CELL)
_LETTER_ZONE = (_X >= 3) & (_X < 32) & (_Y >= 3) & (_Y < 37) & ((_X < 26) | (_Y >= 16))
_POINTS_ZONE = (_X >= 25) & (_X < 37) & (_Y >= 3) & (_Y < 17)


class Glyphs(NamedTuple):
    """One row a tile."""

    letters: Array  # the cost of each of `alphabet()`
    points: Array  # the cost of each number of points, where 0 is no digit
    misfit: Array  # the share of the ink that the best letter leaves unexplained
    ink: Array  # about 1 for a printed letter, 0 for a bare tile


@cache
def alphabet() -> tuple[str, ...]:
    return tuple(sorted(set(templates().letter_names)))


def match(tiles: Array, source_pixels: float) -> Glyphs:
    """Read grey tiles of one size, each with its margin, `source_pixels` across in the picture."""
    if not len(tiles):
        return Glyphs(np.zeros((0, len(alphabet()))), np.zeros((0, 11)), np.zeros(0), np.zeros(0))
    inner = tiles[:, MARGIN + 4 : -MARGIN - 4, MARGIN + 4 : -MARGIN - 4]
    paper = np.percentile(inner[:, ::2, ::2], 70, axis=(1, 2)).astype(np.float32)
    raw = blurred(1 - tiles / np.maximum(paper, 1)[:, None, None], _SMOOTHING)
    ink, sigma = _aligned(raw, max(0.9, 0.6 * CELL / source_pixels))
    shapes = blurred(templates().letters, sigma)
    seen, bank = _flat(ink, "letter"), _flat(shapes, "letter")
    energy = (seen**2).sum(1)
    gains = np.maximum(seen @ bank.T, 0) / (bank**2).sum(1)
    errors = _errors_when_nudged(seen, shapes)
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
    )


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
    return mask, np.linalg.qr(np.stack([shade[mask] for shade in shades], 1))[0]


def _flat(shapes: Array, zone: str) -> Array:
    """The zone's pixels in a row, with the lighting taken out."""
    mask, basis = _lighting(zone)
    values = shapes[..., mask]
    return np.asarray(values - (values @ basis) @ basis.T)


def _aligned(raw: Array, sigma: float) -> tuple[Array, float]:
    """Each tile moved onto its best template, and the blur that the tiles have in common."""
    shift, scale = _rough_shifts(raw, sigma), 1.0
    for _ in range(4):
        seen = _flat(_warped(raw, shift, scale), "letter")
        shapes = blurred(templates().letters, sigma)
        bank = _flat(shapes, "letter")
        best = (seen @ bank.T / np.linalg.norm(bank, axis=1)).argmax(1)
        gain, *changes = _regression(seen, _flat(_tangents(shapes), "letter")[best]).T
        inked = gain > 0.3
        if not inked.any():
            break
        across, down, grow, soften = np.array(changes) / np.maximum(gain, 0.3)
        shift = np.clip(shift - np.clip(np.stack([across, down], 1), -1, 1), -MARGIN, MARGIN)
        shift[~inked] = np.median(shift[inked], axis=0)
        scale = float(np.clip(scale * (1 - np.median(grow[inked])), 0.85, 1.15))
        sigma = float(np.clip(sigma**2 + 2 * np.median(soften[inked]), 0.6, 16) ** 0.5)
    return _warped(raw, shift, scale), sigma


def _rough_shifts(raw: Array, sigma: float) -> Array:
    """Whole pixels, across and down. Neighbours keep a tile from straying to a wrong letter."""
    bank = _flat(blurred(templates().letters, max(sigma, 1.3)), "letter")
    bank /= np.linalg.norm(bank, axis=1, keepdims=True)
    steps = np.arange(-2, 3, 2)
    views = sliding_window_view(raw, (CELL, CELL), axis=(1, 2))
    views = views[:, MARGIN - 2 : MARGIN + 3 : 2, MARGIN - 2 : MARGIN + 3 : 2]
    seen = _flat(views.reshape(-1, CELL, CELL), "letter")
    fit = (seen @ bank.T).max(1).reshape(len(raw), -1)
    down, across = np.divmod((fit + fit.mean(0)).argmax(1), len(steps))
    return np.stack([steps[across], steps[down]], 1).astype(np.float64)


def _warped(raw: Array, shift: Array, scale: float) -> Array:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    starts = shift + MARGIN + (1 - scale) * np.array(_MIDDLE)
    return np.stack(
        [
            cv2.warpAffine(
                tile,
                np.array([[scale, 0, x], [0, scale, y]]),
                (CELL, CELL),
                flags=flags,
                borderMode=cv2.BORDER_REPLICATE,
            )
            for tile, (x, y) in zip(raw, starts, strict=True)
        ]
    )


def _tangents(shapes: Array) -> Array:
    """Each shape, and how it changes when moved across, moved down, scaled and blurred."""
    down, across = np.gradient(shapes, axis=(1, 2))
    grow = across * (_X - _MIDDLE[0]) + down * (_Y - _MIDDLE[1])
    soften = sum(np.roll(shapes, by, axis) for by in (1, -1) for axis in (1, 2)) - 4 * shapes
    return np.stack([shapes, across, down, grow, soften], 1)


def _regression(seen: Array, terms: Array) -> Array:
    return np.linalg.solve(terms @ terms.swapaxes(1, 2), terms @ seen[..., None])[..., 0]


def _errors_when_nudged(seen: Array, shapes: Array) -> Array:
    """Each tile's squared error against each shape, which may move a little to fit."""
    terms = _flat(_tangents(shapes)[:, :3], "letter")
    normal = terms @ terms.swapaxes(1, 2)
    normal[:, (1, 2), (1, 2)] *= 1.3  # moving is not free
    products = terms @ seen.T
    explained = (np.linalg.solve(normal, products) * products).sum(1) * (products[:, 0] > 0)
    return np.asarray((seen**2).sum(1)[:, None] - explained.T)


def _points_errors(seen: Array, sigma: float, gain: float) -> Array:
    """Each tile's squared error for no digit, and for 1 to 10 in the picture's own style."""
    shapes = np.pad(blurred(templates().points, sigma), ((0, 0), (0, 0), (2, 2), (2, 2)))
    moved = sliding_window_view(shapes, (CELL, CELL), axis=(2, 3))
    values = moved[..., _POINTS_ZONE]
    bank = values.reshape(-1, values.shape[-1])
    basis = _lighting("points")[1]
    bank = bank - (bank @ basis) @ basis.T
    products, weights = seen @ bank.T, (bank**2).sum(1)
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
    """Crude shrinking fades some digits and not others. Then a bare corner proves less."""
    best = (products / np.sqrt(weights)).argmax(1)
    strengths = products[np.arange(len(best)), best] / weights[best]
    printed = strengths[strengths > 0.35 * gain]
    uneven = len(printed) >= 8 and printed.std() > 0.2 * np.median(printed)
    return (0.15 if uneven else 0.7) * gain
