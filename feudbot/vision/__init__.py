"""From a screenshot to a position, with every doubt named."""

import os

from feudbot import paths
from feudbot.rules import TileSet
from feudbot.rules.reading import Reading
from feudbot.vision.picture import MAX_IMAGE_BYTES, decoded, looks_like_picture, open_picture

__all__ = ["MAX_IMAGE_BYTES", "looks_like_picture", "open_picture", "read_screenshot"]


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
    if paths.IN_BROWSER and isinstance(source, bytes):
        from feudbot.vision import handover

        picture = handover.decoded(source)
    else:
        picture = decoded(source)
    from feudbot.vision.reader import read_picture  # OpenCV takes a while to import

    return read_picture(picture, given, prefer)
