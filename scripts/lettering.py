"""Letters and points where the app puts them, as masks one square large."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from feudbot.paths import bundled

APP_FONT = bundled("templates") / "NotoMono-Regular.ttf"

_SIZE = 200  # drawn large and shrunk, so that hinting plays no part
_CANVAS = 8 * _SIZE
_MIDDLE = _CANVAS // 2


@cache
def _font(path: Path | None) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if path is None:
        return ImageFont.load_default(_SIZE)
    return ImageFont.truetype(path, _SIZE, layout_engine=ImageFont.Layout.BASIC)


def text_ink(text: str, font: Path | None, stroke: int = 0) -> Image.Image:
    """The text on a large canvas, with the middle of its baseline at the centre.

    Without a font it is in Pillow's own, Aileron.
    """
    ink = Image.new("L", (_CANVAS, _CANVAS))
    ImageDraw.Draw(ink).text(
        (_MIDDLE, _MIDDLE), text, 255, _font(font), anchor="ms", stroke_width=stroke
    )
    return ink


@cache
def letter_ink(
    letter: str, cell: int, font: Path = APP_FONT, width: float | None = None, height: float = 0.56
) -> Image.Image:
    """Sizes are fractions of a square. Without `width`, only a pair like CH is squeezed."""
    if width is None and len(letter) == 2:
        width = 0.6
    return _placed(letter, cell, font, (0.41, 0.5 + height / 2), height, width)


@cache
def points_ink(points: int, cell: int, font: Path = APP_FONT, height: float = 0.25) -> Image.Image:
    baseline = 0.22 + height / 2
    if points < 10:
        return _placed(str(points), cell, font, (0.805, baseline), height)
    one = _placed("1", cell, font, (0.84 - 0.62 * height, baseline), height)
    return ImageChops.lighter(one, _placed("0", cell, font, (0.84, baseline), height))


def _placed(
    text: str,
    cell: int,
    font: Path,
    at: tuple[float, float],
    height: float,
    width: float | None = None,
) -> Image.Image:
    ink = text_ink(text, font)
    down = -_font(font).getbbox("H", anchor="ls")[1] / height  # canvas pixels in one square
    across, middle = down, float(_MIDDLE)
    if width is not None and (box := ink.getbbox()):
        across, middle = (box[2] - box[0]) / width, (box[0] + box[2]) / 2
    left, top = middle - at[0] * across, _MIDDLE - at[1] * down
    return ink.resize((cell, cell), Image.Resampling.BOX, (left, top, left + across, top + down))
