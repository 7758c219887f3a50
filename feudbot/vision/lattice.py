"""The spacing of the squares, from the coloured bonus squares that every board shows."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from feudbot.vision.box import Array
from feudbot.vision.pixels import hue_and_chroma, patches, reduced

_SCOUT_PIXELS = (300_000, 2_500_000)  # a coarse look finds all but a small window on a desktop
_CHROMAS = (36, 20, 64)  # as taken, dimmed or washed out, on a coloured backdrop
_HUE_STEP = 4  # of the 256 in a turn
_MOST_HUES = 6
_FEWEST = 6


class Lattice(NamedTuple):
    """A lattice is a grid whose square (0, 0) is some square of the board. Pairs are x, y."""

    corner: Array
    pitch: Array
    seen: Array  # the column and row of each coloured square that was found
    tilt: float  # in radians


def spot_sets(picture: Array) -> Iterator[Array]:
    """Yield the coloured squares that each way of looking finds, the likeliest way first."""
    area = picture.shape[0] * picture.shape[1]
    steps = {max(1, round((area / pixels) ** 0.5)) for pixels in _SCOUT_PIXELS}
    for step in sorted(steps, reverse=True):
        if min(picture.shape[:2]) < step:
            continue
        hue, chroma = hue_and_chroma(reduced(picture, step))
        for least in _CHROMAS:
            yield _spots(hue, chroma >= least) * step


def _hue_bands(hues: Array) -> list[tuple[int, int]]:
    """The start and width of the commonest runs of hue, cut where few pixels lie between."""
    counts = np.bincount(hues // _HUE_STEP, minlength=256 // _HUE_STEP)
    smooth = sum(np.roll(counts, by) * (3 - abs(by)) for by in range(-2, 3))
    cuts = np.flatnonzero((smooth <= np.roll(smooth, 1)) & (smooth < np.roll(smooth, -1)))
    bands = [
        (start, (end - start - 1) % len(counts) + 1)
        for start, end in zip(cuts.tolist(), np.roll(cuts, -1).tolist(), strict=True)
    ]
    bands.sort(key=lambda band: -np.roll(counts, -band[0])[: band[1]].sum())
    return [(start * _HUE_STEP, width * _HUE_STEP) for start, width in bands[:_MOST_HUES]]


def _spots(hue: Array, coloured: Array) -> Array:
    """The x, y and side of each square patch of one hue."""
    boxes = [
        box
        for start, width in _hue_bands(hue[::2, ::2][coloured[::2, ::2]])
        for box in patches(coloured & (hue - np.uint8(start) <= width - 1), least_fill=0.7)
        if box.width >= 4 and abs(box.width - box.height) <= 0.2 * box.width + 1
    ]
    left, top, right, bottom = np.reshape(boxes, (-1, 4)).T
    doubled = np.stack([left + right, top + bottom, right - left + bottom - top], 1)
    return np.asarray(doubled / 2)


def lattices(spots: Array) -> Iterator[Lattice]:
    """Yield the lattices that may be the board's, the likeliest first."""
    spots = spots[np.argsort(-spots[:, 2], kind="stable")[:600]]
    for _ in range(3):
        if len(spots) < _FEWEST:
            return
        sides = spots[:, 2]
        alike = abs(np.log(sides[:, None] / sides)) < 0.2
        near = abs(spots[:, None, :2] - spots[:, :2]).max(2) < 18 * sides[:, None]
        groups = alike & near
        group = groups[np.argmax(groups.sum(1) * np.sqrt(sides))]
        if lattice := _fit(spots[group, :2], float(np.median(sides[group]))):
            yield lattice
        spots = spots[~group]


def _fit(centres: Array, side: float) -> Lattice | None:
    """The pitch at which the centres fall most nearly in step, refined by least squares."""
    pitches = side * np.geomspace(0.85, 1.5, 240)
    waves = np.exp(2j * np.pi * centres / pitches[:, None, None]).mean(1)
    shared = int(abs(waves).sum(1).argmax())
    strength = abs(waves) * (abs(np.log(pitches / pitches[shared])) < 0.12)[:, None]
    best = strength.argmax(0)  # each axis apart, since a picture may be stretched a little
    pitch = pitches[best]
    origin = np.angle(waves[best, (0, 1)]) / (2 * np.pi) * pitch
    for tolerance in (0.2, 0.12):
        place = (centres - origin) / pitch
        index = np.round(place)
        fits = abs(place - index).max(1) < tolerance
        if fits.sum() < max(_FEWEST, 0.4 * len(centres)) or np.ptp(index[fits], axis=0).min() < 2:
            return None
        lines = [np.polyfit(index[fits, axis], centres[fits, axis], 1) for axis in (0, 1)]
        pitch, origin = np.transpose(lines).round(8)  # the last bits differ by machine
    places = centres[fits] - centres[fits].mean(0)
    steps = index[fits] - index[fits].mean(0)
    tilt = np.angle(((places @ (1, 1j)) * (steps @ (1, -1j))).sum())
    return Lattice(origin - pitch / 2, pitch, index[fits].astype(int), float(tilt))
