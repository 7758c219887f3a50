"""The list of games, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.messages.catalogue import page_labels
from feudbot.store import database
from tests.stored import filed
from tests.web.advising import (
    advised,
    choose,
    listed,
    open_game_sheet,
    open_position_sheet,
    owner_of,
    press,
    settled,
    square,
    visit,
)
from tests.web.examples import file, played, screenshot, typed
from tests.web.finger import pause

pytestmark = pytest.mark.usefixtures("searched")

INBOX_IS_EMPTY = """() => {
  import("/static/games/inbox.js").then(async (inbox) => (self.kept = await inbox.keptPictures()));
  return self.kept?.length === 0;
}"""
MARKUP = "<img src=x onerror=alert(1)>.png"
# What the first version stored, which every later one must open.
STORED = {
    "advice.positions": [
        {
            "id": "a1",
            "time": 1_700_000_000_000,
            "file": "game.png",
            "position": typed(bonuses=["." * 15] * 15),
            "doubts": [],
            "language_guessed": True,
            "unplayed": [],
        }
    ],
    "advice.view": {"id": "a1"},
    "advice.options": {"common": True, "hints": False, "seconds": None},
    "page-language": "da",
}


def as_files(*positions):
    return [file(json.dumps(p.to_dict()).encode(), f"{at}.png") for at, p in enumerate(positions)]


def test_several_screenshots_fill_in_a_row_each_whose_move_is_the_advice(page, searched):
    positions = [played(seed)[turn][0] for seed, turn in [(1, 2), (2, 4), (1, 4), (3, 6)]]
    visit(page)
    choose(page, *as_files(*positions), file(b"junk", MARKUP))
    rows = listed(page)
    expect(page.locator("#left-out")).to_contain_text(MARKUP)
    expect(rows).to_have_count(3)
    best = {report.reading.position.scores: report.advice.candidates[0] for _, report in searched}
    assert best.keys() == {position.scores for position in positions[1:]}
    for (mine, theirs), candidate in best.items():
        row = rows.filter(has_text=f"{mine}–{theirs}")
        move = candidate.move
        name = f"{move.word} {move.score}" if move.word else re.compile(f" {len(move.tiles)} ")
        expect(row.locator(".move")).to_have_text(name)
        if not candidate.unsure:
            expect(row.locator(".next")).to_contain_text(f"{candidate.win_chance:.0%}")
    page.reload()
    word = listed(page).first.locator(".move").text_content().split()[0]
    rows.first.locator("a").click()
    assert (settled(page), len(searched)) == (word, 3)


def test_a_rows_move_goes_with_a_ban(phone):
    word = advised(phone, json.dumps(typed()).encode())
    expect(listed(phone).locator(".move")).to_contain_text(word)
    words.ban("da", [word])  # as someone else in the household might
    phone.reload()
    assert listed(phone).locator(".move").text_content().split()[0] != word


def test_a_finished_game_is_one_tap_from_its_review(phone, shared):
    visit(phone)
    choose(phone, shared / "cases" / "finished.png")
    expect(phone.locator("#result")).to_contain_text("582")
    expect(phone.locator("#verdict a")).to_have_attribute("href", re.compile("review="))
    listed(phone).locator("a").click()
    expect(phone.locator("html")).to_have_attribute("data-view", "review")


def test_a_game_goes_by_the_opponents_portrait_until_it_is_named(phone, shared):
    advised(phone, (shared / "screenshots-whole" / "nl-ios-01.png").read_bytes())
    assert phone.locator("#overview img").evaluate("(image) => image.naturalWidth") > 0
    row = listed(phone)
    expect(row.locator("img")).to_be_visible()
    open_game_sheet(row).get_by_label("Name", exact=True).fill("Mor")
    expect(row.locator(".opponent")).to_have_text("Mor")


def test_a_deleted_game_can_be_brought_back_also_after_a_reload(phone):
    visit(phone)
    choose(phone, *as_files(played(1)[2][0], played(1)[4][0], played(2)[4][0]))
    rows = listed(phone)
    address = rows.last.locator("a").get_attribute("href")
    for left in 1, 0:
        press(open_game_sheet(rows.last), "Delete the game")
        expect(rows).to_have_count(left)
    phone.goto(address)
    expect(phone.locator("#refused")).to_be_visible()
    expect(phone.locator("#verdict")).to_have_count(0)
    phone.go_back()
    press(phone.locator(".deleted").last, "Undo")
    expect(rows).to_have_count(1)
    assert [len(game) for game in filed(owner_of(phone))] == [2]


def test_two_tabs_keep_their_own_positions(desktop):
    other, racks = desktop.context.new_page(), ("KAFFERS", "BILERNE")
    for page, rack, centre in zip((desktop, other), racks, ("HUS", "SØ"), strict=True):
        page.goto("/")
        choose(page, json.dumps(typed(rack, centre=centre)).encode())
        settled(page)
    for page, rack in zip((desktop, other), racks, strict=True):
        page.reload()
        settled(page)
        expect(page.locator("#rack .letter")).to_have_text(list(rack))


def test_no_old_move_shows_while_a_picture_waits_and_it_outlasts_a_reload(phone):
    advised(phone, json.dumps(typed()).encode())
    phone.route("**/api/games/add*", lambda route: route.abort())
    choose(phone, screenshot(played(1)[4][0]))
    for _ in ("before a reload", "after it"):
        expect(phone.locator("#refused")).to_contain_text("does not answer")
        expect(phone.locator("#verdict, #board:visible")).to_have_count(0)
        phone.reload()
    phone.get_by_role("link", name="Practice").click()
    phone.get_by_role("link", name="My games").first.click()
    expect(phone.locator("#refused")).to_be_visible()
    phone.unroute("**/api/games/add*")
    press(phone, "Try again")
    settled(phone)
    assert len(filed(owner_of(phone))) == 2
    phone.wait_for_function(INBOX_IS_EMPTY)


@pytest.mark.parametrize(("count", "place"), [(1, "#refused"), (2, "#left-out")])
def test_a_reload_before_the_pictures_are_stored_is_said(phone, count, place):
    visit(phone)
    phone.evaluate("() => { Blob.prototype.arrayBuffer = () => new Promise(() => {}); }")
    choose(phone, *as_files(*(played(seed)[4][0] for seed in (1, 2)))[:count])
    phone.locator("#waiting .spinner, #progress").wait_for()
    phone.reload()
    expect(phone.locator(place)).to_contain_text(page_labels("en")["games"]["interrupted"])


def test_an_earlier_turn_says_that_it_is_one(phone):
    visit(phone)
    for turn in 6, 4:
        give(phone, played(1)[turn][0])
    phone.locator("#newer a").click()
    expect(phone.locator("#overview")).to_contain_text("{}–{}".format(*played(1)[6][0].scores))
    expect(phone.locator("#newer")).to_have_count(0)


def test_what_the_first_version_stored_still_opens(phone, searched):
    visit(phone)
    for name, value in STORED.items():
        stored = [f"feudbot.{name}", json.dumps({"format": 1, "value": value})]
        phone.evaluate("([name, text]) => localStorage.setItem(name, text)", stored)
    phone.reload()
    phone.locator(".game a").click()
    settled(phone)
    expect(phone.locator("#notes")).to_contain_text("læst som dansk")
    assert searched[0][0].common


def test_damaged_storage_is_passed_over_and_a_later_format_is_left_alone(phone):
    later = '{"format":2,"value":"new"}'
    visit(phone)
    stored = {"feudbot.advice.view": "{broken", "feudbot.advice.positions": later}
    phone.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    advised(phone, json.dumps(typed()).encode())
    assert phone.evaluate("localStorage['feudbot.advice.positions']") == later


def test_a_correction_in_one_tab_reaches_the_other(desktop):
    advised(desktop, json.dumps(typed()).encode())
    other = desktop.context.new_page()
    other.goto(desktop.url)
    other.locator("#rack .slot").first.click()
    press(other.get_by_role("dialog"), "Z")
    expect(desktop.locator("#rack .letter").first).to_have_text("Z")


def test_a_name_follows_its_game_to_new_screenshots_and_another_phone(new_page):
    first, second, name = new_page(), new_page(), "<b>Moster Åse"

    visit(first)
    give(first, played(1)[4][0])
    open_position_sheet(first).get_by_label("Name", exact=True).press_sequentially(f"{name}\n")
    press(first, "Close")
    expect(first.locator("#overview")).to_contain_text(name)
    for seed, turn in (1, 4), (1, 8), (2, 4):  # the first is the same again
        give(first, played(seed)[turn][0])
        overview = expect(first.locator("#overview"))
        (overview.to_contain_text if seed == 1 else overview.not_to_contain_text)(name)
    press(first, "Settings")
    press(first, "Save or restore")
    with first.expect_download() as download:
        press(first, "Save to a file")

    visit(second)
    press(second, "Settings")
    press(second, "Save or restore")
    with second.expect_file_chooser() as chooser:
        press(second, "Restore from a file")
    chooser.value.set_files(download.value.path())
    expect(second.get_by_role("dialog")).to_contain_text("2 Wordfeud games")
    press(second, "Close")
    expect(second.locator(".game")).to_have_count(2)
    pause(second)
    second.get_by_role("link", name=name).tap()
    scores = played(1)[8][0].scores
    expect(second.locator("#overview")).to_contain_text("{}–{}".format(*scores))


def give(page, position):
    with page.expect_response("**/api/games/last-move*"):
        choose(page, json.dumps(position.to_dict()).encode())


def test_the_advice_says_what_went_before(phone):
    turns = played(1)
    visit(phone)
    give(phone, turns[4][0])
    give(phone, turns[6][0])
    expect(phone.locator("#last-turns")).to_contain_text(turns[5][1].word, ignore_case=True)
    expect(phone.locator("#last-turns")).to_contain_text(turns[4][1].word, ignore_case=True)


def test_a_position_is_moved_out_and_the_games_are_joined_again(phone):
    visit(phone)
    for turn in 4, 6:
        give(phone, played(1)[turn][0])
    open_position_sheet(phone)
    with phone.expect_response("**/api/games/move*"):
        phone.get_by_label("Belongs to the game").select_option(label="A new game")
    assert [len(game) for game in filed(owner_of(phone))] == [1, 1]
    expect(phone.get_by_role("dialog")).to_have_count(0)
    open_game_sheet(listed(phone).first)
    phone.get_by_label("Is the same game as").select_option(index=1)
    expect(phone.locator(".game")).to_have_count(1)
    assert [len(game) for game in filed(owner_of(phone))] == [2]


def test_with_a_damaged_store_a_position_is_advised_corrected_and_filed_later(phone):
    advised(phone, json.dumps(played(2)[6][0].to_dict()).encode())
    database.file().write_bytes(bytes(8192))
    choose(phone, json.dumps(typed()).encode())
    expect(phone.locator("#not-filed")).to_contain_text("damaged")
    phone.locator("#rack .slot").first.click()
    press(phone.get_by_role("dialog"), "Z")
    expect(phone.locator("#rack .letter").first).to_have_text("Z")
    settled(phone)
    database.recover()
    phone.reload()
    settled(phone)
    expect(phone.locator("#not-filed")).to_have_count(0)
    assert ["ZAFFERS"] in filed(owner_of(phone))


def test_corrections_outlast_a_lost_connection_and_a_reload(desktop):
    advised(desktop, json.dumps(typed()).encode())
    desktop.route("**/api/games/correct", lambda route: route.abort())
    square(desktop, "K8").focus()
    desktop.keyboard.type("ene")
    expect(desktop.locator("#problem")).to_contain_text("does not answer")
    expect(desktop.locator("#unsent")).to_be_visible()
    desktop.unroute("**/api/games/correct")
    desktop.reload()
    expect(desktop.locator("#board .square:not(.new) .letter")).to_have_text(list("HUSENE"))
