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


def turn_to_section(page, name):
    page.locator("nav").get_by_role("link", name=name).click()


def tour(page):
    """Follow each kind of link and choice from Practice through the puzzles, and back and forth."""
    stops = []

    def arrives(where):
        expect(page.locator(where)).to_be_visible()
        stops.append((page.url, where))

    def puzzle(*chosen):
        arrives("#puzzle.ready" + "".join(f":has({each})" for each in chosen))

    arrives("#setup")
    turn_to_section(page, "Puzzles")
    puzzle("#level")
    page.locator("#level").select_option("hard")
    puzzle("[value=hard][selected]")
    page.locator("#tab-free-grid").click()
    puzzle("#words")
    page.locator("#day").fill("2026-03-01")
    puzzle(".notice")
    page.locator("#language").select_option("da")
    puzzle("[value=da][selected]")
    page.locator("#open-archive").click()
    page.locator(".archive a").first.click()
    puzzle("#notices:empty")
    turn_to_section(page, "Practice")
    arrives("#setup")
    for travel, way in ("back", stops[-2::-1]), ("forward", stops[1:]):
        for address, where in way:
            page.evaluate(f"history.{travel}()")
            expect(page).to_have_url(address)
            expect(page.locator(where)).to_be_visible()


def link_in(place):
    return place.get_by_role("textbox").input_value().split()[-1]
