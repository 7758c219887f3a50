"""Draw what stands around the board: names, avatars, scores, the turn and the tiles left.

Places and sizes are fractions of the board's width, as measured on real screenshots.
"""

import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
Rectangle = tuple[float, float, float, float]

HEADERS = {"android": 0.2, "ios new": 0.35, "ios classic": 0.12}  # the height of each look's
BUTTONS = 0.15
AVATARS = ("busy", "dark", "light", "text")

_BLUE, _WHITE, _BLACK = (0, 122, 210), (255, 255, 255), (20, 20, 20)
_DIMMED, _GREYED = 0.75, 0.35  # of the text's contrast
_FINE = 4  # text is drawn so many times larger, so that bold can add a fraction of a pixel
_BOLD = 0.022  # of the font's size, on each side of a stroke


class Surround(NamedTuple):
    look: str = "android"
    names: tuple[str, str] = ("Dig", "Spiller 64")  # mine first
    avatars: tuple[str, str] = ("busy", "busy")
    my_turn: bool | None = True  # None when the game is over
    tiles_left: int | None = None  # in place of the position's own
    caption: str = "{} brikker tilbage"  # in the new iOS look
    my_row: int = 0  # in the classic iOS look
    fonts: tuple[Path, Path] | None = None  # regular and bold, in place of Pillow's own


class Pen:
    """Draws on one bar of the screen, which begins at `origin`."""

    def __init__(
        self,
        screen: Image.Image,
        origin: tuple[int, int],
        side: int,
        colours: tuple[Colour, Colour],
        surround: Surround,
    ) -> None:
        self.screen, self.origin, self.side, self.surround = screen, origin, side, surround
        self.backdrop, self.text = colours

    def shade(self, contrast: float) -> Colour:
        pairs = zip(self.backdrop, self.text, strict=True)
        red, green, blue = (round(under + contrast * (over - under)) for under, over in pairs)
        return red, green, blue

    def at(self, x: float, y: float) -> tuple[int, int]:
        return self.origin[0] + round(x * self.side), self.origin[1] + round(y * self.side)

    def write(
        self,
        at: tuple[float, float],
        text: str,
        size: float,
        anchor: str = "mm",
        *,
        bold: bool = False,
        colour: Colour | None = None,
    ) -> None:
        fonts, large = self.surround.fonts, round(size * self.side * _FINE)
        font = _font(fonts[bold] if fonts else None, large)
        stroke = round(_BOLD * large) if bold and not fonts else 0
        box = font.getbbox(text, stroke_width=stroke, anchor=anchor)
        left, top, right, bottom = (int(edge // _FINE) for edge in box)
        ink = Image.new("L", ((right - left + 1) * _FINE, (bottom - top + 1) * _FINE))
        start = (-left * _FINE, -top * _FINE)
        ImageDraw.Draw(ink).text(start, text, 255, font, anchor, stroke_width=stroke)
        x, y = self.at(*at)
        self.screen.paste(colour or self.text, (x + left, y + top), ink.reduce(_FINE))

    def plate(self, box: Rectangle, fill: Colour | None, outline: Colour | None = None) -> None:
        corners, line = (*self.at(*box[:2]), *self.at(*box[2:])), max(self.side // 360, 1)
        ImageDraw.Draw(self.screen).rounded_rectangle(corners, 3 * line, fill, outline, line)

    def avatar(self, player: int, x: float, y: float, side: float) -> None:
        kind, name = self.surround.avatars[player], self.surround.names[player]
        picture = _avatar(kind, random.Random(name)).resize((round(side * self.side),) * 2)
        self.screen.paste(picture, self.at(_mirrored(player, x + side / 2) - side / 2, y))


def draw_header(pen: Pen, scores: tuple[int, int] | None, tiles_left: int) -> None:
    headline = f"{pen.surround.names[1]} lagde ORD (12p)"
    if pen.surround.look == "ios classic":
        pen.write((0.5, 0.06), headline, 0.042)
    elif scores and pen.surround.look == "ios new":
        pen.write((0.5, 0.05), headline, 0.04)
        pen.write((0.5, 0.1), pen.surround.caption.format(tiles_left), 0.034, colour=pen.shade(0.8))
        for player, score in enumerate(scores):
            _card(pen, player, score)
    elif scores:
        for player, score in enumerate(scores):
            _android_player(pen, player, score)
        pen.write((0.5, 0.18), headline, 0.03)


def draw_buttons(pen: Pen, scores: tuple[int, int] | None, tiles_left: int, pending: bool) -> None:
    labels = ("Spil", "Ryd") if pending else ("Pas", "Bland")
    lit = (pen.surround.my_turn is True, pen.surround.my_turn is not None, True)
    classic = pen.surround.look == "ios classic"
    for place, label in enumerate((*labels, "Menu" if classic else "Byt")):
        colour = pen.shade(1 if lit[place] else _GREYED)
        if classic:
            x = 0.1 + 0.18 * place
            pen.plate((x - 0.08, 0.035, x + 0.08, 0.115), None, colour)
            pen.write((x, 0.075), label, 0.036, colour=colour)
        elif pen.surround.look == "ios new":
            x = 0.15 + 0.28 * place
            pen.plate((x - 0.125, 0.025, x + 0.125, 0.125), pen.shade(0.1))
            pen.write((x, 0.075), label, 0.036, colour=colour)
        else:
            x = 0.095 + 0.19 * place
            pen.plate((x - 0.022, 0.033, x + 0.022, 0.077), colour)
            pen.write((x, 0.11), label, 0.028, colour=colour)
    if classic and scores:
        _rows(pen, scores, tiles_left)
    elif pen.surround.look == "android":
        pen.plate((0.639, 0.029, 0.691, 0.081), pen.text)
        pen.write((0.665, 0.067), str(tiles_left), 0.033, "ms", colour=pen.backdrop)
        pen.write((0.665, 0.11), "Brikker", 0.028)


def _moves(pen: Pen, player: int) -> bool:
    return pen.surround.my_turn is (player == 0)


def _lighter(colour: Colour) -> Colour:
    red, green, blue = (min(level + 30, 255) for level in colour)
    return red, green, blue


def _mirrored(player: int, x: float) -> float:
    return 1 - x if player else x


def _android_player(pen: Pen, player: int, score: int) -> None:
    x, anchor, moves = _mirrored(player, 0.24), "rm" if player else "lm", _moves(pen, player)
    pen.avatar(player, 0.135, 0.06, 0.083)
    colour = pen.shade(1 if moves else _DIMMED)
    pen.write((x, 0.08), pen.surround.names[player], 0.034, anchor, bold=moves, colour=colour)
    pen.write((x, 0.135), str(score), 0.042, anchor)


def _card(pen: Pen, player: int, score: int) -> None:
    x, anchor = _mirrored(player, 0.183), "rm" if player else "lm"
    if _moves(pen, player):
        left = 0.51 if player else 0.03
        pen.plate((left, 0.15, left + 0.46, 0.318), _lighter(pen.backdrop))
        pen.plate((left, 0.308, left + 0.46, 0.318), _BLUE)
    pen.avatar(player, 0.06, 0.182, 0.1)
    colour = pen.shade(1 if _moves(pen, player) else _DIMMED)
    pen.write((x, 0.205), pen.surround.names[player], 0.036, anchor, colour=colour)
    pen.write((x, 0.26), str(score), 0.044, anchor, bold=True, colour=colour)


def _rows(pen: Pen, scores: tuple[int, int], tiles_left: int) -> None:
    players = [(pen.surround.names[p], scores[p], _moves(pen, p)) for p in (0, 1)]
    rows = [*(players[::-1] if pen.surround.my_row else players), ("Brikker", tiles_left, False)]
    for row, (label, number, bold) in enumerate(rows):
        y = 0.032 + 0.042 * row
        pen.write((0.565, y), label, 0.035, "lm", bold=bold)
        pen.write((0.978, y), str(number), 0.035, "rm", bold=bold)


@cache
def _font(path: Path | None, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def _avatar(kind: str, rng: random.Random) -> Image.Image:
    """A stand-in for a photograph, whose lines and spots reach its edges."""
    side = 96
    low, high = {"dark": (0, 50), "light": (215, 255), "text": (10, 40)}.get(kind, (0, 255))
    blobs = bytes(rng.randint(low, high) for _ in range(4 * 4 * 3))
    picture = Image.frombytes("RGB", (4, 4), blobs).resize((side, side))
    pen = ImageDraw.Draw(picture)
    if kind == "text":
        for y in (0.28, 0.75):
            at, number = (side / 2, y * side), str(rng.randint(10, 9999))
            pen.text(at, number, _WHITE, _font(None, rng.randint(34, 46)), "mm")
        return picture
    for _ in range(30 if kind == "busy" else 8):
        x, y = rng.uniform(-8, side), rng.uniform(-8, side)
        colour = rng.choice([_WHITE, _BLACK, tuple(rng.randbytes(3))])
        if rng.random() < 0.6:
            end = (x + rng.uniform(-25, 25), y + rng.uniform(-40, 40))
            pen.line((x, y, *end), colour, rng.randint(2, 6))
        else:
            pen.ellipse((x, y, x + rng.uniform(3, 22), y + rng.uniform(3, 22)), colour)
    return picture
