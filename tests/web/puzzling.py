"""Playing the daily puzzles, as a player does."""

import json

from playwright.sync_api import expect

from feudbot import words

FEW_WORDS = "rule rules yes easy star try howl how mu"


def use_few_words(folder):
    """So that the solvers are quick."""
    (folder / "words.txt").write_text(FEW_WORDS.replace(" ", "\n"), encoding="utf-8")
    words.import_list(folder / "words.txt", "en")


def visit(page, address):
    page.goto(address)
    expect(page.locator("#puzzle.ready")).to_be_visible()
    return page


def square(page, name):
    return page.locator(f"#board [data-at={name}]")


def named(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def press(page, name):
    named(page, name).click()


def on_rack(page, name):
    return page.locator("#rack").get_by_role("button", name=name).first


def write(page, at, letters):
    square(page, at).focus()
    page.keyboard.type(letters)


def shows(page, where, text):
    expect(page.locator(where)).to_contain_text(text)


def store(page, values):
    """As an earlier visit left them."""
    texts = {f"feudbot.{name}": json.dumps({"format": 1, "value": v}) for name, v in values.items()}
    page.evaluate("(texts) => Object.assign(localStorage, texts) && null", texts)


def link_in(place):
    return place.get_by_role("textbox").input_value().split()[-1]
