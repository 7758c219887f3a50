"""What a tile's shade tells: yellow for the last move, grey for placed but not yet played."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from feudbot.rules import EMPTY, RACK_SIZE, STANDARD_BONUSES, Square
from feudbot.rules.board import BONUSES
from feudbot.vision.box import Array
from feudbot.vision.glyphs import MARGIN
from feudbot.vision.imaging import cells, luma, tint
from feudbot.vision.locate import SIZE
from feudbot.vision.pixels import averaged
from feudbot.vision.squares import Survey
from feudbot.vision.templates import CELL

_PLAIN = np.array([245, 242, 237], np.float32)  # only for a picture that shows no plain tile
_SHOWS_THROUGH = 0.14  # this much of a bonus's colour, in the tile on it
# Darkness, where 1 is what the darkest bonus gives its tile.
_GREY, _NEARLY, _TOO_DARK = 1.27, 0.1, 2.2
_FLAT = 0.42
_UNEVEN = 1.13
# A highlight's tint, as a share of the strongest bonus's.
_FAINTEST, _CLEAR = 0.07, 0.14
_ON_A_LINE = 0.95
_CLIPPED = 253
# A tile's weakest colour, as a share of a plain tile's. A highlighted one has 0.65.
_FADING, _NEARLY_YELLOW = 0.8, 0.93
_BAG_LASTS = 88  # with fewer tiles down, every rack is full
_ENOUGH = 15  # tiles, for the lightest of them to be plain


class Shades(NamedTuple):
    last_move: list[Square]
    pending: dict[Square, str]  # with the bonus that seems to lie under each
    maybe_pending: list[Square]  # too near the threshold to tell, on either side of it
    last_move_doubted: bool = False
    dim: tuple[Square, ...] = ()  # darker than any tile should be: something lies over them
    washed_out: bool = False  # so that a pending tile may look like the others
    tinted: tuple[Square, ...] = ()  # neither plain nor highlighted


def shades(seen: Survey, rack_colour: Array | None, room: int) -> Shades:
    """Find the highlighted and the pending tiles. `room` counts the rack's empty slots.

    The rack's tiles are always plain, so they show what the picture has made of that colour.
    The bonuses show how dark and how tinted a played tile can be.
    """
    if not seen.tiles or not seen.palette:
        return Shades([], {}, [], last_move_doubted=bool(seen.tiles))
    plain = _plain(seen.colours) if rack_colour is None else rack_colour
    clipped = bool(max(plain.max(), np.median(seen.colours.max(1))) >= _CLIPPED)
    colours = seen.colours / plain
    bonuses = np.array([plain, *seen.palette.values()]) / plain
    played = 1 + _SHOWS_THROUGH * (bonuses - 1)
    yellow, yellow_doubted = _highlight(colours, played, seen.bleed / plain.mean(), clipped)
    lightness = luma(colours)
    if (~yellow).sum() >= _ENOUGH:  # blur darkens the board's small tiles more than the rack's
        lightness /= np.percentile(lightness[~yellow], 80)
    darkness = (1 - lightness) / max(1 - luma(played).min(), 0.02)
    # The next after the darkest seven has surely been played, and late in a game, on a bonus.
    eighth = np.sort(darkness * ~yellow)[-RACK_SIZE - 1] if len(darkness) > RACK_SIZE else 0
    darkness /= max(eighth, 1)
    flat = len(darkness) >= _BAG_LASTS and eighth < _FLAT
    grey, doubted = _grey(darkness * ~yellow, np.array(seen.tiles), room)
    under = abs(tint(colours / lightness[:, None])[:, None] - tint(played)).argmin(1)
    # Compression can take the bonus's tint from a pending tile, and leave its darkness.
    on_bonus = (under > 0) | [STANDARD_BONUSES[r][c] != EMPTY for r, c in seen.tiles]
    dim = darkness > _TOO_DARK + (yellow | (grey & on_bonus))
    # A pending tile is grey all over. A translucent spot leaves some of its tile light.
    faces = seen.faces[grey, MARGIN + 2 : -MARGIN - 2, MARGIN + 2 : -MARGIN - 2]
    lightest = np.array([averaged(face, 3, 3).max() for face in faces])
    doubted[grey] |= lightest > _UNEVEN * luma(seen.colours[grey])
    return Shades(
        list(compress(seen.tiles, yellow)),
        {seen.tiles[i]: [EMPTY, *seen.palette][under[i]] for i in np.flatnonzero(grey)},
        list(compress(seen.tiles, doubted)),
        yellow_doubted,
        tuple(compress(seen.tiles, dim)),
        bool(clipped or flat) and grey.sum() < room,
        tuple(compress(seen.tiles, ~yellow & (colours.min(1) < _NEARLY_YELLOW))),
    )


def _highlight(colours: Array, played: Array, bleed: float, clipped: bool) -> tuple[Array, bool]:
    """The tiles that share a tint which no bonus under them explains, and any doubt of that."""
    tints, usual = tint(colours), tint(played)
    strongest = abs(usual).max() / _SHOWS_THROUGH
    usual = usual * (0.3 if clipped else 1)  # clipping takes the bonuses' tints first
    from_plain = abs(tints[:, None] - np.concatenate([usual, 1.4 * usual])).min(1)
    top = from_plain.argmax()
    if len(usual) < len(BONUSES):  # a bonus that shows nowhere may still tint its tiles
        strongest *= 1.8
        from_plain[abs(tints) < 0.4 * abs(tints[top])] = 0
    if from_plain[top] < _CLEAR * strongest:
        # A filter for the colour-blind puts all hues on one line, the highlight's among them.
        filtered = abs((usual**2).sum()) > _ON_A_LINE * (abs(usual) ** 2).sum()
        doubted = clipped or filtered or from_plain[top] > _FAINTEST * strongest
        return np.zeros(len(tints), bool), bool(doubted)
    # On a bonus the highlight is weaker, and compression weakens it more.
    highlighted = np.append(np.add.outer(tints[top] * np.array([0.7, 0.86]), usual), tints[top])
    lead = (from_plain - abs(tints[:, None] - highlighted).min(1)) / from_plain[top]
    fading = clipped and colours[top].min() > _FADING
    return lead > 0, bool(fading or (abs(lead) < max(0.3, bleed / from_plain[top])).any())


def _grey(darkness: Array, squares: Array, room: int) -> tuple[Array, Array]:
    """Which tiles are pending, and which may or may not be."""
    grey, none = darkness > _GREY, np.zeros(len(darkness), bool)
    if not room:  # with every tile in the rack, a grey one is only blurred
        return none, none.copy()
    if grey.sum() > room:  # only those that stand well apart from the rest can be pending
        return darkness > 1.5 * np.sort(darkness)[-room - 1], grey
    scattered = grey.any() and np.ptp(squares[grey], axis=0).all()
    doubted = (abs(darkness - _GREY) < _NEARLY) | (grey & scattered)
    if room < RACK_SIZE and len(darkness) < _BAG_LASTS:
        # The darkest tiles may be those that the rack lacks.
        suspects = (-darkness).argsort()[grey.sum() : room]
        doubted[suspects] |= darkness[suspects] > 0.8
    return grey, doubted


def _plain(colours: Array) -> Array:
    """With no rack to go by, the lightest tiles, unless there are too few for one to be plain."""
    if len(colours) < _ENOUGH:
        return _PLAIN
    return np.asarray(np.median(colours[np.argsort(colours.min(1))[-5:]], axis=0))


def without_bubble(framed: Array, seen: Survey, pending: list[Square]) -> Array | None:
    """Paint out the pending move's score, which sits on a corner of one tile, if it shows."""
    framed = framed.copy()
    pixels = framed[MARGIN:-MARGIN, MARGIN:-MARGIN]
    squares = cells(pixels, CELL)
    usual = np.median(squares[:, :, 5:-5:3, 5:-5:3], axis=(2, 3))
    own = np.maximum(usual[..., :2].min(2) - usual[..., 2], 0).repeat(CELL, 0).repeat(CELL, 1)
    yellow = np.maximum(np.minimum(pixels[..., 0], pixels[..., 1]) - own - pixels[..., 2], 0)
    yellow = averaged(yellow.astype(np.float32), CELL // 2, CELL // 3)
    y, x = np.ogrid[: len(yellow), : len(yellow)]
    near = np.zeros(yellow.shape, bool)
    for row, column in seen.tiles:
        if any(row == square[0] or column == square[1] for square in pending):
            near |= np.hypot(x - (column + 1) * CELL, y - (row + 1) * CELL) <= CELL // 4
    down, across = np.unravel_index((yellow * near).argmax(), yellow.shape)
    if (yellow * near)[down, across] < 25:
        return None
    hidden = cells(np.hypot((x - across) / 0.385, (y - down) / 0.31) <= CELL, CELL)
    for row, column in np.ndindex(SIZE, SIZE):
        squares[row, column][hidden[row, column]] = usual[row, column]
    return framed
