"""Opening pictures: every ordinary form, and one clear sentence for the rest."""

import io
import random
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from feudbot import FeudbotError, read_screenshot
from feudbot.batch.labels import misreadings
from feudbot.vision import MAX_IMAGE_BYTES, looks_like_picture, open_picture
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import random_position, saved

POSITION = random_position("da", random.Random(1), 30)
P3_TO_XYZ = [[0.5151, 0.2920, 0.1571], [0.2412, 0.6922, 0.0666], [-0.0011, 0.0419, 0.7841]]


@pytest.fixture(scope="module")
def screen():
    return draw_screenshot(POSITION, size=(540, 1080))


def heic(picture):
    file = io.BytesIO()
    pillow_heif.from_pillow(picture).save(file, quality=60, enc_params={"preset": "ultrafast"})
    return file.getvalue()


def sixteen_bits(picture):
    return cv2.imencode(".png", np.asarray(picture)[..., ::-1].astype(np.uint16) * 257)[1].tobytes()


def clear_margin(picture):
    window = Image.new("RGBA", (picture.width + 80, picture.height + 80), (255, 0, 255, 0))
    window.paste(picture, (40, 40))
    return saved(window)


def lying_down(picture):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(picture.rotate(90, expand=True), "JPEG", exif=exif)


def display_p3(picture):
    """Pillow's sRGB profile with its name and its three primaries replaced."""
    srgb = ImageCms.createProfile("sRGB")
    profile = bytearray(ImageCms.ImageCmsProfile(srgb).tobytes())
    profile = profile.replace("sRGB".encode("utf-16-be"), "P3  ".encode("utf-16-be"))
    for tag, primary in zip((b"rXYZ", b"gXYZ", b"bXYZ"), np.transpose(P3_TO_XYZ), strict=True):
        [offset] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(65536 * part) for part in primary))
    converted = ImageCms.profileToProfile(picture, srgb, io.BytesIO(profile))
    return saved(converted, icc_profile=bytes(profile))


FORMS = {
    "png": saved,
    "progressive jpeg": lambda picture: saved(picture, "JPEG", progressive=True),
    "cmyk jpeg": lambda picture: saved(picture.convert("CMYK"), "JPEG"),
    "webp": lambda picture: saved(picture, "WEBP"),
    "heic": heic,
    "bmp": lambda picture: saved(picture, "BMP"),
    "tiff": lambda picture: saved(picture, "TIFF"),
    "gif": lambda picture: saved(picture, "GIF"),
    "palette": lambda picture: saved(picture.quantize()),
    "alpha": clear_margin,
    "16 bits": sixteen_bits,
    "exif rotation": lying_down,
    "display p3": display_p3,
    "broken profile": lambda picture: saved(picture, icc_profile=b"not a profile"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_whatever_its_extension(form, screen, tmp_path):
    path = tmp_path / "skærm.txt"
    path.write_bytes(FORMS[form](screen))
    reading = read_screenshot(path)
    assert looks_like_picture(path.read_bytes()[:16])
    assert (misreadings(reading.position, POSITION), reading.doubts) == ([], ())


def test_a_colour_profile_is_applied():
    data = display_p3(Image.new("RGB", (8, 8), (201, 124, 32)))
    assert Image.open(io.BytesIO(data)).getpixel((0, 0))[2] > 45
    assert open_picture(data).getpixel((0, 0)) == pytest.approx((201, 124, 32), abs=3)


def test_sixteen_bit_grey_keeps_its_shade():
    data = saved(Image.fromarray(np.full((8, 8), 100 * 257, np.uint16)))
    assert open_picture(data).getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize("text", [b"", b'{"language": "da"}', b"BMW is no word", b"......."])
def test_text_is_not_a_picture(text):
    assert not looks_like_picture(text)


def test_each_bad_file_names_its_cause(tmp_path):
    for source, cause in (
        (tmp_path / "gone.png", "no file"),
        (tmp_path, "is a folder"),
        (b"", "is empty"),
        (b"%PDF-1.7", "not a picture"),
        (b"\x89PNG" + bytes(MAX_IMAGE_BYTES), "40 MB"),
    ):
        with pytest.raises(FeudbotError, match=cause):
            open_picture(source)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [7072, 10_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    png = bytearray(saved(Image.new("RGB", (1, 1))))
    struct.pack_into(">II", png, 16, side, side)
    struct.pack_into(">I", png, 29, zlib.crc32(png[12:29]))
    jpeg = bytearray(saved(Image.new("RGB", (1, 1)), "JPEG"))
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, side, side)
    for data in (png, jpeg):
        with pytest.raises(FeudbotError, match="50 megapixels"):
            open_picture(bytes(data))


@pytest.mark.parametrize("form", ["png", "progressive jpeg", "webp", "heic", "bmp", "gif"])
def test_a_file_cut_short_is_refused(form, screen):
    data = FORMS[form](screen.reduce(2))
    for length in (20, 100, len(data) // 2):
        with pytest.raises(FeudbotError, match="damaged or cut short"):
            open_picture(data[:length])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("form", ["png", "exif rotation", "webp", "gif", "bmp"])
def test_a_corrupt_file_opens_or_is_refused(form, screen):
    rng, whole = random.Random(form), FORMS[form](screen.reduce(8))
    refused = 0
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(4):
            data[rng.randrange(300)] = rng.randrange(256)
        try:
            assert open_picture(bytes(data)).mode == "RGB"
        except FeudbotError:
            refused += 1
    assert refused


def test_importing_the_package_leaves_opencv_alone():
    code = "import sys, feudbot.vision; print('cv2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"False"
