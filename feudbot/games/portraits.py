"""The one part of a screenshot that is kept: the opponent's name and avatar, as a small PNG."""

from base64 import b64encode

from feudbot.rules.reading import Portrait
from feudbot.store import require
from feudbot.vision.headers import declared_size

_MOST_BYTES = 64_000  # enough for one that does not compress at all
_WIDEST, _TALLEST = 400, 100
_PNG_START, _PNG_END = b"\x89PNG", b"IEND\xaeB`\x82"


def check_portrait(portrait: Portrait) -> None:
    """The page shows it, and a backup may come from anywhere."""
    png = portrait.png
    require(len(png) <= _MOST_BYTES and png.startswith(_PNG_START) and png.endswith(_PNG_END))
    size = declared_size(png)
    require(size and size[0] <= _WIDEST and size[1] <= _TALLEST)


def sharper(kept: Portrait | None, new: Portrait | None) -> Portrait | None:
    """Return the new one only if it is better than the one that is kept."""
    return max(filter(None, (kept, new)), key=lambda each: each.sharpness, default=None)


def png_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
