"""Draw a position as the app would show it, for fixtures, tests and measurements.

python -m scripts.draw_screenshot    # fixtures/danish.json → fixtures/danish.png
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Placement, Position
from feudbot.vision.headers import EXAMPLE_MARK
from scripts.draw_surround import (
    BUTTONS,
    HEADERS,
    Colour,
    Pen,
    Surround,
    draw_buttons,
    draw_header,
)
from scripts.lettering import letter_ink, points_ink

Lettering = Callable[[str, int], Image.Image]  # a letter and a square's size → its mask


class Theme(NamedTuple):
    empty: Colour
    grid: Colour
    band: Colour
    bar: Colour
    text: Colour
    tile: Colour
    bonuses: tuple[Colour, Colour, Colour, Colour]  # d, t, D, T


THEMES = {
    "dark": Theme(
        empty=(41, 46, 55),
        grid=(21, 24, 30),
        band=(44, 51, 68),
        bar=(20, 24, 32),
        text=(245, 245, 245),
        tile=(241, 237, 232),
        bonuses=((111, 150, 93), (51, 97, 154), (201, 124, 32), (136, 48, 54)),
    ),
    "light": Theme(
        empty=(197, 209, 214),
        grid=(255, 255, 255),
        band=(222, 226, 232),
        bar=(222, 226, 232),
        text=(30, 34, 40),
        tile=(245, 242, 235),
        bonuses=((76, 161, 24), (28, 126, 178), (226, 128, 11), (181, 24, 34)),
    ),
}
_CAPTIONS = {"d": "DL", "t": "TL", "D": "DW", "T": "TW"}
_TINTS = {"d": (-21, -14, -23), "t": (-31, -23, -13), "D": (-7, -19, -33), "T": (-17, -29, -27)}
_LAST_MOVE, _PENDING, _BUBBLE = (239, 228, 148), (200, 196, 192), (246, 215, 70)
_INK = (8, 8, 8)
_USUAL = Surround()
_CELL = 80  # the parts are drawn at this size, and then scaled into place


def draw_screenshot(
    position: Position,
    theme: str = "dark",
    size: tuple[int, int] = (720, 1440),
    *,
    pending: Sequence[Placement] = (),
    slots: Sequence[int] = range(RACK_SIZE),
    lettering: Lettering = letter_ink,
    surround: Surround = _USUAL,
) -> Image.Image:
    """A phone's screen, or a tablet's if `size` is squat or wide.

    `pending` tiles are drawn besides those of the position. `slots` are the rack's filled ones.
    A tablet has no buttons, and in landscape it has room for the Android look alone.
    """
    look, (width, height) = THEMES[theme], size
    tablet = height < 1.5 * width
    side = round(min(width, 0.72 * height)) if tablet else width
    rack_width = round(0.55 * side) if tablet else side
    rack_height, header = round(rack_width / RACK_SIZE), round(HEADERS[surround.look] * side)
    buttons = 0 if tablet else round(BUTTONS * side)
    left, rack_top = (width - side) // 2, height - buttons - rack_height - side // 100
    screen = Image.new("RGB", size, look.bar)
    screen.paste(look.band, (0, header, width, rack_top - side // 100))
    board = _board(position, look, pending, lettering)
    screen.paste(board.resize((side, side)), (left, (header + rack_top - side) // 2))
    rack = _rack(position, look, slots, lettering).resize((rack_width, rack_height))
    screen.paste(rack, ((width - rack_width) // 2, rack_top))
    tiles_left = surround.tiles_left
    if tiles_left is None:
        tiles_left = max(len(position.unseen) - len(pending) - RACK_SIZE, 0)
    if not position.unseen or not (position.rack or pending or tiles_left):
        surround = surround._replace(my_turn=None)
    colours = (look.bar, look.text)
    draw_header(Pen(screen, (left, 0), side, colours, surround), position.scores, tiles_left)
    if buttons:
        pen = Pen(screen, (left, height - buttons), side, colours, surround)
        draw_buttons(pen, position.scores, tiles_left, bool(pending))
    return screen


def _write(
    pen: ImageDraw.ImageDraw, at: tuple[float, float], text: str, size: float, colour: Colour
) -> None:
    pen.text(at, text, colour, ImageFont.load_default(size), anchor="mm")


def _board(
    position: Position, look: Theme, pending: Sequence[Placement], lettering: Lettering
) -> Image.Image:
    board = Image.new("RGB", (position.rules.size * _CELL,) * 2, look.grid)
    faces: dict[tuple[str, str, Colour], Image.Image] = {}
    for row, line in enumerate(position.board_with(pending)):
        for column, tile in enumerate(line):
            colour = _LAST_MOVE if (row, column) in position.last_move else look.tile
            colour = _PENDING if (row, column, tile) in pending else colour
            key = (tile, position.bonuses[row][column], colour)
            if key not in faces:
                faces[key] = _square(position, look, *key, lettering)
            board.paste(faces[key], (column * _CELL, row * _CELL))
    if pending:
        row, column, _ = max(pending)
        x, y, pen = (column + 1.1) * _CELL, (row + 0.92) * _CELL, ImageDraw.Draw(board)
        oval = (x - 0.3 * _CELL, y - 0.23 * _CELL, x + 0.3 * _CELL, y + 0.23 * _CELL)
        pen.ellipse(oval, _BUBBLE, _INK, _CELL // 30)
        _write(pen, (x, y), "23", 0.3 * _CELL, _INK)
    return board


def _square(
    position: Position, look: Theme, tile: str, bonus: str, colour: Colour, lettering: Lettering
) -> Image.Image:
    if tile == EMPTY:
        colour = look.bonuses["dtDT".index(bonus)] if bonus != EMPTY else look.empty
    else:
        colour = _shifted(colour, _TINTS.get(bonus, (0, 0, 0)))
    face = _rounded(_CELL, colour, look.grid)
    if bonus != EMPTY:
        light = (240, 240, 240) if tile == EMPTY else _shifted(colour, (12, 12, 12))
        font = ImageFont.load_default(0.42 * _CELL)
        middle = (_CELL / 2, _CELL / 2)
        ImageDraw.Draw(face).text(middle, _CAPTIONS[bonus], light, font, "mm", stroke_width=1)
    if tile != EMPTY:
        _print(face, tile, position.tiles.value(tile), lettering)
    return face


def _rack(
    position: Position, look: Theme, slots: Sequence[int], lettering: Lettering
) -> Image.Image:
    rack = Image.new("RGB", (RACK_SIZE * 2 * _CELL, 2 * _CELL), look.bar)
    for slot, tile in zip(slots, position.rack, strict=False):
        face = _rounded(2 * _CELL, look.tile, look.bar)
        if tile != BLANK:
            _print(face, tile, position.tiles.value(tile), lettering)
        rack.paste(face, (slot * 2 * _CELL, 0))
    return rack


def _shifted(colour: Colour, by: Colour) -> Colour:
    return colour[0] + by[0], colour[1] + by[1], colour[2] + by[2]


def _rounded(side: int, colour: Colour, behind: Colour) -> Image.Image:
    face, rim = Image.new("RGB", (side, side), behind), round(0.035 * side)
    ImageDraw.Draw(face).rounded_rectangle((rim, rim, *(side - 1 - rim,) * 2), side // 12, colour)
    return face


def _print(face: Image.Image, tile: str, points: int, lettering: Lettering) -> None:
    face.paste(_INK, mask=lettering(tile.upper(), face.width))
    if points:
        face.paste(_INK, mask=points_ink(points, face.width))


def main() -> None:
    source = Path(__file__).resolve().parent.parent / "fixtures" / "danish.json"
    position = Position.from_dict(json.loads(source.read_text(encoding="utf-8")))
    picture = draw_screenshot(position, size=(720, 1280))
    about = PngInfo()
    about.add_text(*EXAMPLE_MARK)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(
        source.with_suffix(".png"), optimize=True, pnginfo=about
    )


if __name__ == "__main__":
    main()
