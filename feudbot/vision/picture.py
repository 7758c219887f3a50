"""Opening a picture file of any ordinary kind, within the limits.

Pillow is imported only when a picture is opened, so that typed positions do without it.
"""

from __future__ import annotations

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from feudbot.errors import FeudbotError
from feudbot.messages import Message

if TYPE_CHECKING:
    from PIL import Image

    from feudbot.vision.box import Array

MAX_IMAGE_BYTES = 40_000_000
MAX_PIXELS = 50_000_000

_STRIP_PIXELS = 100_000
_SIGNATURES = {
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
}
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")


def looks_like_picture(head: bytes) -> bool:
    """Return whether a file that starts with these bytes (16 are enough) is a picture."""
    return _format(head) is not None


def open_picture(source: str | os.PathLike[str] | bytes) -> Image.Image:
    """Return the picture upright, in sRGB and opaque. The file's extension plays no part."""
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        data = _file_bytes(name)
    else:
        name, data = Message("nameless_file"), bytes(source)
    kind = checked_kind(data, name)
    from PIL import Image

    too_many = FeudbotError(Message("too_many_pixels", file=name))
    try:
        picture = _header(data, kind)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_many
        picture.load()
        return _in_srgb(_upright(picture))
    except FeudbotError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_many from None
    except Exception as error:  # decoders raise nearly anything on a damaged file
        raise FeudbotError(Message("picture_damaged", file=name)) from error


def checked_kind(data: bytes, name: str) -> str:
    """Return the file's format, such as PNG, or refuse the file."""
    if len(data) > MAX_IMAGE_BYTES:
        raise FeudbotError(Message("picture_too_large", file=name))
    if not data:
        raise FeudbotError(Message("picture_empty", file=name))
    if (kind := _format(data)) is None:
        raise FeudbotError(Message("not_a_picture", file=name))
    return kind


def decoded(source: str | os.PathLike[str] | bytes) -> Array:
    """Return the picture of `open_picture` as the array that the reader takes."""
    import numpy as np

    picture = open_picture(source)
    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    rows = _STRIP_PIXELS // picture.width + 1
    for top in range(0, picture.height, rows):  # all at once would take two more copies
        bottom = min(top + rows, picture.height)
        pixels[top:bottom] = np.asarray(picture.crop((0, top, picture.width, bottom)))
    return pixels


def _file_bytes(name: str) -> bytes:
    try:
        if Path(name).is_dir():
            raise FeudbotError(Message("picture_is_folder", file=name))
        with Path(name).open("rb") as file:
            return file.read(MAX_IMAGE_BYTES + 1)
    except FileNotFoundError:
        raise FeudbotError(Message("picture_not_found", file=name)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise FeudbotError(Message("picture_unreadable", file=name, cause=cause)) from None


def _format(head: bytes) -> str | None:
    if head[:4] == b"RIFF" and head[8:12] == b"WEBP":
        return "WEBP"
    if head[4:8] == b"ftyp" and head[8:12] in (b"avif", b"avis"):
        return "AVIF"
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS:
        return "HEIF"
    if head[:2] == b"BM" and head[6:10] == bytes(4):  # text may start with BM too
        return "BMP"
    return next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)


def _header(data: bytes, kind: str) -> Image.Image:
    """The picture with its size known and nothing decoded yet."""
    from PIL import Image

    if kind == "HEIF":
        from pillow_heif import HeifImageFile

        picture: Image.Image = HeifImageFile(io.BytesIO(data))
        return picture
    # Pillow prints a warning of its own for a huge PNG, before we can refuse it.
    if kind == "PNG":
        from PIL.PngImagePlugin import PngImageFile

        return PngImageFile(io.BytesIO(data))
    return Image.open(io.BytesIO(data), formats=[kind])


def _upright(picture: Image.Image) -> Image.Image:
    from PIL import ImageOps

    with suppress(Exception):  # broken EXIF data says nothing about the pixels
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _in_srgb(picture: Image.Image) -> Image.Image:
    from PIL import Image

    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        picture = picture.convert("I").point(lambda level: level / 257)
    if picture.has_transparency_data:
        clear = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        picture = Image.new("RGB", clear.size)
        picture.paste(clear, mask=clear)
    if picture.mode not in ("RGB", "CMYK"):
        picture = picture.convert("RGB")
    if profile:
        picture = _without_profile(picture, profile)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _without_profile(picture: Image.Image, profile: bytes) -> Image.Image:
    from PIL import ImageCms

    try:
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" in (source.profile.profile_description or ""):
            return picture
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, source, srgb, outputMode="RGB") or picture
    except (ImageCms.PyCMSError, OSError):  # the colours are near enough without it
        return picture
