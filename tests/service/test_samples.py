"""A misread screenshot, blanked and packed with its corrected position."""

import io
import json
import random
import zipfile
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from feudbot import FeudbotError, read_screenshot
from feudbot.batch.labels import misreadings
from scripts.draw_screenshot import draw_screenshot
from scripts.draw_surround import HEADERS, Surround
from scripts.drawn_games import random_position, saved
from tests.cli.running import run
from tests.stored import IDA, ask, rows
from tests.web.examples import SCREENSHOT

GAME = random_position("da", random.Random(0), 5)


def sample(data, position, **more):
    return ask("POST /api/games/sample", data=data, position=json.dumps(position), **more)


def archive_of(answer):
    return zipfile.ZipFile(io.BytesIO(b64decode(answer["zip"])))


def unpacked(data, position=GAME, **more):
    """The picture's bytes and the label."""
    archive = archive_of(sample(data, position.to_dict(), **more))
    png, label = map(archive.read, archive.namelist())
    return png, json.loads(label)


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def test_batch_reports_exactly_what_was_corrected(tmp_path):
    entry = ask("POST /api/games/add", data=SCREENSHOT, owner=IDA)
    correction = {"tiles": [[7, 7, "X"]], "passes": 1}
    entry = ask("POST /api/games/correct", owner=IDA, id=entry["id"], correction=correction)
    before, answer = rows(), sample(SCREENSHOT, entry["position"])
    archive_of(answer).extractall(folder := tmp_path / "sample")
    [picture], [label] = folder.glob("*.png"), folder.glob("*.json")
    assert picture.read_bytes() == b64decode(answer["picture"].partition(",")[2])
    assert {*entry["position"]} - {*json.loads(label.read_bytes())} == {"scores", "passes"}
    result = run("batch", folder, "--labels", "--json", "--strategy", "greedy")
    assert (json.loads(result.stdout)["mistakes"], rows()) == (["H8"], before)


@pytest.mark.parametrize(("look", "turns"), [*zip(HEADERS, range(3), strict=True)])
def test_the_board_and_the_rack_stay_and_every_other_pixel_is_blank(look, turns):
    picture = draw_screenshot(GAME, size=(720, 1440), surround=Surround(look))
    turned = picture.rotate(90 * turns, expand=True)
    found = np.rot90(pixels(unpacked(saved(turned))[0]), -turns).copy()
    _, top, _, bottom = read_screenshot(saved(picture)).board_box
    rack_top, rack_bottom = 1222, 1325  # as drawn, with the gaps between the tiles
    for first, last in (top + 1, bottom - 1), (rack_top + 3, rack_bottom - 3):
        assert np.array_equal(found[first:last, 3:-3], np.asarray(picture)[first:last, 3:-3])
    found[top - 1 : bottom + 1] = found[rack_top - 2 : rack_bottom + 2] = found[0, 0]
    assert (found == found[0, 0]).all()


def test_no_metadata_survives():
    about, file = PngInfo(), io.BytesIO()
    about.add_text("Author", "Ida Holm")
    draw_screenshot(GAME).save(file, "PNG", pnginfo=about, dpi=(144, 144))
    answer = sample(file.getvalue(), GAME.to_dict() | {"file": "Ida Holm.png"})
    assert b"Ida Holm" not in b64decode(answer["zip"])
    assert Image.open(io.BytesIO(b64decode(answer["picture"].partition(",")[2]))).info == {}


def test_the_label_has_no_rack_that_the_picture_does_not_show():
    data = saved(draw_screenshot(replace(GAME, rack=())))
    assert unpacked(data)[1]["rack"] == ""
    assert unpacked(data, pending=len(GAME.rack))[1]["rack"] == GAME.to_dict()["rack"]


def test_a_picture_with_no_board_is_refused():
    with pytest.raises(FeudbotError) as caught:
        unpacked(saved(Image.new("RGB", (400, 800))))
    assert caught.value.code == "no_board"


def test_real_screenshots_read_the_same_after_blanking(shared):
    forms = [
        lambda picture: picture,
        lambda picture: picture.reduce(2),
        lambda picture: picture.rotate(90, expand=True),
        lambda picture: picture.crop((0, picture.height // 8, *picture.size)),
    ]
    files = sorted((shared / "screenshots-whole").glob("*.png"))
    assert files
    for at, file in enumerate(files):
        forms[at % len(forms)](Image.open(file).convert("RGB")).save(data := io.BytesIO(), "BMP")
        before = read_screenshot(data.getvalue()).position
        after = read_screenshot(unpacked(data.getvalue(), before)[0])
        assert misreadings(after.position, before) == [], file
        assert (after.position.scores, after.tiles_left, after.portrait) == (None,) * 3, file
