"""What the screen says around the board, on the advice page."""

import json

from playwright.sync_api import expect

from feudbot import words
from feudbot.rules import Position
from feudbot.rules.typed import write_typed
from feudbot.vision import reader
from feudbot.vision.screen import Screen
from tests.cli.test_game_over import ending, result
from tests.web.advising import advised, choose, press, visit
from tests.web.examples import SCREENSHOT, screenshot, typed


def test_a_finished_game_says_who_won(phone):
    visit(phone)
    choose(phone, screenshot(ending()[2]))
    for _ in range(2):
        expect(phone.locator("#verdict")).to_contain_text(result(ending()[2]))
        expect(phone.locator("#verdict .headline")).to_have_count(0)
        expect(phone.locator("#problem")).to_be_empty()
        phone.reload()


def test_the_turn_and_a_miscount_outlast_a_reload(phone, searched, monkeypatch):
    monkeypatch.setattr(reader, "read_screen", lambda *_: Screen(None, 1, False))
    advised(phone, SCREENSHOT)
    phone.reload()
    expect(phone.locator("#notice")).to_contain_text("the opponent's turn")
    expect(phone.locator("#doubts")).to_contain_text("The screen shows 1 tile left")
    press(phone, "It's right")
    expect(phone.locator("#doubts")).to_have_count(0)


def test_a_typed_line_that_was_not_understood_is_named_also_after_a_reload(phone, searched):
    advised(phone, f"Mood: good\n{write_typed(Position.from_dict(typed()))}".encode())
    phone.reload()
    expect(phone.locator("#notes")).to_contain_text("left out: line 1 ('Mood: good')")


def test_a_fetch_asks_before_it_replaces_an_imported_list(phone, searched, tmp_path):
    (tmp_path / "mine.txt").write_text("hus\nkaffe\n", encoding="utf-8")
    words.import_list(tmp_path / "mine.txt", "da")
    words.allow("da", ["KAFFERS"])
    advised(phone, json.dumps(typed()).encode())
    press(phone, "Settings")
    expect(phone.get_by_role("dialog")).to_contain_text("KAFFERS")
    press(phone, "Fetch the official list")
    expect(phone.get_by_role("dialog").last).to_contain_text("The imported list is deleted")
