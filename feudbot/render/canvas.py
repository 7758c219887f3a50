"""Drawing tiles, boards and text down a page."""

import textwrap
from collections.abc import Iterable, Mapping
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from feudbot import paths
from feudbot.messages import Voice, current_voice
from feudbot.render.scene import ALARM, BACKGROUND, FAINT, INK, TEXT, Cell
from feudbot.render.text import figure, printable
from feudbot.rules import BLANK, EMPTY, Square, TileSet
from feudbot.rules.text_board import COLUMNS

CELL = 60  # on the largest board; a smaller one has larger squares
MARGIN = 44
BOARD = CELL * len(COLUMNS)
WIDTH = BOARD + 2 * MARGIN
TEXT_SIZE = 23
SHADE = "#b388ff"

_RACK_TILE = 84
_SMALLEST_TEXT = 16
_LEAST_SHADED = 0.05  # below this share, the whole board would be speckled
_SMOOTHING = 3  # Pillow's shapes have hard edges, so tiles are drawn larger and shrunk
_LINE_HEIGHT = 1.4


def board(cells: list[list[Cell]], tiles: TileSet, shade: Mapping[Square, float]) -> Image.Image:
    """Draw a board with column letters and row numbers. `shade` gives shares from 0 to 1."""
    strip, side = _strip(MARGIN + BOARD), BOARD // len(cells)
    pen = ImageDraw.Draw(strip)
    for at, name in enumerate(COLUMNS[: len(cells)]):
        middle = MARGIN + at * side + side // 2
        pen.text((middle, MARGIN - 18), name, FAINT, _font(20), "mm")
        pen.text((MARGIN - 8, middle), str(at + 1), FAINT, _font(20), "rm")
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            share = round(shade.get((row, column), 0), 2)
            is_shaded = cell.tile == EMPTY and share >= _LEAST_SHADED
            face = _face(cell, tiles, side, share if is_shaded else 0, current_voice())
            strip.paste(face, (MARGIN + column * side, MARGIN + row * side))
    return strip


def rack(cells: list[Cell], tiles: TileSet) -> Image.Image:
    strip, pitch = _strip(_RACK_TILE + 44), _RACK_TILE + 4
    left = (WIDTH - pitch * len(cells)) // 2
    for slot, cell in enumerate(cells):
        strip.paste(_face(cell, tiles, _RACK_TILE, 0, current_voice()), (left + slot * pitch, 22))
    return strip


def characters_across(size: int = TEXT_SIZE) -> int:
    return int(BOARD / _font(size).getlength("M"))


def size_to_fit(line: str, largest: int) -> int:
    """Return the largest size of text at which the line needs no break."""
    sizes = range(largest, _SMALLEST_TEXT, -1)
    return next((size for size in sizes if len(line) <= characters_across(size)), _SMALLEST_TEXT)


def text(lines: Iterable[str], colour: str = TEXT, size: int = TEXT_SIZE) -> Image.Image:
    """Draw lines of text, wrapped to the board's width."""
    wrapper = textwrap.TextWrapper(characters_across(size), break_on_hyphens=False)
    pitch = round(size * _LINE_HEIGHT)
    unwrapped = [part for line in lines for part in printable(line).splitlines()]
    wrapped = [part for line in unwrapped for part in wrapper.wrap(line)]
    strip = _strip(pitch * len(wrapped))
    pen = ImageDraw.Draw(strip)
    for number, line in enumerate(wrapped):
        pen.text((MARGIN, number * pitch + size), line, colour, _font(size), "ls")
    return strip


def gap(height: int = 20) -> Image.Image:
    return _strip(height)


def stacked(strips: Iterable[Image.Image]) -> Image.Image:
    strips = list(strips)
    page, top = _strip(sum(strip.height for strip in strips)), 0
    for strip in strips:
        page.paste(strip, (0, top))
        top += strip.height
    return page


def _strip(height: int) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), BACKGROUND)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = paths.bundled("templates") / "NotoMono-Regular.ttf"
    with file.open("rb") as stream:  # by name, FreeType fails on some Windows paths
        return ImageFont.truetype(stream, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _face(cell: Cell, tiles: TileSet, size: int, share: float, _voice: Voice) -> Image.Image:
    """The voice only keeps each language's captions apart in the cache."""
    side = size * _SMOOTHING
    face = Image.new("RGB", (side, side), BACKGROUND)
    pen, edge = ImageDraw.Draw(face), side // 32
    box = (edge, edge, side - edge - 1, side - edge - 1)
    pen.rounded_rectangle(box, side // 9, _shaded(cell.colour, share))
    if cell.tile != EMPTY:
        _letter(pen, cell.tile, tiles, side)
    else:
        _caption(pen, cell.caption, share, side)
    if cell.is_doubted:
        pen.rounded_rectangle((0, 0, side - 1, side - 1), side // 8, None, ALARM, side // 11)
    return face.reduce(_SMOOTHING)


def _shaded(colour: str, share: float) -> tuple[int, ...]:
    weight = min(0.85, 1.1 * share**0.6)  # so that a small share still shows
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(SHADE), strict=True)
    return tuple(round(under + weight * (over - under)) for under, over in pairs)


def _caption(pen: ImageDraw.ImageDraw, bonus: str, share: float, side: int) -> None:
    lines = [line for line in (bonus, figure(share, "%") if share else "") if line]
    font = _font(round(side * (0.36 if lines == [bonus] else 0.29)))
    for number, line in enumerate(lines):
        down = 0.5 + 0.33 * (number - (len(lines) - 1) / 2)
        pen.text((side / 2, side * down), line, TEXT, font, "mm")


def _letter(pen: ImageDraw.ImageDraw, tile: str, tiles: TileSet, side: int) -> None:
    """A blank has a ring in place of its points."""
    if tile.isupper():
        points, font = str(tiles.value(tile)), _font(round(side * 0.26))
        pen.text((side * 0.91, side * 0.32), points, INK, font, "rs", stroke_width=1)
        across, height = 0.42, (0.68 if len(tile) == 1 else 0.5)
    else:
        ring = (side * 0.11, side * 0.11, side * 0.89, side * 0.89)
        pen.ellipse(ring, None, INK, side // 26)
        across, height = 0.5, (0.56 if len(tile) == 1 else 0.42)
    if tile != BLANK:
        baseline = side * (0.8 if tile.isupper() else 0.5 + 0.36 * height)
        font = _font(round(side * height))
        pen.text((side * across, baseline), tile.upper(), INK, font, "ms", stroke_width=1)
