"""Looks that the reader has never seen, and pictures that something has spoilt."""

import io
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps
from skimage import color, exposure, img_as_ubyte, transform, util

from feudbot import FeudbotError, read_screenshot
from feudbot.batch.labels import misreadings
from feudbot.render.picture import reading_picture
from feudbot.rules import STANDARD_BONUSES, Rules
from scripts import draw_screenshot as drawing
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.drawn_games import random_position, saved
from scripts.measure_reading import labelled, outcome
from scripts.spoiling import SPOILING, tinted

SQUARE = 48
RUST_AND_TEAL = ((120, 159, 110), (29, 140, 156), (187, 120, 36), (152, 71, 27))
CAPTIONS = ["DL TL DW TW", "2L 3L 2W 3W", "DB TB DO TO", "LD LT MD MT"]


def game(shuffled=False, tiles_down=40, seed=5):
    position = random_position("da", random.Random(seed), tiles_down)
    squares = list("".join(STANDARD_BONUSES))
    if shuffled:
        random.Random(seed).shuffle(squares)
        squares[112] = "."
    rows = tuple("".join(squares[at : at + 15]) for at in range(0, 225, 15))
    return replace(position, rules=Rules(position.tiles, rows))


def with_bonuses(position, old, new):
    rows = (row.translate(str.maketrans(old, new)) for row in position.bonuses)
    return replace(position, rules=Rules(position.tiles, tuple(rows)))


def through(picture, change, *arguments, **options):
    changed = change(util.img_as_float32(np.asarray(picture)), *arguments, **options)
    return Image.fromarray(img_as_ubyte(changed.clip(0, 1)))


def hue_turned(pixels, degrees):
    hsv = color.rgb2hsv(pixels)
    hsv[..., 0] = (hsv[..., 0] + degrees / 360) % 1
    return color.hsv2rgb(hsv)


def read(picture):
    return read_screenshot(saved(picture, "JPEG", quality=80), "da")


def assert_exact(picture, position):
    reading = read(picture)
    assert (misreadings(reading.position, position), reading.doubts) == ([], ())
    return reading


def marked(picture, square, radius, **ink):
    picture, top = picture.copy(), read(picture).board_box[1]
    middle = (square[1] + 0.5) * SQUARE, top + (square[0] + 0.5) * SQUARE
    ImageDraw.Draw(picture, "RGBA").circle(middle, radius * SQUARE, **ink)
    return picture


@pytest.fixture
def other_colours(monkeypatch):
    monkeypatch.setitem(THEMES, "dark", THEMES["dark"]._replace(bonuses=RUST_AND_TEAL))


@pytest.fixture(scope="module")
def screen():
    return draw_screenshot(game())


@pytest.mark.parametrize("captions", CAPTIONS)
@pytest.mark.parametrize("hidden", [".", "T", "D"])
def test_a_random_layout_in_other_colours(other_colours, monkeypatch, captions, hidden):
    monkeypatch.setattr(drawing, "_CAPTIONS", dict(zip("dtDT", captions.split(), strict=True)))
    position = with_bonuses(game(shuffled=True), hidden, ".")
    assert_exact(draw_screenshot(position), position)


@pytest.mark.parametrize(("shuffled", "degrees"), [(True, -25), (True, 25), (False, -40)])
def test_turned_hues(shuffled, degrees):
    position = game(shuffled)
    assert_exact(through(draw_screenshot(position), hue_turned, degrees), position)


@pytest.mark.parametrize(("old", "new"), [("T", "D"), ("T", "."), ("d", "t"), ("Tt", "tT")])
def test_a_layout_that_is_standard_but_for_a_whole_bonus_is_doubted(old, new):
    doubts = read(draw_screenshot(with_bonuses(game(), old, new))).doubts
    assert "bonuses_unsure" in [doubt.message.code for doubt in doubts]


def pending_screen():
    position = game()
    row, column = next((r, c + 1) for r, c, _ in position.placed if position.board[r][c + 1] == ".")
    pending = [(row, column, position.rack[0].replace("?", "e"))]
    return draw_screenshot(replace(position, rack=position.rack[1:]), pending=pending), position


@pytest.mark.parametrize(("gamma", "gain"), [(1, 1), (0.6, 1), (1.4, 1), (1, 0.5)])
def test_a_light_pending_tile_at_any_exposure(other_colours, monkeypatch, gamma, gain):
    monkeypatch.setattr(drawing, "_PENDING", (207, 204, 199))
    picture, position = pending_screen()
    reading = read(through(picture, exposure.adjust_gamma, gamma, gain))
    assert (misreadings(reading.position, position), len(reading.unplayed)) == ([], 1)


def test_a_picture_too_bright_to_show_a_pending_tile_is_doubted():
    doubts = read(ImageEnhance.Brightness(pending_screen()[0]).enhance(1.35)).doubts
    assert {"picture", "rack"} <= {doubt.kind for doubt in doubts}


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("radius", [0.45, 0.55, 0.8])
def test_a_spot_in_the_very_colour_of_an_empty_square(theme, radius):
    position = game(shuffled=True)
    picture = draw_screenshot(position, theme)
    bare = (at for at in np.ndindex(15, 15) if min(at) and position.board[at[0]][at[1]] == ".")
    bonus = next(at for at in bare if position.bonuses[at[0]][at[1]] != ".")
    for square in (position.placed[3][:2], bonus, position.rules.centre):
        spotted = marked(picture, square, radius, fill=THEMES[theme].empty)
        assert square in [doubt.square for doubt in read(spotted).doubts]


@pytest.mark.parametrize("ink", ["#00000060", "#808080b0", "#ffffffd0"])
def test_a_translucent_spot_on_a_highlighted_tile(screen, ink):
    square = game().last_move[0]
    assert square in [doubt.square for doubt in read(marked(screen, square, 0.6, fill=ink)).doubts]


@pytest.mark.parametrize("theme", THEMES)
def test_a_night_light_with_noise(theme):
    picture = tinted(draw_screenshot(game(), theme), 0.85, 0.6)
    assert_exact(through(picture, util.random_noise, rng=0, var=0.0002), game())


@pytest.mark.parametrize("turns", [1, 2, 3])
@pytest.mark.parametrize("tiles_down", [0, 40])
def test_a_turned_picture_is_read_upright(turns, tiles_down):
    position = game(shuffled=True, tiles_down=tiles_down)
    picture = draw_screenshot(position)
    turned = picture.rotate(90 * turns, expand=True)
    reading = assert_exact(turned, position)
    board = turned.crop(reading.board_box).rotate(90 * reading.quarter_turns)
    assert read(board).position.bonuses == reading.position.bonuses
    assert reading.quarter_turns == 4 - turns


def test_a_turned_picture_is_shown_upright_beside_its_reading(screen):
    upright, turned = (
        np.asarray(Image.open(io.BytesIO(reading_picture(read(picture), picture))), float)
        for picture in (screen, screen.rotate(90, expand=True))
    )
    assert abs(upright[:900, :900] - turned[:900, :900]).mean() < 6


def side_by_side(picture, gap):
    both = Image.new("RGB", (2 * picture.width + gap, picture.height), "white")
    both.paste(picture)
    both.paste(picture, (picture.width + gap, 0))
    return both


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (ImageOps.mirror, "mirrored"),
        (ImageOps.flip, "mirrored"),
        (ImageOps.invert, "inverted"),
        (lambda p: side_by_side(p, 0), "more than one board"),
        (lambda p: side_by_side(p, 24), "more than one board"),
        (lambda p: through(p, transform.rotate, 1.5), "tilted"),
        (lambda p: marked(p, (7, 7), 3, outline="red", width=6), "drawn"),
    ],
)
def test_a_refusal_names_its_cause(screen, spoil, cause):
    with pytest.raises(FeudbotError, match=cause):
        read(spoil(screen))


@pytest.mark.parametrize("form", SPOILING)
def test_real_screenshots_are_never_wrong_in_silence(shared, form):
    files = sorted((shared / "screenshots-whole").glob("*.png"))
    for picture, true in labelled(random.Random(form).sample(files, 2)):
        assert outcome(SPOILING[form](picture), true)[0] not in ("wrong in silence", "refused")
