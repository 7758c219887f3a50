"""Whether the squares that seem empty are. A grey spot can have an empty square's very colour."""

import numpy as np

from feudbot.vision.bonuses import apart
from feudbot.vision.box import Array
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.templates import CELL

_MIDDLE = slice(MARGIN + CELL // 2 - 4, MARGIN + CELL // 2 + 4)  # of a side
_LINE = slice(MARGIN - 2, MARGIN + 2)
_RIM = slice(MARGIN + 2, MARGIN + 5)


def not_empty(faces: Array, off_colour: Array, contrast: Array) -> Array:
    """Return which squares differ from the others. `faces` are grey, with their margin."""
    if not len(faces):
        return np.zeros(0, bool)
    sides = [np.rot90(faces, turns, (1, 2)) for turns in range(4)]
    ground = faces[:, _MIDDLE, _MIDDLE].mean((1, 2))
    return np.asarray(
        _outliers(apart(off_colour, np.zeros(3)), least=10, most=18)
        | _outliers(contrast, least=35, most=45 + 2 * float(np.median(contrast)))
        | _outliers(_corners(sides, ground), least=25, most=70)
        | _unlined(sides, ground)
    )


def _outliers(values: Array, least: float, most: float) -> Array:
    """The limit grows with the noise, but not so far that a dialog could pass for noise."""
    return np.asarray(values > min(least + 2 * float(np.percentile(values, 85)), most))


def _corners(sides: list[Array], ground: Array) -> Array:
    """What a disc leaves of a tile. Light from a neighbour shows along the whole side instead."""
    rims = [side[:, _RIM, _MIDDLE].mean((1, 2)) - ground for side in sides]
    corners = [side[:, _RIM, _RIM].mean((1, 2)) - ground for side in sides]
    extra = np.array([corners[i] - rims[i] - rims[i - 1] for i in range(4)])
    return np.asarray(np.sort(abs(extra - np.median(extra)), axis=0)[-2])


def _unlined(sides: list[Array], ground: Array) -> Array:
    """A spot that hides all of a tile hides the grid lines around it too."""
    lines = np.array([side[:, _LINE, _MIDDLE].mean(2) for side in sides]) - ground[:, None]
    sign = np.sign(np.median(lines[..., 1:3]))
    depth = np.sort((sign * lines).max(2), axis=0)[-2]
    faint, usual = np.percentile(depth, (25, 60))
    # Compression wipes out some lines, and blur drowns those beside a light square.
    # Then one that is missing proves nothing.
    spread = sign * np.median([side[:, MARGIN + 2, _MIDDLE].mean(1) - ground for side in sides])
    limit = min(0.35 * usual, usual - 4 * (usual - faint)) if spread < 0.3 * usual else 0
    return np.asarray((depth < limit) & (limit > 0))
