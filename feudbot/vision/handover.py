"""In a browser the page's worker decodes a picture, and hands its pixels over here."""

import numpy as np

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.vision.box import Array
from feudbot.vision.headers import declared_size
from feudbot.vision.picture import MAX_PIXELS, checked_kind

_EVERYWHERE = ("PNG", "JPEG", "GIF", "BMP", "WEBP")  # the formats that every browser opens
_pixels: list[Array] = []


def may_decode(data: bytes) -> bool:
    """Return whether it is a picture within the limits. If not, reading it says why."""
    _pixels.clear()
    try:
        _checked(data)
    except FeudbotError:
        return False
    return True


def room_for(width: int, height: int) -> Array:
    """Return an array for the worker to fill, and for `decoded` to take."""
    _pixels[:] = [np.empty((height, width, 3), np.uint8)]
    return _pixels[0]


def decoded(data: bytes) -> Array:
    kind, name = _checked(data), Message("nameless_file")
    if _pixels:
        return _pixels.pop()
    code = "picture_damaged" if kind in _EVERYWHERE else "picture_not_for_browser"
    raise FeudbotError(Message(code, file=name, kind=kind))


def _checked(data: bytes) -> str:
    name = Message("nameless_file")
    kind = checked_kind(data, name)
    if (size := declared_size(data)) is None:
        raise FeudbotError(Message("picture_damaged", file=name))
    if size[0] * size[1] > MAX_PIXELS:
        raise FeudbotError(Message("too_many_pixels", file=name))
    return kind
