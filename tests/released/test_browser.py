"""What a release's pages left in the browser still shows on today's, in English and in Danish."""

import asyncio
import json
import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.record_release.stage import RECORDINGS, serving, write
from tests.chromium import find_chromium

PATIENCE = 120_000  # milliseconds; a busy machine may be compiling the engine
RELEASES = sorted(file.stem.removeprefix("browser-") for file in RECORDINGS.glob("browser-*.json"))
ENGLISH = re.compile(r"\b([Tt]he|was|read|may|is|not|tiles?|has|but|[Oo]nly)\b")
DANISH = re.compile(r"\b(er|kan|ikke|blev|har|på|som|men|[Kk]un|[Bb]rik\w*)\b")
LABELS = {
    "en": {"common": "Everyday words", "seconds": "Thinking time"}
    | {"second play": "Play 2 of 3", "hand in": "Hand in"},
    "da": {"common": "Kun hverdagsord", "seconds": "Betænkningstid"}
    | {"second play": "Træk 2 af 3", "hand in": "Aflever"},
}


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    expect.set_options(timeout=PATIENCE)
    # The Playwright of tests/web, if that ran first, has left its loop as this thread's.
    other_loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()
    asyncio._set_running_loop(other_loop)


@pytest.fixture(params=["en", "da"])
def language(request):
    return request.param


@pytest.fixture(params=RELEASES)
def come_back(request, browser, home, language):
    """come_back("advice", "/") opens that page in a browser as the recorded visit left it.

    The test fails if the page throws an error, or shows a problem in the end.
    """
    release = json.loads((RECORDINGS / f"browser-{request.param}.json").read_bytes())
    errors, pages = [], []

    def come_back(name, path):
        visit = release["visits"][name]
        address = stack.enter_context(serving(home, release))
        write(home, visit["files"])
        kept = [{"name": key, "value": json.dumps(item)} for key, item in visit["storage"].items()]
        context = browser.new_context(
            base_url=address,
            locale=language,
            reduced_motion="reduce",
            storage_state={"origins": [{"origin": address, "localStorage": kept}]},
        )
        stack.enter_context(context).set_default_timeout(PATIENCE)
        pages.append(page := context.new_page())
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.goto(path)
        stored = {key: item["value"] for key, item in visit["storage"].items()}
        return SimpleNamespace(page=page, seen=visit["seen"], stored=stored)

    with ExitStack() as stack:
        yield come_back
        problems = [text for page in pages if (text := page.locator("#problem").inner_text())]
    assert not errors + problems


def square(page, at):
    return page.locator(f'#board [data-at="{at}"]')


def shows(page, tiles):
    for at, letter in tiles.items():
        expect(square(page, at).locator(".letter")).to_have_text(letter)


def settled(page):
    page.locator('#verdict[aria-busy="false"]:has(.headline)').wait_for()


def open_game(page, index=0):
    """Open the sheet of a game in the list."""
    page.locator(".game > button").nth(index).click()
    page.locator("dialog .positions").wait_for()
    return page.get_by_role("dialog")


def test_positions_with_their_doubts(come_back, language):
    visit = come_back("positions", "/")
    page, entries = visit.page, visit.stored["feudbot.advice.positions"]
    page.locator(".game").first.wait_for()
    addresses = {}
    for index in range(page.locator(".game").count()):
        for link in open_game(page, index).locator(".positions a").all():
            addresses[link.text_content().split()[0]] = link.get_attribute("href")
        page.keyboard.press("Escape")
    for entry in reversed(entries):
        position, doubts = entry["position"], entry["doubts"]
        page.goto(addresses[position["rack"]])
        expect(page.locator("#rack .letter")).to_have_text(list(position["rack"]))
        shows(page, {"I8": position["board"][7][8]})
        settled(page)
        # A miscount of the tiles is worked out anew, so it is not among the stored doubts.
        lines = page.locator("#doubts li:not([data-kind=impossible]) > span:first-child")
        expect(lines).to_have_count(len(doubts))
        for doubt, line in zip(doubts, lines.all(), strict=True):
            expect(line).to_contain_text(DANISH if language == "da" else ENGLISH)
            expect(line).not_to_contain_text(ENGLISH if language == "da" else DANISH)
            if doubt["at"]:
                expect(line).to_contain_text(doubt["at"])
                expect(square(page, doubt["at"])).to_have_class(re.compile("doubt"))
            if doubt["rack_slot"] is not None:
                expect(line).to_contain_text(str(doubt["rack_slot"] + 1))
        expect(page.locator("main")).not_to_contain_text(re.compile(r"undefined|\[object "))


def test_the_position_is_advised_on_and_its_ban_can_be_lifted(come_back, language):
    visit = come_back("advice", "/")
    page, reasons = visit.page, visit.page.locator("#reasons .reasons")
    page.locator(".game a").click()
    settled(page)
    expect(page.locator(".headline h2")).not_to_have_text(visit.seen["banned"])
    page.locator("#why").click()
    expect(reasons.locator("li").first).to_be_visible()
    expect(reasons).not_to_contain_text(ENGLISH if language == "da" else DANISH)
    expect(page.locator("main")).not_to_contain_text(re.compile(r"undefined|\[object "))
    page.locator("#open-settings").click()
    expect(page.locator("#own-words button")).to_contain_text(visit.seen["banned"])


def test_an_analysed_game_has_its_review(come_back):
    visit = come_back("analysis", "/")
    open_game(page := visit.page).locator('a[href*="review="]').click()
    expect(page.locator("button.turn b")).to_have_text(visit.seen["words"])
    expect(page.locator("main")).not_to_contain_text(re.compile(r"undefined|\[object "))


def test_settings_and_the_chosen_language(come_back):
    visit = come_back("settings", "/")
    page, labels = visit.page, LABELS[visit.seen["language"]]
    expect(page.locator("html")).to_have_attribute("lang", visit.seen["language"])
    expect(page.locator("#welcome")).to_be_visible()
    page.locator("#open-settings").click()
    expect(page.get_by_label(labels["common"])).to_be_checked()
    chosen = page.get_by_label(labels["seconds"]).locator("option:checked")
    expect(chosen).to_contain_text(str(visit.seen["seconds"]))
    page.keyboard.press("Escape")
    page.locator("#by-hand").click()
    had_hints = visit.stored["feudbot.advice.options"].get("hints", False)
    expect(page.locator("#coach-me")).to_have_attribute("aria-pressed", json.dumps(had_hints))


def test_tiles_laid_in_a_practice_game(come_back):
    visit = come_back("practice", "/play")
    shows(visit.page, visit.seen["tiles"])
    expect(visit.page.locator("#board .new")).to_have_count(len(visit.seen["tiles"]))
    expect(visit.page.locator("#status")).to_contain_text(visit.seen["word"])


def test_both_puzzles_the_level_and_the_screen_name(come_back, language):
    visit = come_back("puzzles", "/puzzles")
    page, seen, labels = visit.page, visit.seen, LABELS[language]
    shows(page, seen["grid"]["tiles"])
    expect(page.locator("#score")).to_have_text(seen["grid"]["score"])
    page.get_by_role("button", name=labels["hand in"]).click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(seen["name"])

    page.goto("/puzzles?puzzle=three-plays&language=en")
    expect(page.locator("#strip select")).to_have_value(seen["level"])
    expect(page.locator("#strip")).to_contain_text(labels["second play"])
    page.locator("#strip select").select_option("easy")
    shows(page, seen["easy"]["tiles"])
    expect(page.locator("#score")).to_have_text(seen["easy"]["score"])
    expect(page.locator("#notices")).to_be_empty()
