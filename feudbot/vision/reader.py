"""The steps from a picture to a reading."""

from PIL import Image

from feudbot.vision.reading import Reading


def read_picture(picture: Image.Image, language: str | None, prefer: str | None) -> Reading:
    raise NotImplementedError
