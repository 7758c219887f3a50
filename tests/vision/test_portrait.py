"""The opponent's name and avatar, cut from each look of the app."""

import io
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from feudbot import read_screenshot
from feudbot.games.portraits import check_portrait
from feudbot.vision.png import png_of
from feudbot.vision.screen import portrait
from scripts.draw_screenshot import draw_screenshot
from scripts.draw_surround import HEADERS, Surround
from scripts.drawn_games import random_position, saved, sent
from tests.web.examples import FIXTURES

GAME = replace(random_position("da", random.Random(0), 5), scores=(278, 87))
looks = pytest.mark.parametrize("look", HEADERS)


def drawn(look="android", theme="dark", scores=GAME.scores, **surround):
    return draw_screenshot(replace(GAME, scores=scores), theme, surround=Surround(look, **surround))


def cropped(picture):
    return read_screenshot(saved(picture), "da").portrait


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)))


def test_a_png_holds_exactly_its_pixels():
    noise = np.random.default_rng(0).integers(256, size=(5, 7, 3), dtype=np.uint8)
    assert np.array_equal(pixels(png_of(np.rot90(noise))), np.rot90(noise))


@looks
@pytest.mark.parametrize(("theme", "my_turn", "my_row"), [("dark", True, 0), ("light", False, 1)])
def test_it_shows_the_opponent_and_nothing_of_me_or_the_scores(look, theme, my_turn, my_row):
    def shown(names=("Ida", "Mor 64"), avatars=("busy", "busy"), scores=(278, 87)):
        players = {"names": names, "avatars": avatars, "my_turn": my_turn, "my_row": my_row}
        return cropped(drawn(look, theme, scores, **players))

    usual = shown()
    check_portrait(usual)
    height, width, _ = pixels(usual.png).shape
    assert height == 64 < width <= 300
    assert shown(("Bolette", "Mor 64"), ("dark", "busy"), (31, 78)) == usual
    assert shown(("Ida", "Far 64")) != usual
    assert (shown(avatars=("busy", "light")) == usual) == (look == "ios classic")


@looks
def test_a_chat_app_leaves_it_less_sharp(look):
    picture = drawn(look)
    assert cropped(sent(picture, (480, 60))).sharpness < cropped(picture).sharpness


def test_a_turned_picture_gives_it_upright():
    upright, turned = (cropped(drawn().rotate(angle, expand=True)).png for angle in (0, 90))
    assert pixels(upright).shape == pixels(turned).shape


def test_there_is_none_where_it_is_missing_cut_or_may_be_mine():
    pictures = [
        drawn(names=("Ida", " ")),
        drawn().crop((0, 56, 720, 1440)),
        drawn().crop((0, 200, 720, 1440)),
        drawn(names=("Ida Marie Vestergaard", "Anne Sofie Holm")),
        drawn("ios classic", my_turn=None),
    ]
    assert [*map(cropped, pictures)] == [None] * len(pictures)


@looks
def test_a_fault_in_cutting_it_does_not_cost_the_reading(look, monkeypatch):
    monkeypatch.setattr(portrait, "png_of", lambda _: 1 / 0)
    reading = read_screenshot(saved(drawn(look)), "da")
    assert (reading.portrait, reading.position.scores) == (None, GAME.scores)


def test_real_screens_have_one_wherever_the_scores_and_the_names_show(shared):
    for file in sorted((shared / "screenshots-whole").glob("*.png")):
        reading = read_screenshot(file)
        assert bool(reading.portrait) == bool(reading.position.scores), file
    painted_out = sorted((shared / "screenshots").glob("*-01.png"))
    assert painted_out
    assert not any(read_screenshot(file).portrait for file in painted_out)


def test_a_name_that_is_centred_over_its_score_is_whole_and_has_no_avatar():
    picture = Image.open(FIXTURES / "danish.png").convert("RGB")
    whole = pixels(cropped(picture).png)
    picture.paste(picture.getpixel((600, 60)), (556, 45, 580, 75))  # the name's last digit
    assert whole.shape[1] > pixels(cropped(picture).png).shape[1] > whole.shape[1] - 30
