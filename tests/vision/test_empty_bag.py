"""Once the bag is empty, no count of tiles checks the rack."""

import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from feudbot import read_screenshot
from feudbot.rules import EMPTY, Rules, parse_square
from feudbot.vision.locate import find_board
from feudbot.vision.rack import find_rack
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.draw_surround import Surround
from scripts.drawn_games import WEAR, random_position, saved


def endgame(rack_size):
    """Its blanks are unseen, so that one more is not a surplus."""
    position = random_position("da", random.Random(1), 95)
    blanks = [(row, column, EMPTY) for row, column, tile in position.placed if tile.islower()]
    rack = [tile for tile in position.rack if tile != "?"]
    letters = [(row, column, rack.pop()) for row, column, _ in blanks]
    board = position.board_with(letters)
    return replace(position, rules=Rules(position.tiles), board=board, rack=tuple(rack[:rack_size]))


def codes(picture):
    return [doubt.message.code for doubt in read_screenshot(saved(picture)).doubts]


def with_cover(picture, slot, ink):
    pixels, covered = np.asarray(picture), picture.copy()
    tile = find_rack(pixels, find_board(pixels)).boxes[slot]
    ImageDraw.Draw(covered).rectangle(tile.grown(3, 10), ink)
    return covered


def with_faint_spot(picture, square):
    board, spotted = find_board(np.asarray(picture)), picture.copy()
    side = board.width / 15
    left, top = board.left + square[1] * side, board.top + square[0] * side
    ImageDraw.Draw(spotted, "RGBA").rectangle((left, top, left + side, top + side), "#00000030")
    return spotted


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("form", ["as taken", "360 px, JPEG 35"])
def test_a_short_rack_with_gaps_is_clear(theme, form):
    picture = draw_screenshot(endgame(3), theme, slots=[0, 2, 6])
    assert not read_screenshot(WEAR[form](picture)).doubts


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("ink", ["#808080", "#2c2e34", "#d03030"])
def test_a_hidden_rack_tile_is_doubted(theme, ink):
    picture = draw_screenshot(endgame(3), theme)
    assert codes(with_cover(picture, 1, ink)) == ["rack_partly_covered"]


def test_a_hidden_last_tile_does_not_end_the_game_on_the_opponents_turn():
    picture = draw_screenshot(endgame(1), surround=Surround(my_turn=False))
    reading = read_screenshot(saved(with_cover(picture, 0, "#d03030")))
    assert ([doubt.kind for doubt in reading.doubts], reading.game_over) == (["rack"], False)


def test_a_played_tile_under_a_faint_spot_is_doubted():
    position = endgame(3)
    square = position.placed[0][:2]
    reading = read_screenshot(saved(with_faint_spot(draw_screenshot(position), square)))
    assert reading.unplayed == (square,)
    assert square in [d.square for d in reading.doubts if d.message.code == "maybe_unplayed"]


def test_a_pending_tile_with_its_score_is_clear():
    position = endgame(3)
    row, column, _ = next(p for p in position.placed if position.board[p[0]][p[1] + 1] == EMPTY)
    pending = [(row, column + 1, position.rack[0])]
    assert not codes(draw_screenshot(replace(position, rack=position.rack[1:]), pending=pending))


@pytest.mark.parametrize("theme", THEMES)
def test_a_white_button_under_an_empty_rack_is_doubted(theme):
    picture = draw_screenshot(endgame(0), theme, surround=Surround(tiles_left=0))
    assert read_screenshot(saved(picture)).game_over
    ImageDraw.Draw(picture).rounded_rectangle((600, 1350, 656, 1406), 8, "#f4f4f4")
    assert codes(picture) == ["blank_may_be_button"]


@pytest.mark.parametrize("theme", THEMES)
def test_a_lone_blank_is_clear_on_my_turn(theme):
    assert not codes(draw_screenshot(replace(endgame(0), rack=("?",)), theme))


def test_a_real_endgame_doubts_a_cover_and_a_spot(shared):
    picture = Image.open(shared / "screenshots" / "sv-android-01.png").convert("RGB")
    assert codes(with_cover(picture, 1, "#808080")) == ["rack_partly_covered"]
    assert "maybe_unplayed" in codes(with_faint_spot(picture, parse_square("B4")))


@pytest.mark.parametrize("name", ["fr-ios-03", "nl-ios-09", "nl-ios-13", "nl-ios-19"])
def test_real_endgames_are_clear(shared, name):
    assert not read_screenshot(shared / "screenshots-whole" / f"{name}.png").doubts
