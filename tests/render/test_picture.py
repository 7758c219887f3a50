import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageColor

from feudbot.messages import INTERFACE_LANGUAGES, Voice, speaking
from feudbot.messages.catalogue import catalogue
from feudbot.render import canvas, scene
from feudbot.render.picture import advice_picture, reading_picture
from feudbot.vision.headers import is_own_picture
from tests.render import examples
from tests.render.examples import ENDGAME, REPLY, SPANISH, STRONG


def opened(data):
    return Image.open(io.BytesIO(data))


def area(picture, colour):
    """In squares of the board."""
    counts = {rgb: count for count, rgb in picture.getcolors(1 << 20)}
    return counts.get(ImageColor.getrgb(colour), 0) / canvas.CELL**2


def face(cell):
    strip = canvas.board([[cell] * 15] * 15, examples.POSITION.tiles, {})
    return strip.crop((canvas.MARGIN,) * 2 + (canvas.MARGIN + canvas.CELL,) * 2)


@pytest.mark.parametrize("report", [STRONG, ENDGAME, SPANISH])
def test_every_kind_of_advice_is_drawn_and_marked_as_ours(report):
    data = advice_picture(report)
    assert is_own_picture(data)
    assert area(opened(data), scene.NEW_TILE) > len(report.advice.candidates[0].move.tiles)
    assert bool(area(opened(data), scene.ALARM)) == bool(report.reading.doubts)


def test_blanks_and_marked_letters_look_different_even_in_grey():
    assert len({face(scene.Cell(tile)).convert("L").tobytes() for tile in "AaÅåÆOØ"}) == 7


def test_shading_changes_only_the_squares_where_replies_land():
    cells, tiles = scene.board_cells(REPLY.reading), examples.POSITION.tiles
    plain, shaded = (canvas.board(cells, tiles, shade) for shade in ({}, {(9, 8): 0.4}))
    box = ImageChops.difference(plain, shaded).getbbox()
    assert [(edge - canvas.MARGIN) // canvas.CELL for edge in box] == [8, 9, 8, 9]
    assert advice_picture(REPLY, shade=True) != advice_picture(REPLY)


@pytest.mark.parametrize(
    ("size", "box"),
    [
        ((300, 650), (0, 200, 300, 500)),
        ((300, 360), (0, 0, 300, 300)),
        ((900, 300), (9, 0, 309, 300)),
    ],
)
def test_the_original_stands_level_with_what_was_read(size, box):
    original = Image.new("RGB", size)
    original.paste("#0000ff", box)
    both = opened(reading_picture(replace(examples.reading(), board_box=box), original))

    def top(colour):
        away = ImageChops.difference(both, Image.new("RGB", both.size, colour))
        return away.convert("L").point(lambda level: level == 0).getbbox()[1]

    assert area(both, "#0000ff") == pytest.approx(225, rel=0.03)
    assert top("#0000ff") == pytest.approx(top(scene.Cell(".", "T").colour), abs=8)


@pytest.mark.parametrize("language", INTERFACE_LANGUAGES)
def test_the_font_has_every_character_of_the_catalogue(language):
    def drawn(character):
        return canvas.text([f"a{character}a"]).tobytes()

    texts = (text for code, text in catalogue(language).items() if not code.endswith("@page"))
    characters = set("".join(texts)) - set("\n\t\b")
    missing = drawn("\u4e00")
    assert [character for character in characters if drawn(character) == missing] == []
    assert drawn("\xa0") == drawn(" ")


def test_each_language_has_its_own_captions():
    english = face(scene.Cell(".", "T")).tobytes()
    with speaking(Voice("da")):
        assert [scene.Cell(".", bonus).caption for bonus in "dtDT"] == ["DB", "TB", "DO", "TO"]
        assert face(scene.Cell(".", "T")).tobytes() != english


@pytest.mark.parametrize("size", [7, 11, 15])
def test_a_board_of_any_size_fills_the_picture(size):
    cells = [[scene.Cell("A", is_new=True)] * size] * size
    strip = canvas.board(cells, examples.POSITION.tiles, {})
    away = ImageChops.difference(strip, Image.new("RGB", strip.size, scene.NEW_TILE))
    tiles = away.convert("L").point(lambda level: level == 0).getbbox()
    assert tiles == pytest.approx([canvas.MARGIN] * 2 + [canvas.MARGIN + canvas.BOARD] * 2, abs=14)
