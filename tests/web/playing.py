"""Playing on the practice page, as a player does."""

import json
import re
import secrets

from playwright.sync_api import expect

from feudbot.service.practice import saving
from tests.play.games import MAST, trial
from tests.stored import ask

RACK = "ACEQTX?"  # as the rack is sorted
_SIT = """value => {
    sessionStorage.clear();
    localStorage["feudbot.play.owner"] = JSON.stringify({format: 1, value});
    location.replace("/play");
}"""
# One selector, so that it is asked anew while a sheet is still closing.
_ON_TOP = "dialog[open]:not(:has(~ dialog[open])), body:not(:has(dialog[open]))"
_OPEN = '[sessionStorage["feudbot.tab.play.open"], localStorage["feudbot.play.owner"]]'


def sit(page, rack=RACK, **settings):
    practice = trial(rack, MAST, **{"teacher": False} | settings)
    page.goto("/labels/en.json")  # any page of the site can reach its storage
    saving.start(owner := secrets.token_hex(8), practice)
    with page.expect_navigation():
        page.evaluate(_SIT, owner)
    expect(page.locator("#scoreboard b")).to_have_count(3)
    return page


def key_of(page):
    game, owner = page.evaluate(_OPEN)
    return saving.GameKey(json.loads(owner)["value"], json.loads(game))


def names_of_games(page):
    return [game["name"] for game in ask("GET /api/play/games", owner=key_of(page).owner)["games"]]


def game_of(page):
    """The game that the page has open, as the server has it."""
    return saving.loaded(key_of(page))


def square(page, at):
    return page.locator(f'#board [data-at="{at}"]')


def tile(page, letter):
    name = re.compile("^blank" if letter == "?" else f"^{letter},")
    return page.locator("#rack").get_by_role("button", name=name).first


def confirm_deleting(page):
    """The question comes once the game's cards have been counted."""
    page.get_by_role("dialog", name=re.compile("for good")).wait_for()
    press(page, "Delete")


def press(page, name):
    page.locator(_ON_TOP).get_by_role("button", name=name, exact=True).click()


def lay(page, placements):
    for row, column, letter in placements:
        tile(page, letter if letter.isupper() else "?").click()
        page.locator(f'#board [data-row="{row}"][data-column="{column}"]').click()
        if letter.islower():
            press(page, letter.upper())


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def settled(page):
    expect(page.locator("#game")).to_have_attribute("aria-busy", "false")


def laid(page):
    return page.locator("#board .new").evaluate_all(
        "all => all.map(at => at.dataset.at + at.innerText[0])"
    )
