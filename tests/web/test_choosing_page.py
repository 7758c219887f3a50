"""The advice's first screen, its switch, and the list of all moves, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from feudbot import Lexicon, Position, legal_moves
from feudbot.rules import square_name
from tests.web.advising import advised, choose, laid, new_tiles, press, settled, square, visit
from tests.web.examples import POSITION, SCREENSHOT, played, typed
from tests.web.fitting import assert_fits

pytestmark = pytest.mark.usefixtures("searched")

DECIMAL = re.compile(r"\d[.,]\d")


def points(page):
    texts = page.locator("#candidates .points").all_text_contents()
    return [int(text.split()[0]) for text in texts if text]


def test_the_whole_answer_is_on_the_first_screen_through_a_game(new_page):
    page = new_page(locale="da-DK", viewport={"width": 390, "height": 720})
    visit(page)
    for position, _ in [*played(1)[::6], played(1)[-1]]:
        choose(page, json.dumps(position.to_dict()).encode())
        settled(page)
        assert_fits(page, "#board", "#rack", ".headline", "#gist", "#tiles-left", "#choose")
        expect(page.locator(".headline .chance")).to_contain_text("%")
        seen = page.inner_text("main")
        page.locator("#why").click()
        assert not DECIMAL.search(seen + page.inner_text("#reasons"))
        page.keyboard.press("Escape")


def test_one_tap_switches_between_the_best_the_most_points_and_the_safest(phone):
    visit(phone)
    with phone.expect_response("**/api/best*") as response:
        choose(phone, SCREENSHOT)
    advice = response.value.json()
    for name, move in [
        ("Most points", advice["top_scorer"]),
        ("Safest", advice["safest"]),
        ("Best", advice["candidates"][0]),
    ]:
        press(phone, name)
        expect(phone.locator("#aims [aria-pressed=true]")).to_have_text(name)
        tiles = tuple((row, column, tile.upper()) for row, column, tile in move["placements"])
        assert (settled(phone), new_tiles(phone)) == (move["word"], tiles)
    expect(phone.locator("#gist")).to_contain_text(move["gist"]["message"])


def test_every_move_is_sorted_filtered_and_can_be_rated(phone):
    advised(phone, SCREENSHOT)
    plays = legal_moves(Position.from_dict(POSITION), Lexicon.load("da"))
    press(phone, "All")
    heading, rows = phone.locator("#all-moves h2"), phone.locator(".candidate")
    expect(heading).to_have_text(f"{len(plays):,} moves")
    press(phone, "Points")
    press(phone, "Show more")
    expect(rows).to_have_count(120)
    assert points(phone) == sorted((play.score for play in plays), reverse=True)[:120]
    rows.last.click()
    expect(phone.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(heading).to_be_in_viewport(ratio=1)

    worst = plays[-1]
    square(phone, at := square_name(worst.placements[0][:2])).click()
    expect(phone.locator("#move-filter")).to_have_value(at)
    expect(heading).not_to_have_text(re.compile(f"All|{len(plays):,}"))
    phone.locator("#move-filter").fill(worst.word.lower())
    having = [play for play in plays if any(worst.word in word for word in play.words)]
    expect(heading).to_have_text(re.compile(f"^{len(having):,} move"))
    phone.locator("#move-filter").fill("<b>")
    expect(phone.locator("#all-moves .warning")).to_contain_text("<")
    phone.locator("#move-filter").fill("")
    press(phone, "Length")
    expect(rows.first.locator("b")).to_have_text(
        re.compile(f"^.{{{max(len(p.word) for p in plays)}}}$")
    )

    press(phone, "Points")
    rows.nth(29).click()
    chosen = next(play for play in plays if laid(play) == new_tiles(phone))
    press(phone, "How good is it?")
    expect(phone.locator(".headline")).to_contain_text(f"{chosen.word}{chosen.score} pointsYour")
    expect(phone.locator(".headline .chance")).to_be_visible()


def test_a_tapped_word_says_what_it_is_and_a_blank_is_explained(phone, searched):
    word = advised(phone, json.dumps(typed("KAFFER?")).encode())
    move = searched[0][1].advice.candidates[0].move
    [(row, column, blank)] = [each for each in move.placements if each[2].islower()]
    assert word == move.word
    expect(phone.locator(".headline .blank-letter")).to_have_text(blank.upper())
    expect(phone.locator("#how")).to_contain_text(
        f"{blank.upper()} on {square_name((row, column))}"
    )
    for target in phone.locator(".headline .word"), square(phone, square_name((row, column))):
        target.click()
        expect(phone.locator("#meanings .checked")).to_have_count(len(move.words))
        press(phone, "Close")
    square(phone, "H8").click()
    press(phone, "What is HUS?")
    expect(phone.locator("#meanings")).to_contain_text("noun")
