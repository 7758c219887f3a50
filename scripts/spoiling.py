"""What filters, settings and markup do to a screenshot, beyond the wear of being passed on."""

import random
from collections.abc import Callable

from PIL import Image, ImageDraw, ImageEnhance

from feudbot import read_screenshot
from scripts.drawn_games import saved, scaled

Filter = Callable[[Image.Image], Image.Image]


def tinted(picture: Image.Image, green: float, blue: float) -> Image.Image:
    return picture.convert("RGB", (1, 0, 0, 0, 0, green, 0, 0, 0, 0, blue, 0))


def _hue_turned(picture: Image.Image, degrees: int) -> Image.Image:
    hue, *rest = picture.convert("HSV").split()
    turned = hue.point(lambda level: (level + round(degrees * 256 / 360)) % 256)
    return Image.merge("HSV", (turned, *rest)).convert("RGB")


def _gamma(picture: Image.Image, power: float) -> Image.Image:
    return picture.point([round(255 * (level / 255) ** power) for level in range(256)] * 3)


def _marked(picture: Image.Image, radius: float, ink: str, ring: bool = False) -> Image.Image:
    """With a disc or a ring on one of the board's tiles. The radius is in squares."""
    reading = read_screenshot(saved(picture, "BMP"))
    (left, top, right, _), placed = reading.board_box, reading.position.placed
    row, column, _ = random.Random(len(placed)).choice(placed or [(7, 7, "")])
    side, marked = (right - left) / 15, picture.copy()
    middle = left + (column + 0.5) * side, top + (row + 0.5) * side
    fill, outline = (None, ink) if ring else (ink, None)
    ImageDraw.Draw(marked, "RGBA").circle(middle, radius * side, fill, outline, width=6)
    return marked


def _as_jpeg(change: Filter) -> Callable[[Image.Image], bytes]:
    return lambda picture: saved(change(scaled(picture, 720)), "JPEG", quality=80)


_FILTERS: dict[str, Filter] = {
    "night light": lambda p: tinted(p, 0.9, 0.7),
    "on its side": lambda p: p.transpose(Image.Transpose.ROTATE_90),
    "upside down": lambda p: p.transpose(Image.Transpose.ROTATE_180),
    "hues turned by 20°": lambda p: _hue_turned(p, 20),
    "hues turned by -20°": lambda p: _hue_turned(p, -20),
    "gamma 1.5": lambda p: _gamma(p, 1.5),
    "half the saturation": lambda p: ImageEnhance.Color(p).enhance(0.5),
    "brightened by 30%": lambda p: ImageEnhance.Brightness(p).enhance(1.3),
    "grey spot": lambda p: _marked(p, 0.6, "#2c2e34"),
    "translucent spot": lambda p: _marked(p, 0.7, "#80808080"),
    "red ring": lambda p: _marked(p, 1.3, "#f03030", ring=True),
}
SPOILING = {f"720 px, {name}": _as_jpeg(change) for name, change in _FILTERS.items()} | {
    "720 px, GIF": lambda p: saved(scaled(p, 720), "GIF")
}
