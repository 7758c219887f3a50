"""The browser's own operations, held to OpenCV and numpy."""

import inspect
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from feudbot import FeudbotError
from feudbot.engine.kernel import _fingerprint
from feudbot.vision import browser, evidence, glyphs, pixels
from feudbot.vision.box import Box
from feudbot.vision.locate import find_board
from feudbot.vision.picture import decoded
from feudbot.vision.reader import read_picture
from feudbot.vision.warm_up import warm_up
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.drawn_games import random_position, saved, sent

FIXTURE = Path(__file__).parents[2] / "fixtures" / "danish.png"


def noise(seed, kinds=("colour", "grey", "float")):
    """Crops, which are not contiguous, down to a single pixel."""
    rng = np.random.default_rng(seed)
    for height, width in [(1, 1), (1, 9), (7, 1), (2, 2), *rng.integers(3, 150, (8, 2))]:
        colour = rng.integers(0, 256, (height, width + 1, 3), np.uint8)[:, 1:]
        forms = {"colour": colour, "grey": colour[..., 0], "float": np.float32(colour[..., 0])}
        yield from ((forms[kind], rng) for kind in kinds)


def difference(name, *arguments):
    theirs, ours = (np.asarray(getattr(each, name)(*arguments)) for each in (pixels, browser))
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    return abs(ours - theirs.astype(float))


def test_every_operation_has_a_twin_with_its_signature():
    functions = inspect.getmembers(pixels, inspect.isfunction)
    assert [name for name, _ in functions] == browser.__all__
    for name, function in functions:
        assert inspect.signature(function) == inspect.signature(getattr(browser, name))


def test_reducing_and_colours_are_exact(monkeypatch):
    monkeypatch.setattr(browser, "_BAND_BYTES", 3000)
    for picture, _ in noise(1, ("colour", "grey")):
        for step in (1, 2, 3, 4, 7, 20):
            assert not difference("reduced", picture, step).any()
    for picture, _ in noise(2, ("colour",)):
        for colours in picture, picture // 64 * 85, picture // 32:  # with ties, and near grey
            assert not difference("hue_and_chroma", colours).any()
            assert difference("greyed", colours).max() <= 1  # OpenCV's builds differ


def test_dilating_and_eroding_are_exact():
    for grey, _ in noise(3, ("grey",)):
        for side in (1, 3, 4, 9, 15):
            assert not difference("dilated", grey, side).any()
            assert not difference("eroded", grey, side).any()


def test_softening_and_averaging_are_exact_but_for_a_floats_last_bits():
    for picture, rng in noise(4):
        assert difference("softened", picture, rng.uniform(0.5, 0.9)).max() < 1e-3
        for width, height in (3, 3), (1, 31), (5, 7):
            assert difference("averaged", picture, width, height).max() < 1e-3
        assert difference("averaged", np.float32(picture), 20, 13).max() < 1e-3


@pytest.mark.parametrize("sharp", [False, True])
def test_resampling_is_seldom_one_level_off(sharp):
    off = []
    for picture, rng in noise(5):
        height, width = picture.shape[:2]
        box = Box(0, 0, width, height).grown(*rng.uniform(-0.3, 4, 2))
        size = np.ceil(np.array([width, height]) * rng.uniform(0.6, 3, 2)).astype(int).tolist()
        off.append(difference("resampled", picture, box, *size, sharp).ravel())
    assert np.concatenate(off).max() <= 1 and (np.concatenate(off) > 0.05).mean() < 0.01


def test_stacks_of_shapes():
    rng = np.random.default_rng(6)
    shapes = rng.random((2, 5, 24, 24), np.float32)
    for sigma in (0, 0.7, 1.7, 4, 9):
        assert difference("blurred", shapes, sigma).max() < 1e-5
    boxes = rng.uniform(-3, 3, (5, 4)) + np.array([0, 0, 24, 24])
    for stack in shapes[0], shapes[0, :1]:
        assert difference("resampled_each", stack, boxes, 20).max() < 1e-4


def test_dot_products():
    rng = np.random.default_rng(7)
    for rows, others, length in [(0, 3, 5), (1, 1, 1), *rng.integers(1, 40, (30, 3))]:
        one, other = (rng.random((2, count, length), np.float32) for count in (rows, others))
        assert (difference("dots", one, other) < 1e-4).all()
        assert (difference("dots", one[0], np.asfortranarray(other[1])) < 1e-4).all()


def test_residuals():
    rng = np.random.default_rng(8)
    basis = np.linalg.qr(rng.random((51, 4), np.float32))[0]
    rows, columns = rng.random((9, 90), np.float32), rng.permutation(90)[:51]
    assert difference("residuals", rows, columns, basis).max() < 1e-5


def test_patches_are_the_same_in_the_same_order():
    crowded = np.random.default_rng(8).integers(0, 256, (300, 300), np.uint8)
    assert len(pixels.patches(crowded > 200)) > browser._USUAL_PATCHES
    for grey in [crowded, *(grey for grey, _ in noise(8, ("grey",)))]:
        for level in (0, 60, 128, 200, 255):
            for mask in grey > level, (grey >= level).repeat(3, 0).repeat(11, 1).view(np.uint8):
                for fill in (0, 0.7):
                    assert browser.patches(mask, fill) == pixels.patches(mask, fill)


def readings(pictures):
    for function in vars(glyphs).values():
        getattr(function, "cache_clear", int)()
    for picture in pictures:
        try:
            yield read_picture(picture, None, None)
        except FeudbotError as refusal:
            yield str(refusal)


def assert_read_alike(pictures, monkeypatch):
    natively = list(readings(pictures))
    twins = {id(getattr(pixels, name)): getattr(browser, name) for name in browser.__all__}
    for module in [each for name, each in sys.modules.items() if name.startswith("feudbot.vision")]:
        for name, value in list(vars(module).items()):
            if id(value) in twins:
                monkeypatch.setattr(module, name, twins[id(value)])
    monkeypatch.delattr(pixels, "cv2")
    assert list(readings(pictures)) == natively
    assert sum(isinstance(reading, str) for reading in natively) < len(pictures) / 4


def test_drawn_pictures_read_alike(monkeypatch):
    rng, files = random.Random(9), [FIXTURE]
    for theme in THEMES:
        picture = draw_screenshot(random_position("da", rng), theme)
        files += [saved(picture), saved(sent(picture, (420, 50)))]
    assert_read_alike([*map(decoded, files)], monkeypatch)


def test_real_pictures_read_alike(shared, monkeypatch):
    files = shared.glob("screenshots*/*.png")
    assert_read_alike([*map(decoded, sorted(files))], monkeypatch)


def test_the_boards_place_does_not_hang_on_the_last_bits_of_a_fit(monkeypatch):
    picture, fit = decoded(FIXTURE), np.polyfit
    board = find_board(picture)
    monkeypatch.setattr(np, "polyfit", lambda *arguments: fit(*arguments) - 1e-13)
    assert find_board(picture) == board


def test_warming_up_reads_tiles_and_scores_with_no_word_list(monkeypatch):
    monkeypatch.delattr(evidence, "word_list")
    position = warm_up().position
    assert (position.rack, position.scores) == (("E",) * 7, (7, 7))


def test_these_kernels_have_a_cache_of_their_own(monkeypatch):
    package = Path(browser.__file__).parent
    engine, own = _fingerprint("numba"), _fingerprint("numba", package)
    monkeypatch.setattr(browser.filters, "_CUBIC", -0.5)
    assert _fingerprint("numba") == engine and _fingerprint("numba", package) != own


def test_a_computer_never_imports_them():
    code = "import sys, feudbot; feudbot.read_screenshot(sys.argv[1]); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, FIXTURE], capture_output=True, check=True)
    assert b"feudbot.vision.pixels" in run.stdout and b"vision.browser" not in run.stdout
