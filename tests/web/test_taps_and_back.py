"""Double taps and the browser's Back, on all three pages of a phone."""

import json

import pytest
from playwright.sync_api import expect

from feudbot import read_screenshot
from feudbot.render.json.advice import reading_json
from tests.puzzles.examples import set_clock
from tests.web import playing
from tests.web.advising import PASTE, press, settled, square, visit
from tests.web.examples import played, smudged, typed
from tests.web.finger import Finger

pytestmark = pytest.mark.usefixtures("searched")

AT_DEPTH = """(depth) => new Promise(function look(done, fail, left = 6000) {
  if ((history.state?.depth ?? 0) === depth) done();
  else left ? setTimeout(look, 10, done, fail, left - 1) : fail(new Error(history.state?.depth));
})"""


def named(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def entries_above(page, count):
    """Wait until just so many of the history's entries lie above the page's own."""
    page.evaluate(AT_DEPTH, count)


def back(page):
    page.evaluate("history.back()")


def leaves_by_back(page):
    entries_above(page, 0)
    page.go_back()
    assert page.url == "about:blank"


def test_a_double_tap_is_one_action_on_the_advice_page(phone):
    (doubt,) = reading_json(read_screenshot(smudged(typed(), (7, 8))))["doubts"]
    doubts = [doubt, doubt | {"at": "J8", "square": [7, 9]}]
    entry = {"id": "a", "time": 1, "file": None, "position": typed(), "doubts": doubts}
    entry["position"]["bonuses"] = ["." * 15] * 15
    visit(phone)
    for name, value in {"positions": [entry], "view": {"id": "a"}}.items():
        stored = {f"feudbot.advice.{name}": json.dumps({"format": 1, "value": value})}
        phone.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    phone.reload()
    phone.locator(".game a").click()
    settled(phone)
    finger, sheet = Finger(phone), phone.get_by_role("dialog")
    for at in "H15", "H1":  # under a letter key, and under the backdrop
        finger.double_tap(square(phone, at))
        expect(sheet).to_contain_text(at)
        finger.double_tap(named(sheet, "Close"))
        expect(sheet).to_have_count(0)
    expect(phone.locator("#board .tile:not(.new *)")).to_have_count(3)

    finger.double_tap(phone.locator("#confirm-0"))
    settled(phone)
    expect(phone.locator("#doubts li")).to_have_count(1)

    press(phone, "Settings")
    finger.double_tap(phone.get_by_label("Everyday words"))
    expect(phone.get_by_label("Everyday words")).to_be_checked()
    press(sheet, "Close")
    settled(phone)
    finger.double_tap(phone.locator("#coach-me"))
    finger.double_tap(phone.locator("#hint"))
    expect(phone.locator("#board .hint")).to_have_count(1)
    expect(phone.locator("#hint")).to_be_enabled()  # so the second hint is still to come
    phone.locator("#hint").dblclick()
    expect(phone.locator("#hint")).to_be_disabled()


def test_double_taps_and_back_in_a_practice_game(phone):
    page = playing.sit(phone, opponent="person", names=("Ida", "Bo"), teacher=True)
    finger, sheet = Finger(page), page.get_by_role("dialog")
    finger.double_tap(page.locator("#show-tiles"))
    finger.double_tap(playing.tile(page, "C"))
    finger.double_tap(square(page, "I7"))
    assert playing.laid(page) == ["I7C"]
    finger.tap(playing.tile(page, "T"), square(page, "I9"))
    finger.tap(square(page, "I7"))
    finger.double_tap(square(page, "I6"))  # which is meant, and turns downwards
    finger.tap(playing.tile(page, "A"), playing.tile(page, "C"))
    assert playing.laid(page) == ["I6A", "I7C", "I9T"]
    finger.tap(square(page, "I6"), square(page, "I7"))  # neighbours
    assert playing.laid(page) == ["I9T"]
    finger.double_tap(playing.tile(page, "?"))
    back(page)
    expect(sheet).to_have_count(0)
    assert playing.laid(page) == ["I9T"]

    finger.double_tap(page.locator("#pass"))
    finger.double_tap(named(sheet, "Pass"))
    playing.settled(page)
    assert len(playing.game_of(page).moves) == 1
    finger.double_tap(named(page, "Hand over"))
    expect(page.locator("#show-tiles")).to_have_text("Bo: show my tiles")

    press(page, "Bo: show my tiles")
    press(page, "Resign")
    press(sheet, "Resign")
    for way, view in ("#controls button", "#analysis"), ("#primary", "#setup"):
        page.locator(way).first.click()
        for travel, shown in ("", view), ("back", "#game"), ("forward", view), ("back", "#game"):
            if travel:
                page.evaluate(f"history.{travel}()")
            expect(page.locator(shown)).to_be_visible()
    leaves_by_back(page)


def test_double_taps_and_back_in_a_puzzle(phone, monkeypatch):
    set_clock(monkeypatch)
    phone.goto("/puzzles")
    finger, sheet = Finger(phone), phone.get_by_role("dialog")
    for count in 1, 2:
        finger.double_tap(phone.locator(".hints button"))
        expect(phone.locator(".hints p")).to_have_count(count)
    finger.double_tap(named(phone, "Pass"))
    expect(sheet).to_be_visible()
    back(phone)
    expect(sheet).to_have_count(0)
    expect(phone.locator("#strip")).to_contain_text("Play 1 of 3")
    press(phone, "Pass")
    finger.double_tap(named(sheet, "Yes, pass"))
    expect(phone.locator("#strip")).to_contain_text("Play 2 of 3")
    expect(sheet).to_have_count(0)
    finger.tap(phone.locator('nav [aria-current="page"]'))  # which must leave no entry behind
    leaves_by_back(phone)


def test_back_closes_sheets_and_nothing_else_leaves_entries_behind(phone):
    visit(phone)
    sheet = phone.get_by_role("dialog")
    press(phone, "Settings")
    press(sheet, "Save or restore")  # in its place
    expect(sheet).to_contain_text("Your data")
    back(phone)
    expect(sheet).to_have_count(0)
    phone.evaluate("history.forward()")  # to nothing, so it returns
    for close in lambda: press(sheet, "Close"), phone.reload:
        press(phone, "Settings")
        entries_above(phone, 1)
        close()
        entries_above(phone, 0)
    expect(phone.locator("#welcome")).to_be_visible()
    leaves_by_back(phone)


def test_back_closes_a_panel_then_leads_to_the_list_and_then_out(phone):
    visit(phone)
    for turn in 2, 4:  # the second takes the first one's place in the history, from under a panel
        phone.evaluate(PASTE, json.dumps(played(1)[turn][0].to_dict()))
        expect(phone.locator("#overview")).to_contain_text(
            "{}–{}".format(*played(1)[turn][0].scores)
        )
        phone.locator("#why").click()
    phone.reload()
    expect(phone.locator("#reasons")).to_be_visible()
    for shown in "#verdict", ".game":
        back(phone)
        expect(phone.locator(shown)).to_be_visible()
    phone.evaluate("history.forward()")
    expect(phone.locator("#overview")).to_contain_text("{}–{}".format(*played(1)[4][0].scores))
    back(phone)
    expect(phone.locator(".game")).to_be_visible()
    leaves_by_back(phone)
