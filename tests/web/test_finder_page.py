import json

import pytest
from playwright.sync_api import expect

from feudbot import words
from tests.web.advising import advised, press, settled, visit

BOARD = ["." * 15] * 7 + [".......CAT....."] + ["." * 15] * 7
ENGLISH = json.dumps({"language": "en", "rack": "QUIZES?", "board": BOARD}).encode()


def test_the_answers(client):
    def asked(question, **query):
        return client.get(f"/api/words/da/{question}", params=query)

    words.ban("da", ["hus"])
    checked = asked("check", word="hus").json()
    assert (checked["valid"], checked["own"]) == (False, "banned")
    assert checked["forms"][0] == {"lemma": "hus", "word_class": "noun", "inflection": []}
    assert asked("check", word="hsu").json()["text"] is None
    assert not asked("check", word="e-mail").json()["playable"]
    found = asked("find", pattern="hu..", rack="s_", limit=1).json()
    assert (found["rack"], len(found["found"]), found["total"] > 1) == (["S", "?"], 1, True)
    assert asked("short", length=2).json()["groups"][-1][0]["word"][0] == "Å"
    assert asked("find", pattern="h(").json()["cause"] == "pattern_unknown"
    assert asked("find", pattern="*", limit=10**6).status_code == 400


@pytest.mark.usefixtures("searched")
def test_it_starts_from_the_open_position_and_a_ban_changes_the_advice(phone):
    first = advised(phone, ENGLISH)
    phone.locator("#open-finder").click()
    sheet = phone.locator("#finder")
    expect(sheet.get_by_label("Language")).to_have_value("en")
    press(sheet, "My tiles")
    expect(sheet.locator(".found .blank-letter").first).to_be_visible()
    sheet.locator("#finder-pattern").fill("cat")
    expect(sheet.locator(".meaning")).to_contain_text("feline")
    sheet.locator("#finder-pattern").fill(first)
    expect(sheet.locator("h3")).to_contain_text(f"{first} is")
    press(sheet, "Ban")
    expect(sheet.locator("h3")).to_have_text(f"{first} is not valid in English")
    phone.keyboard.press("Escape")
    assert settled(phone) != first


def test_lists_links_and_own_words_without_a_position(phone):
    elsewhere = []
    visit(phone)
    phone.on("request", lambda sent: "127.0.0.1" in sent.url or elsewhere.append(sent.url))
    phone.locator("#open-finder").click()
    sheet = phone.locator("#finder")
    sheet.get_by_label("Language").select_option("da")
    press(sheet, "2 letters")
    press(sheet, "ØL")
    link = sheet.get_by_role("link")
    expect(link).to_have_attribute("href", "https://ordnet.dk/ddo/ordbog?query=%C3%B8l")
    expect(link).to_be_in_viewport()
    press(sheet, "Ban")
    expect(sheet.get_by_role("button", name="ØL", exact=True)).to_have_count(0)
    press(sheet, "Undo")
    expect(sheet.get_by_role("button", name="ØL", exact=True)).to_have_count(1)

    sheet.locator("#finder-pattern").fill("hsu")
    expect(sheet.locator("h3")).to_have_text("HSU is not valid in Danish")
    press(sheet, "Allow")
    expect(sheet.locator("h3")).to_have_text("HSU is valid in Danish")
    sheet.locator("#finder-pattern").fill("h*")
    expect(sheet.locator(".found button")).to_have_count(60)
    press(sheet, "Show more")
    expect(sheet.locator(".found button")).to_have_count(500)

    sheet.locator("#finder-pattern").fill("<img src=x>")
    expect(sheet.locator("h3")).to_have_text("<IMG SRC=X> is not valid in Danish")
    expect(sheet.locator(".checked :is(img, a, button)")).to_have_count(0)
    sheet.locator("#finder-pattern").fill("<b>*")
    expect(sheet.locator(".alarm")).to_contain_text("'<' in the pattern")
    assert not elsewhere


def test_plain_letters_beside_tiles_are_built_on(phone):
    phone.goto("/")
    phone.locator("#open-finder").click()
    phone.get_by_label("Language").select_option("da")
    phone.locator("#finder-pattern").fill("H")
    phone.locator("#finder-rack").fill("US")
    expect(phone.locator("#finder-list b").first).to_have_text("HUS")
    expect(phone.locator("#finder-word")).to_be_empty()
