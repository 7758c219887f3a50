"""Drawn screenshots, from sharp to unreadable."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from feudbot import Position, read_screenshot
from feudbot.batch.labels import misreadings
from feudbot.rules import LANGUAGES, STANDARD_BONUSES, Rules, TileSet
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.drawn_games import SCREENS, WEAR, random_position, saved, scaled, sent
from scripts.lettering import letter_ink
from scripts.measure_reading import outcome

FIXTURES = Path(__file__).parents[2] / "fixtures"
ORDINARY = list(WEAR)[:4]


def game(seed=0, language="da", tiles_down=30, standard=True):
    position = random_position(language, random.Random(seed), tiles_down)
    return replace(position, rules=Rules(position.tiles)) if standard else position


def assert_exact(picture, position, language=None):
    reading = read_screenshot(saved(picture), language)
    assert (misreadings(reading.position, position), reading.doubts) == ([], ())
    return reading


def test_the_fixture_shows_its_position():
    true = Position.from_dict(json.loads((FIXTURES / "danish.json").read_text(encoding="utf-8")))
    reading = read_screenshot(FIXTURES / "danish.png")
    assert (reading.position, reading.doubts, reading.notes) == (true, (), ())


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_ordinary_wear_reads_exactly_and_worse_is_never_wrong_in_silence(language, theme):
    rng = random.Random(language + theme)
    position = random_position(language, rng)
    picture = draw_screenshot(position, theme, rng.choice(SCREENS))
    assert outcome(WEAR[rng.choice(ORDINARY)](picture), position)[0] == "exact"
    for _ in range(5):
        worn = sent(picture, (rng.randint(190, 420), rng.randint(8, 60)))
        assert outcome(saved(worn), position)[0] != "wrong in silence"


@pytest.mark.parametrize("form", list(WEAR)[len(ORDINARY) :])
def test_no_kind_of_wear_is_wrong_in_silence(form):
    for theme in THEMES:
        position = game(form + theme, tiles_down=60, standard=False)
        picture = draw_screenshot(position, theme)
        assert outcome(WEAR[form](picture), position)[0] != "wrong in silence"


@pytest.mark.parametrize("language", ["da", "de", "es", "pt", "sv"])
def test_every_letter_reads_as_a_tile_and_as_a_blank(language):
    tiles = TileSet.of(language)
    marks = [*tiles.letters, *(letter.lower() for letter in tiles.letters)]
    position = game(language=language, tiles_down=0)
    board = position.board_with((5 + i // 15, i % 15, mark) for i, mark in enumerate(marks))
    picture = sent(draw_screenshot(replace(position, board=board)), (480, 40))
    reading = read_screenshot(saved(picture))
    assert (reading.position.board, reading.position.language) == (board, language)
    assert {doubt.kind for doubt in reading.doubts} == {"impossible"}


@pytest.mark.parametrize(
    ("name", "width"),
    [("DejaVuSansMono.ttf", None), ("LiberationMono-Regular.ttf", None), ("DejaVuSans.ttf", 0.56)],
)
def test_danish_letters_read_in_fonts_that_the_templates_lack(name, width):
    try:
        font = Path(ImageFont.truetype(name).path)
    except OSError:
        pytest.skip(f"needs the font {name}")

    def lettering(letter, cell):
        return letter_ink(letter, cell, font, width) if letter in "ÆØ" else letter_ink(letter, cell)

    empty = game(tiles_down=0)
    board = empty.board_with((7, 3 + i, tile) for i, tile in enumerate("SÆDØRæøEN"))
    position = replace(empty, board=board, rack=tuple("ÆØAEORT"))
    picture = draw_screenshot(position, lettering=lettering)
    assert_exact(picture, position)
    assert_exact(sent(picture, (480, 40)), position)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("emblem", ["#7b4fa0", "#c87c20", "white"])
def test_an_empty_board_whatever_its_centre_looks_like(theme, emblem):
    position = game(3, tiles_down=0, standard=False)
    picture = draw_screenshot(position, theme)
    left, top, right, bottom = assert_exact(picture, position, "da").board_box
    x, y, pen = (left + right) / 2, (top + bottom) / 2, ImageDraw.Draw(picture)
    pen.rectangle((x - 22, y - 22, x + 22, y + 22), emblem)
    pen.regular_polygon((x, y, 12), 5, fill="#222222")
    assert_exact(picture, position, "da")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    ("rack", "slots"), [("?", [3]), ("E", [6]), ("?N?", [0, 1, 5]), ("IRT?", [0, 2, 3, 6])]
)
def test_a_short_rack_with_gaps(theme, rack, slots):
    position = replace(game(tiles_down=30), rack=tuple(rack))
    reading = read_screenshot(saved(draw_screenshot(position, theme, slots=slots), "JPEG"))
    assert reading.position.rack == position.rack
    assert any("the bag is not empty" in doubt.message for doubt in reading.doubts)


def test_a_rack_beside_the_board():
    position = game()
    phone = draw_screenshot(position)
    bottom = read_screenshot(saved(phone)).board_box[3]
    wide = Image.new("RGB", (1500, bottom + 20), THEMES["dark"].bar)
    wide.paste(phone.crop((0, 0, 720, bottom)))
    wide.paste(phone.crop((0, bottom, 720, phone.height)), (760, 400))
    assert assert_exact(wide, position).position.rack == position.rack


def test_a_board_without_its_rack_is_read_and_doubted():
    position = game()
    picture = draw_screenshot(position)
    reading = read_screenshot(saved(picture.crop(read_screenshot(saved(picture)).board_box)))
    assert (reading.position.board, reading.position.rack) == (position.board, ())
    assert [doubt.kind for doubt in reading.doubts] == ["rack"]


def with_pending(position, rng, count):
    """The first tiles of the rack, on the free squares to the right of some tile."""
    places = [
        [(row, column) for column in range(start, 15) if position.board[row][column] == "."]
        for row, start, _ in position.placed
    ]
    free = rng.choice([squares for squares in places if len(squares) >= count])
    return [(*free[i], position.rack[i].replace("?", "e")) for i in range(count)]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_pending_tiles_go_back_to_the_rack(theme, count):
    position = game(count, tiles_down=45)
    pending = with_pending(position, random.Random(theme), count)
    picture = draw_screenshot(replace(position, rack=position.rack[count:]), theme, pending=pending)
    for worn in (picture, sent(picture, (480, 40))):
        assert "not yet played" in assert_exact(worn, position).notes[0]


def test_the_bonus_under_a_pending_tile_is_doubted_on_a_random_layout():
    position = game()
    position = replace(position, rules=Rules(position.tiles, tuple(sorted(STANDARD_BONUSES))))
    pending = with_pending(position, random.Random(0), 1)
    picture = draw_screenshot(replace(position, rack=position.rack[1:]), pending=pending)
    assert [doubt.square for doubt in read_screenshot(saved(picture)).doubts] == [pending[0][:2]]


def test_the_board_box_is_in_the_whole_picture():
    picture = draw_screenshot(game(), size=(600, 1200))
    box = read_screenshot(saved(picture)).board_box
    moved = read_screenshot(saved(ImageOps.expand(picture, 250, "white"))).board_box
    assert (box[0], box[2], box[3] - box[1]) == pytest.approx((0, 600, 600), abs=2)
    assert moved == pytest.approx([edge + 250 for edge in box], abs=2)


def test_scores_cut_by_a_crop_are_right_or_left_out():
    position = replace(game(tiles_down=5), scores=(278, 87))
    picture = scaled(draw_screenshot(position), 600)
    crops = (picture.crop((0, top, *picture.size)) for top in range(45, 95, 4))
    assert {read_screenshot(saved(crop)).position.scores for crop in crops} == {(278, 87), None}


def test_a_negative_score_does_not_lose_its_sign():
    position = replace(game(), scores=(-12, 87))
    assert read_screenshot(saved(draw_screenshot(position))).position.scores in (None, (-12, 87))


def test_threads_do_not_disturb_each_other():
    files = [saved(draw_screenshot(game(seed))) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_screenshot, files)) == list(map(read_screenshot, files))


def test_a_highlight_that_a_small_palette_has_lost_is_doubted():
    position = game()
    lost = draw_screenshot(replace(position, last_move=())).quantize(128)
    assert [doubt.kind for doubt in read_screenshot(saved(lost)).doubts] == ["last move"]


def test_a_palette_too_small_for_the_bonuses_is_doubted():
    reading = read_screenshot(saved(draw_screenshot(game()).quantize(64)))
    assert reading.doubts[0].kind == "picture"


def test_highlighted_tiles_in_one_row_but_two_words_are_doubted():
    position = game(tiles_down=60)
    rows = ("".join(tile[0] for tile in row) for row in position.board)
    row, gap = next((r, m) for r, line in enumerate(rows) if (m := re.search(r"\w\.+\w", line)))
    marked = replace(position, last_move=((row, gap.start()), (row, gap.end() - 1)))
    doubts = read_screenshot(saved(draw_screenshot(marked))).doubts
    assert [doubt.kind for doubt in doubts] == ["last move"]
