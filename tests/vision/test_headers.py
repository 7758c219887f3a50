"""Sizes from headers, held to Pillow."""

import io
import random
import struct

import pillow_heif
import pytest
from PIL import Image

from feudbot.vision import open_picture
from feudbot.vision.headers import declared_size

SIZE = (301, 70)
KINDS = {
    "PNG": ("RGB", "PNG", {}),
    "JPEG": ("RGB", "JPEG", {"icc_profile": b"\xff\xc0\0\x11\x08\0\1\0\1" * 9000}),
    "progressive JPEG": ("L", "JPEG", {"progressive": True}),
    "GIF": ("P", "GIF", {"comment": b",!" * 300, "loop": 0}),
    "BMP": ("RGB", "BMP", {}),
    "lossy WebP": ("RGB", "WEBP", {}),
    "lossless WebP": ("RGB", "WEBP", {"lossless": True}),
    "extended WebP": ("RGBA", "WEBP", {}),
    "TIFF": ("RGB", "TIFF", {"compression": "tiff_lzw"}),
    "big-endian TIFF": ("I;16B", "TIFF", {}),
    "AVIF": ("RGBA", "AVIF", {}),
    "HEIF": ("RGB", "HEIF", {"thumbnails": [64]}),
}


def file_of(kind):
    (mode, name, options), file = KINDS[kind], io.BytesIO()
    picture = Image.new(mode, SIZE)
    if name == "HEIF":
        pillow_heif.from_pillow(picture).save(file, **options)
    else:
        picture.save(file, name, **options)
    return file.getvalue()


def patched(data, at, layout, *values):
    data = bytearray(data)
    struct.pack_into(layout, data, at, *values)
    return bytes(data)


@pytest.mark.parametrize("kind", KINDS)
def test_the_size_is_pillows(kind):
    data = file_of(kind)
    (width, height), decoded = declared_size(data), open_picture(data).size
    assert decoded == SIZE
    spare = kind == "HEIF"  # which is coded with even sides, and cropped afterwards
    assert (width, height) == (SIZE[0] + spare, SIZE[1])


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_cut_short_or_damaged_raises_nothing(kind):
    data, rng = file_of(kind), random.Random(kind)
    assert {declared_size(data[:end]) for end in range(600)} <= {None, declared_size(data)}
    for _ in range(500):
        at, byte = rng.randrange(min(len(data), 400)), rng.choice([0, 1, 255, rng.randrange(256)])
        size = declared_size(patched(data, at, "B", byte))
        assert size is None or min(size) > 0


def test_rows_from_the_top_and_a_frame_beyond_the_screen_count_as_in_pillow():
    for data in patched(file_of("BMP"), 22, "<i", -70), patched(file_of("GIF"), 6, "<HH", 1, 1):
        assert declared_size(data) == Image.open(io.BytesIO(data)).size == SIZE


def test_stray_bytes_between_a_jpegs_segments_are_skipped():
    data = file_of("progressive JPEG").replace(b"\xff\xc2", b"abc\xff\xff\xc2", 1)
    assert declared_size(data) == Image.open(io.BytesIO(data)).size == SIZE


def test_a_huge_size_is_given_as_declared():
    assert declared_size(patched(file_of("PNG"), 16, ">II", 2**31, 70_000)) == (2**31, 70_000)


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"", b"BMW and other text"),
        (b"\xff\xd8", b"\xff"),
        (b"\xff\xd8", b"\xff\xe0\0\2"),
        (b"GIF89a\1\0\1\0\0\0\0", b"!\xfe\0"),
        (b"II*\0\x08\0\0\0", b"\xff"),
        (b"", b"\0\0\0\x08ftyp"),
        (b"\0\0\0\x08ftyp", b"\0\0\0\x0cmeta\0\0\0\0"),
        (b"\0\0\0\x01ftyp", b"\xff"),
    ],
)
def test_a_header_without_end_has_no_size(start, filler):
    assert declared_size(start + filler * (40_000_000 // len(filler))) is None
