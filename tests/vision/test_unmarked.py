"""A board with surely no highlight, as after a pass or a swap."""

import random
from dataclasses import replace

import pytest
from PIL import ImageDraw, ImageEnhance

from feudbot import read_screenshot
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import WEAR, random_position, saved

MARKED = random_position("da", random.Random(5), 40)
PLAIN = replace(MARKED, last_move=())


def is_unmarked(picture):
    return read_screenshot(saved(picture)).unmarked


@pytest.mark.parametrize("form", ["as taken", "480 px, JPEG 40"])
def test_only_a_board_with_tiles_and_no_highlight_is_unmarked(form):
    empty = random_position("da", random.Random(5), 0)
    pictures = (WEAR[form](draw_screenshot(position)) for position in (PLAIN, MARKED, empty))
    assert [read_screenshot(picture).unmarked for picture in pictures] == [True, False, False]


def test_the_light_theme_may_not_mark_the_last_move():
    assert not is_unmarked(draw_screenshot(PLAIN, "light"))


def test_a_palette_or_a_bright_picture_may_have_lost_the_highlight():
    picture = draw_screenshot(PLAIN)
    assert not is_unmarked(picture.quantize(128))
    assert not is_unmarked(ImageEnhance.Brightness(picture).enhance(1.3))


def test_a_spot_may_hide_the_highlight():
    row, column = square = MARKED.last_move[0]
    picture = draw_screenshot(replace(MARKED, last_move=(square,)))
    top = read_screenshot(saved(picture)).board_box[1]
    ImageDraw.Draw(picture).circle((48 * (column + 0.5), top + 48 * (row + 0.5)), 30, "#808080")
    assert not is_unmarked(picture)


def test_pending_tiles_may_take_the_highlight_away():
    row, column = next((r, c + 1) for r, c, _ in PLAIN.placed if PLAIN.board[r][c + 1] == ".")
    pending = [(row, column, PLAIN.rack[0].replace("?", "e"))]
    assert not is_unmarked(draw_screenshot(replace(PLAIN, rack=PLAIN.rack[1:]), pending=pending))


def test_the_real_screenshot_after_a_pass_is_the_only_unmarked_one(shared):
    files = (shared / "screenshots").glob("[!d]*.png")  # the Danish ones are composed
    assert [file.stem for file in files if read_screenshot(file).unmarked] == ["sv-android-01"]
