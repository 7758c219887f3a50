"""A game keeps one crop of the opponent's name and avatar, and nothing else of its pictures."""

import json
from base64 import b64decode, b64encode

import pytest
from PIL import Image

from feudbot import FeudbotError, read_screenshot
from feudbot.review.consult import WordChoice
from feudbot.review.reading import Overrides
from feudbot.service.history import advising
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved, sent
from tests.stored import BO, IDA, ask, file_position, rows
from tests.web.examples import played, screenshot


def at(turn):
    return played(1)[turn][0]


def blurred(turn):
    return saved(sent(draw_screenshot(at(turn)), (480, 60)))


def add(data, owner=IDA, **more):
    return ask("POST /api/games/add", data=data, owner=owner, **more)


def portraits(owner=IDA):
    return [row["portrait"] for row in ask("GET /api/games/rows", owner=owner)["games"]]


def stored_count():
    return sum(body.count(b'"png"') for body in rows().values())


def test_a_later_screenshot_fills_it_in_and_only_a_sharper_one_replaces_it():
    assert file_position(at(2))["portrait"] is None
    first = add(blurred(4))["portrait"]
    entry = add(screenshot(at(6)))
    assert None is not first != entry["portrait"]
    png = b64decode(entry["portrait"].removeprefix("data:image/png;base64,"))
    assert png == read_screenshot(screenshot(at(6))).portrait.png
    before = rows()
    assert (add(blurred(4))["portrait"], rows()) == (entry["portrait"], before)
    add(blurred(8))
    one = ask("GET /api/games/one", owner=IDA, game=entry["game"])
    assert (portraits(), one["portrait"], stored_count()) == (
        [entry["portrait"]],
        entry["portrait"],
        1,
    )


def test_another_picture_of_a_corrected_position_improves_it():
    entry = add(blurred(4))
    ask("POST /api/games/correct", owner=IDA, id=entry["id"], correction={"passes": 1})
    assert portraits() == [entry["portrait"]]
    again = add(screenshot(at(4)))
    assert (again["id"], again["portrait"] != entry["portrait"]) == (entry["id"], True)


def test_it_moves_with_its_position_and_a_join_keeps_the_sharper():
    first, second = add(screenshot(at(8))), file_position(at(10))
    moved = ask("POST /api/games/move", owner=IDA, id=first["id"])["game"]["id"]
    assert portraits() == [None, first["portrait"]]
    add(blurred(10))
    assert stored_count() == 2
    ask("POST /api/games/join", owner=IDA, game=second["game"], other=moved)
    assert (portraits(), stored_count()) == ([first["portrait"]], 1)


def test_it_goes_with_a_deleted_game_and_comes_back_with_it():
    entry = add(screenshot(at(4)))
    deleted = ask("POST /api/games/delete", owner=IDA, game=entry["game"])["deleted"]
    assert stored_count() == 0
    ask("POST /api/games/undelete", owner=IDA, deleted=deleted)
    assert portraits() == [entry["portrait"]]


def test_a_position_that_could_not_be_saved_brings_it_along_later():
    entry = add(screenshot(at(4)), keep=False)
    ask("POST /api/games/position", owner=IDA, id=entry["id"], draft=entry["draft"], saved=False)
    assert portraits() == [entry["portrait"]] != [None]


def test_the_terminal_keeps_it_too():
    data = screenshot(at(4))
    advising.prepared(read_screenshot(data), data, "a.png", Overrides(), WordChoice())
    assert portraits(None) == [add(data)["portrait"]] != [None]


def backup():
    content = ask("POST /api/backup/save", owner=IDA, data=b'{"kept": {}}')["content"]
    return json.dumps(content).encode()


def test_a_backup_carries_it_into_the_same_game_elsewhere():
    entry = add(screenshot(at(4)))
    add(blurred(4), BO)
    ask("POST /api/backup/restore", owner=BO, data=backup())
    assert (portraits(BO), stored_count()) == ([entry["portrait"]], 2)


@pytest.mark.parametrize(
    "other",
    [b"some text", saved(Image.new("RGB", (2000, 64))), saved(Image.new("RGB", (9, 9))) + bytes(9)],
    ids=["text", "large", "with more after it"],
)
def test_a_backup_brings_nothing_but_a_small_png(other):
    good = add(screenshot(at(4)))["portrait"].partition(",")[2].encode()
    data = backup()
    assert good in data
    with pytest.raises(FeudbotError):
        ask("POST /api/backup/restore", owner=BO, data=data.replace(good, b64encode(other)))
    assert portraits(BO) == []
