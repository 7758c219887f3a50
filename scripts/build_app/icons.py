"""The home screen's icons: the tile of `static/shared/icon.svg`, as PNG."""

import io

from PIL import Image, ImageDraw

GREEN, INK = "#5ff0a0", "#16181c"
_F = ((9, 8, 12.8, 25), (9, 8, 21, 11.4), (9, 14.8, 19.8, 18.2))  # its three strokes
_DOT = (23.5, 5, 27.5, 9)
_SIDE, _FINE = 32, 64  # the drawing's units, and pixels to each before it is shrunk


def icon(pixels: int, is_masked: bool = False) -> bytes:
    """A masked one fills its square, and keeps clear of the corners that the phone cuts off."""
    margin = 4 * is_masked
    side = (_SIDE + 2 * margin) * _FINE
    picture = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, side, side), 0 if is_masked else 7 * _FINE, GREEN)
    for stroke in _F:
        pen.rectangle([(at + margin) * _FINE for at in stroke], INK)
    pen.ellipse([(at + margin) * _FINE for at in _DOT], INK)
    picture.resize((pixels, pixels), Image.Resampling.LANCZOS).save(file := io.BytesIO(), "PNG")
    return file.getvalue()
