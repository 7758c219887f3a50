"""Render templates/glyphs.npz, the shapes that the reader matches.

Needs Debian's fonts-roboto-unhinted, fonts-inter, fonts-open-sans and fonts-liberation:

    python -m scripts.make_templates [FONT_FOLDER]
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from feudbot.paths import bundled
from feudbot.rules import LANGUAGES, TileSet
from feudbot.vision.templates import CELL, FIGURE
from scripts.lettering import APP_FONT, letter_ink, points_ink, text_ink

# Points and scores come in the phone's own font. These stand in for the common ones.
POINT_FONTS = ("Roboto-Regular.ttf", "Roboto-Bold.ttf", "OpenSans-Semibold.ttf")
SCORE_FONTS = (
    *POINT_FONTS,
    "Roboto-Medium.ttf",
    "Inter-Regular.otf",
    "Inter-SemiBold.otf",
    "Inter-Bold.otf",
    "LiberationSans-Regular.ttf",  # some phones' 1 has a foot
    "LiberationSans-Bold.ttf",
)
LOOKALIKES = "ABDGJSTZabdehkpy?"  # so that a word is not taken for a number

Shape = tuple[str, Image.Image]


def letters(fonts: dict[str, Path]) -> list[Shape]:
    every = sorted({letter for code in LANGUAGES for letter in TileSet.of(code).letters})
    shapes = [(letter, letter_ink(letter, CELL)) for letter in every]
    # No real screenshot shows these tiles, so each comes in several forms.
    for font in (fonts["Roboto-Regular.ttf"], fonts["OpenSans-Regular.ttf"]):
        for letter, widths in (("Æ", (0.48, 0.55, 0.62, 0.7)), ("Ø", (0.42, 0.48, 0.54))):
            shapes += [(letter, letter_ink(letter, CELL, font, width=width)) for width in widths]
    for pair in (letter for letter in every if len(letter) == 2):
        for height, width in ((0.56, 0.54), (0.56, 0.68), (0.48, 0.62), (0.4, 0.62), (0.36, 0.54)):
            shapes.append((pair, letter_ink(pair, CELL, width=width, height=height)))
    return shapes


def points(fonts: dict[str, Path]) -> NDArray[np.uint8]:
    """Indexed by style, then by points less one."""
    styles = [
        (font, height)
        for font in (APP_FONT, *(fonts[name] for name in POINT_FONTS))
        for height in (0.22, 0.25)
    ]
    return np.array([[points_ink(n, CELL, *style) for n in range(1, 11)] for style in styles])


def figures(fonts: dict[str, Path]) -> list[Shape]:
    """Each mark scaled to a fixed height, and centred."""
    shapes = []
    styles = [(fonts[name], 0) for name in SCORE_FONTS]
    for font, stroke in (*styles, (None, 0), (None, 5)):  # Pillow's own, plain and thickened
        for mark in "0123456789" + LOOKALIKES:
            ink = text_ink(mark, font, stroke)
            ink = ink.crop(ink.getbbox())
            side = ink.height * FIGURE // (FIGURE - 4)
            frame = Image.new("L", (side, side))
            frame.paste(ink, ((side - ink.width) // 2, (side - ink.height) // 2))
            shapes.append((mark, frame.resize((FIGURE, FIGURE), Image.Resampling.BOX)))
    return shapes


def main(folder: Path) -> None:
    fonts = {path.name: path for path in sorted(folder.rglob("*.[ot]tf"))}
    if missing := {*SCORE_FONTS, "OpenSans-Regular.ttf"} - set(fonts):
        sys.exit(f"Not found under {folder}: {', '.join(sorted(missing))}")
    letter_names, letter_shapes = zip(*letters(fonts), strict=True)
    figure_names, figure_shapes = zip(*figures(fonts), strict=True)
    np.savez_compressed(
        bundled("templates") / "glyphs.npz",
        letter_names=np.array(letter_names),
        letters=np.array(letter_shapes),
        points=points(fonts),
        figure_names=np.array(figure_names),
        figures=np.array(figure_shapes),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "/usr/share/fonts"))
