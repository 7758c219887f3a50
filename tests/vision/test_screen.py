"""The scores, the turn and the tiles left, in each look of the app."""

import json
import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps
from skimage import exposure, filters, transform, util

from feudbot import read_screenshot
from feudbot.vision.box import Box
from feudbot.vision.locate import find_board
from feudbot.vision.rack import find_rack
from feudbot.vision.screen import read_screen
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.draw_surround import AVATARS, BUTTONS, HEADERS, Surround
from scripts.drawn_games import random_position, saved, sent

WIDTH, HEIGHT = 900, 1600
RACK_TOP = HEIGHT - (BUTTONS + 1 / 7 + 0.01) * WIDTH
GAME = random_position("da", random.Random(0), 5)
NAMES = ("Bo", "7", "1984", "42", "Spiller 64", "lille_my_1972", "WWWWWW")
looks = pytest.mark.parametrize("look", HEADERS)


class Facts(NamedTuple):
    scores: tuple[int, int] | None
    tiles_left: int | None
    my_turn: bool | None


@cache
def drawn(look, scores=(278, 87), theme="dark", tiles_left=46, **surround):
    surround = Surround(look, tiles_left=tiles_left, **surround)
    return draw_screenshot(replace(GAME, scores=scores), theme, (WIDTH, HEIGHT), surround=surround)


def read(picture, look, cut_off=0, rack=True, pending=False):
    """With the board and the rack where they were drawn."""
    zoom, top = picture.width / WIDTH, (HEADERS[look] * WIDTH + RACK_TOP - WIDTH) / 2
    board, tile = (
        Box(0, zoom * (y - cut_off), zoom * side, zoom * (y + side - cut_off))
        for y, side in ((top, WIDTH), (RACK_TOP, 0.96 * WIDTH / 7))
    )
    return Facts(
        *read_screen(np.asarray(picture.convert("RGB")), board, [tile] * rack, pending)[:3]
    )


def changed(picture, change):
    pixels = change(util.img_as_float32(np.asarray(picture)))
    return Image.fromarray(util.img_as_ubyte(pixels.clip(0, 1)))


def ordinary(picture):
    return picture, sent(picture, (680, 60)), changed(picture, lambda p: p * (1, 0.9, 0.7))


def wrong(screen, true):
    return [fact for fact, right in zip(screen, true, strict=True) if fact not in (None, right)]


@looks
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("my_turn", [True, False])
@pytest.mark.parametrize("my_row", [0, 1])
def test_all_three_facts_are_read_beside_any_name_and_avatar(look, theme, my_turn, my_row):
    rng = random.Random(f"{look} {theme} {my_turn} {my_row}")
    true = Facts((rng.randint(0, 600), rng.randint(0, 600)), rng.randint(0, 90), my_turn)
    players = {"names": tuple(rng.sample(NAMES, 2)), "avatars": tuple(rng.sample(AVATARS, 2))}
    picture = drawn(
        look, true.scores, theme, true.tiles_left, my_turn=my_turn, my_row=my_row, **players
    )
    assert [read(form, look) for form in ordinary(picture)] == [true] * 3


@looks
@pytest.mark.parametrize("scores", [(0, 1111), (1034, 7), (-12, -1)])
def test_the_shortest_the_longest_and_negative_scores(look, scores):
    assert read(drawn(look, scores), look).scores == scores


@looks
def test_numbers_in_both_names_and_both_avatars_are_not_the_scores(look):
    picture = drawn(look, names=("42", "42"), avatars=("text", "text"))
    assert read(picture, look).scores == (278, 87)


def test_names_in_digits_do_not_stand_in_for_a_hidden_score():
    picture = drawn("android", names=("42", "17")).copy()
    picture.paste(THEMES["dark"].bar, (600, 100, 695, 145))
    assert read(picture, "android").scores is None


@pytest.mark.parametrize("caption", ["{} tiles left", "Tiles left: {}", "Il reste {} lettres"])
@pytest.mark.parametrize("tiles_left", [0, 11])
def test_the_tiles_left_stand_anywhere_in_their_line(caption, tiles_left):
    picture = drawn("ios new", tiles_left=tiles_left, caption=caption)
    assert read(picture, "ios new").tiles_left == tiles_left


def test_a_headline_that_begins_with_a_name_in_digits_is_not_the_tiles_left():
    assert read(drawn("ios new", names=("Bo", "64"), caption=" "), "ios new").tiles_left is None


@pytest.mark.parametrize("rack", [True, False])
@pytest.mark.parametrize(
    ("look", "true"),
    [("android", ((278, 87), 0, None)), ("ios new", ((278, 87), None, None))],
)
def test_a_finished_game_keeps_its_scores_and_has_no_turn(look, true, rack):
    assert read(drawn(look, tiles_left=0, my_turn=None), look, rack=rack) == true


@pytest.mark.parametrize(("look", "scores"), [("android", (278, 87)), ("ios classic", None)])
def test_a_name_that_stays_bold_in_a_finished_game_tells_nothing(look, scores):
    picture, buttons = drawn(look).copy(), (0, round(RACK_TOP), 500, HEIGHT)
    picture.paste(drawn(look, my_turn=None).crop(buttons), buttons)
    assert read(picture, look) == (scores, 46, None)


def test_a_white_tile_on_a_light_bar_gives_the_tiles_left():
    picture, tile = drawn("android", theme="light").copy(), (576, 1492, 622, 1538)
    picture.paste(drawn("android").crop(tile), tile)
    assert read(picture, "android").tiles_left == 46


def test_a_grey_play_button_does_not_tell_whose_row_is_bold():
    picture = drawn("ios classic", my_turn=False)
    assert read(picture, "ios classic", pending=True) == (None, 46, None)
    assert read(drawn("ios classic"), "ios classic", pending=True) == ((278, 87), 46, True)


def test_a_glossy_panel_gives_the_tiles_left_alone():
    gloss = np.zeros((HEIGHT, 1, 1), np.float32)
    gloss[-135:, 0, 0] = np.linspace(0.25, -0.05, 135)
    assert read(changed(drawn("ios classic"), lambda p: p + gloss), "ios classic") == (
        None,
        46,
        None,
    )


def test_a_bold_name_and_a_lit_button_that_disagree_give_no_turn():
    picture = drawn("android").copy()
    picture.paste(drawn("android", my_turn=False).crop((0, 0, WIDTH, 180)))
    assert read(picture, "android") == ((278, 87), 46, None)


SPOILING = {
    "noise": lambda p: util.random_noise(p, rng=0, var=0.004),
    "blur": lambda p: filters.gaussian(p, 2.5, channel_axis=-1),
    "gamma": lambda p: exposure.adjust_gamma(p, 0.4),
    "brightened": lambda p: p * 1.6,
    "other hues": lambda p: np.roll(p, 1, axis=-1),
    "askew": lambda p: transform.rotate(p, 1, mode="edge"),
    "small": lambda p: transform.resize(p, (533, 300), order=1, anti_aliasing=False),
}


@looks
@pytest.mark.parametrize("spoil", SPOILING)
def test_a_spoilt_picture_is_read_rightly_or_not_at_all(look, spoil):
    picture = changed(drawn(look, (174, 68), my_turn=False, my_row=1), SPOILING[spoil])
    assert not wrong(read(picture, look), ((174, 68), 46, False))


@looks
def test_a_crop_through_a_number_loses_it(look):
    picture, true = drawn(look), Facts((278, 87), 46, True)
    tops = range(0, round(HEADERS[look] * WIDTH), 7)
    screens = [read(picture.crop((0, top, WIDTH, HEIGHT)), look, top) for top in tops]
    screens += [read(picture.crop((0, 0, WIDTH, HEIGHT - up)), look) for up in range(0, 130, 7)]
    assert not any(wrong(screen, true) for screen in screens)
    assert {screen.scores for screen in screens} == {true.scores, None}


@pytest.mark.parametrize("grey", [50, 90, 240])
def test_a_floating_button_over_a_digit_loses_the_score(grey):
    found = set()
    for left in range(230, 310, 4):
        picture = drawn("android").copy()
        ImageDraw.Draw(picture).ellipse((left, 66, left + 110, 176), (grey,) * 3)
        found.add(read(picture, "android").scores)
    assert found == {(278, 87), None}


@looks
def test_a_reading_carries_the_facts_of_a_phone_on_a_white_desktop(look):
    surround = Surround(look, my_turn=False, my_row=1)
    picture = ImageOps.expand(draw_screenshot(GAME, surround=surround), 90, "white")
    reading = read_screenshot(saved(picture))
    facts = reading.position.scores, reading.tiles_left, reading.my_turn
    assert facts == (GAME.scores, GAME.in_bag, False)


def test_real_screens(shared):
    files = sorted((shared / "screenshots-whole").glob("*.png"))
    assert files
    for file in files:
        label = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
        picture = Image.open(file).convert("RGB")
        pixels = np.asarray(sent(picture, (min(picture.width, 680), 60)))
        board = find_board(pixels)
        rack = find_rack(pixels, board)
        screen = read_screen(pixels, board, rack.boxes if rack else [], "pending" in label)[:3]
        true = tuple(label["scores"]), label["tiles_left"], label.get("my_turn")
        assert not wrong(screen, true) if label.get("scores_optional") else screen == true, file
