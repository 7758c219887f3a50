"""Pictures that cannot be read whole are refused with their cause, or doubted."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from feudbot import FeudbotError, read_screenshot
from feudbot.errors import NoBoardError
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.drawn_games import random_position, saved, scaled

POSITION = random_position("da", random.Random(5), 40)
SQUARE = 48


@pytest.fixture(scope="module", params=THEMES)
def screen(request):
    picture = draw_screenshot(POSITION, request.param)
    return picture, read_screenshot(saved(picture)).board_box


def assert_refused(picture, cause):
    with pytest.raises(FeudbotError, match=cause) as refusal:
        read_screenshot(saved(picture))
    assert not isinstance(refusal.value, NoBoardError)


def test_pictures_of_other_things():
    rng = np.random.default_rng(0)
    noise = Image.fromarray(rng.integers(0, 256, (500, 400, 3), np.uint8))
    mosaic = noise.crop((0, 0, 20, 20)).resize((600, 600), Image.Resampling.NEAREST)
    flat = [Image.new("RGB", size, "teal") for size in ((1, 1), (3000, 2), (2, 3000), (640, 960))]
    for picture in (noise, mosaic, mosaic.filter(ImageFilter.GaussianBlur(9)), *flat):
        with pytest.raises(NoBoardError, match="no Wordfeud board"):
            read_screenshot(saved(picture))


@pytest.mark.parametrize("zoom", [1.15, 2])
def test_a_zoomed_board(screen, zoom):
    picture, (_, top, _, _) = screen
    zoomed, side = picture.copy(), 720 / zoom
    zoomed.paste(
        picture.resize((720, 720), box=(30, top + 50, 30 + side, top + 50 + side)), (0, top)
    )
    assert_refused(zoomed, "zoom out")


@pytest.mark.parametrize("bars", [0, 150])
def test_a_board_that_lacks_one_line(screen, bars):
    picture, (left, top, right, bottom) = screen
    for box in (
        (left + SQUARE, 0, right, picture.height),
        (left, 0, right - SQUARE, picture.height),
        (left, top + SQUARE, right, picture.height),
        (left, 0, right, bottom - SQUARE),
    ):
        assert_refused(ImageOps.expand(picture.crop(box), bars), "cut off")


@pytest.mark.parametrize(("paper", "dimmed"), [("white", 0.4), ("#2b2f36", 0.6), ("#424242", 1)])
def test_a_dialog(screen, paper, dimmed):
    picture, (_, top, _, _) = screen
    covered = ImageEnhance.Brightness(picture).enhance(dimmed)
    pen = ImageDraw.Draw(covered)
    pen.rounded_rectangle((130, top + 270, 590, top + 450), 16, paper)
    pen.text((360, top + 340), "Play for 23 points?", "gray", anchor="mm", font_size=30)
    assert_refused(covered, "dialog")


def test_too_small_or_too_blurred(screen):
    picture, _ = screen
    assert_refused(scaled(picture, 170), "too small")
    assert_refused(picture.filter(ImageFilter.GaussianBlur(5)), "too blurred")


@pytest.mark.parametrize("square", [(7, 7), (0, 1)], ids=["a tile", "no tile"])
def test_a_smudge_is_doubted_where_it_is(screen, square):
    picture, (_, top, _, _) = screen
    smudged = picture.copy()
    x, y = (square[1] + 0.4) * SQUARE, top + (square[0] + 0.6) * SQUARE
    ImageDraw.Draw(smudged).ellipse((x - 9, y - 9, x + 9, y + 9), "#a060d0")
    [doubt] = [d for d in read_screenshot(saved(smudged)).doubts if d.kind != "impossible"]
    assert doubt.square == square
    assert doubt.alternatives
