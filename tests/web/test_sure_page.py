"""Keeping to sure words, and learning those that a screenshot shows, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from feudbot import Lexicon, Position, words
from tests.web.advising import advised, press, settled, square
from tests.web.examples import screenshot, typed

pytestmark = pytest.mark.usefixtures("searched")


@pytest.fixture
def unsure(monkeypatch):
    doubted = {"HUS", "MUS"}
    monkeypatch.setattr(Lexicon, "is_sure", lambda self, w: w in self.confirmed or w not in doubted)
    return doubted


@pytest.mark.usefixtures("unsure")
def test_one_tap_learns_a_word_that_the_screenshot_showed(phone):
    advised(phone, screenshot(Position.from_dict(typed("KÆFFØRS"))))
    phone.reload()
    expect(phone.locator("#notes")).to_contain_text("The board shows that Wordfeud accepts HUS.")
    assert not words.own_words("da").allowed
    with phone.expect_response("**/api/best*"):
        press(phone, "Remember that")
    assert words.own_words("da").allowed == {"HUS"}
    settled(phone)
    expect(phone.locator("#learn")).to_have_count(0)


@pytest.mark.usefixtures("unsure")
def test_a_word_that_was_typed_over_it_is_not_offered(phone):
    advised(phone, screenshot(Position.from_dict(typed("KÆFFØRS"))))
    expect(phone.locator("#learn")).to_be_visible()
    square(phone, "H8").click()
    with phone.expect_response("**/api/best*"):
        press(phone.get_by_role("dialog"), "M")
    settled(phone)
    expect(phone.locator("#learn")).to_have_count(0)


def test_a_setting_keeps_to_sure_words(phone, unsure):
    word = advised(phone, json.dumps(typed()).encode())
    unsure.add(word)
    press(phone, "Settings")
    with phone.expect_response("**/api/best*sure=true*") as asked:
        phone.get_by_label("Sure words only").check()
    assert asked.value.ok
    assert settled(phone) != word
    press(phone, "Close")
    phone.locator("#aim-all").click()
    phone.locator("#more-moves").wait_for()
    expect(phone.locator("#candidates .unsure")).to_have_count(0)
