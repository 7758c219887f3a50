"""From a screenshot to a position, with every doubt named."""

import os
from typing import TYPE_CHECKING

from feudbot import paths
from feudbot.rules import TileSet
from feudbot.rules.reading import Reading
from feudbot.vision.picture import MAX_IMAGE_BYTES, decoded, looks_like_picture, open_picture

if TYPE_CHECKING:
    from feudbot.vision.box import Array

__all__ = ["MAX_IMAGE_BYTES", "looks_like_picture", "open_picture", "pixels_of", "read_screenshot"]


def read_screenshot(
    source: str | os.PathLike[str] | bytes,
    language: str | None = None,
    *,
    prefer: str | None = None,
) -> Reading:
    """Read a Wordfeud screenshot, given as a path or as the file's bytes.

    `language` overrides detection. `prefer` only breaks ties that the picture cannot.
    """
    given = None if language is None else TileSet.of(language)
    picture = pixels_of(source)
    from feudbot.vision.reader import read_picture  # OpenCV takes a while to import

    return read_picture(picture, given, prefer)


def pixels_of(source: str | os.PathLike[str] | bytes) -> "Array":
    """Return the picture as an array. In a browser, the page's worker has decoded it."""
    if paths.IN_BROWSER and isinstance(source, bytes):
        from feudbot.vision import handover

        return handover.decoded(source)
    return decoded(source)
