"""The analysis and the recent games, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.rules import spell
from feudbot.store import database
from tests.stored import filed
from tests.web.advising import (
    advised,
    choose,
    laid,
    new_tiles,
    owner_of,
    press,
    settled,
    square,
    visit,
)
from tests.web.examples import file, played, screenshot, typed
from tests.web.finger import pause

pytestmark = pytest.mark.usefixtures("searched")

MORE = "More about the game"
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


def test_several_screenshots_give_the_analysis(page):
    turns = played(1)[:5]
    visit(page)
    choose(page, *(screenshot(turns[at][0]) for at in (4, 0, 2)), file(b"junk", MARKUP))
    listed = page.locator("button.turn b")
    expect(listed).to_have_text([move.word for _, move in turns[:4]])
    expect(page.locator("#left-out")).to_contain_text(f"{MARKUP} is left out")
    expect(page.locator(".figures")).to_contain_text("{}–{}".format(*turns[4][0].scores))
    listed.nth(2).click()
    page.reload()
    expect(page.locator(".lesson")).to_contain_text("Turn 3")
    assert new_tiles(page, ".analysis") == laid(turns[2][1])
    page.locator("#analysis-move-best").click()
    assert new_tiles(page, ".analysis") not in ((), laid(turns[2][1]))
    press(page, "Open this position")
    settled(page)
    assert "".join(page.locator("#rack .letter").all_inner_texts()) == "".join(
        turns[2][0].rack
    ).replace("?", "")


def test_scores_that_disagree_with_the_moves_are_named_in_danish_too(new_page):
    page, (first, second) = new_page(locale="da-DK"), (played(1)[at][0].to_dict() for at in (2, 4))
    second["scores"][0] += 100
    visit(page)
    choose(page, json.dumps(first).encode(), file(json.dumps(second).encode(), "sidst.png"))
    expect(page.locator(".analysis")).to_contain_text("Pointene i sidst.png passer ikke")


def test_recent_positions_are_grouped_into_games_to_switch_analyse_or_delete(phone):
    positions = [played(1)[2][0], played(2)[4][0], played(1)[4][0]]
    visit(phone)
    for position in [*positions, positions[-1]]:
        with phone.expect_response("**/api/best*"):
            choose(phone, json.dumps(position.to_dict()).encode())
    phone.reload()
    press(phone, "Games")
    games = phone.locator(".game")
    expect(games).to_have_count(2)
    press(games.first, MORE)
    expect(games.first.locator(".positions button")).to_have_count(2)
    games.last.locator("h3 button").click()
    expect(phone.locator("#overview")).to_contain_text(
        "you {}, opponent {}".format(*positions[1].scores)
    )

    press(phone, "Games")
    press(games.last, "Analyse")
    expect(phone.locator(".analysis")).to_contain_text("one screenshot only")
    press(phone, "Games")
    for name in MORE, "Delete", "Undo":
        press(games.first, name)
    expect(games.first.locator("h3")).to_be_visible()
    press(games.last, MORE)
    press(games.last, "Delete")
    expect(games.last).to_contain_text("Undo")
    phone.reload()
    expect(phone.locator("#welcome")).to_be_visible()
    assert [len(game) for game in filed(owner_of(phone))] == [2]


def test_what_the_first_version_stored_still_opens(phone, searched):
    visit(phone)
    for name, value in STORED.items():
        stored = [f"feudbot.{name}", json.dumps({"format": 1, "value": value})]
        phone.evaluate("([name, text]) => localStorage.setItem(name, text)", stored)
    phone.reload()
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
    other.goto("/")
    other.locator("#rack .slot").first.click()
    press(other.get_by_role("dialog"), "Z")
    expect(desktop.locator("#rack .letter").first).to_have_text("Z")


def test_a_name_follows_its_game_to_new_screenshots_and_another_phone(new_page):
    first, second, name = new_page(), new_page(), "<b>Moster Åse"

    def give(page, seed, turn):
        with page.expect_response("**/api/best*"):
            choose(page, json.dumps(played(seed)[turn][0].to_dict()).encode())

    visit(first)
    give(first, 1, 4)
    press(first, "Games")
    press(first, MORE)
    first.get_by_label("Name", exact=True).press_sequentially(f"{name}\n")
    expect(first.locator(".game h3")).to_contain_text(name)
    press(first, "Close")
    expect(first.locator("#overview")).to_contain_text(name)
    for seed, turn in (1, 4), (1, 8), (2, 4):  # the first is the same again
        give(first, seed, turn)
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
    press(second, "Games")
    expect(second.locator(".game")).to_have_count(2)
    pause(second)
    second.get_by_role("button", name=name).tap()
    scores = played(1)[8][0].scores
    expect(second.locator("#overview")).to_contain_text("you {}, opponent {}".format(*scores))


def give(page, position):
    with page.expect_response("**/api/games/advised*"):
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
    press(phone, "Settings")
    with phone.expect_response("**/api/games/move*"):
        phone.get_by_label("Belongs to the game").select_option(label="A new game")
    assert [len(game) for game in filed(owner_of(phone))] == [1, 1]
    press(phone, "Close")
    press(phone, "Games")
    press(phone.locator(".game").first, MORE)
    phone.get_by_label("Is the same game as").select_option(index=1)
    expect(phone.locator(".game")).to_have_count(1)
    assert [len(game) for game in filed(owner_of(phone))] == [2]


def test_a_skipped_turn_is_judged_once_its_rack_is_typed_and_again_after_a_ban(phone):
    turns = played(1)
    visit(phone)
    choose(phone, *(json.dumps(turns[at][0].to_dict()).encode() for at in (0, 4)))
    phone.locator("button.turn").nth(2).click()
    phone.locator("#type-rack").click()
    phone.get_by_role("dialog").get_by_role("textbox").fill(spell(turns[2][0].rack))
    with phone.expect_response("**/api/games/review*") as answered:
        press(phone, "Use")
    best = answered.value.json()["games"][0]["turns"][2]["top"]["word"]
    expect(phone.locator(".lesson")).to_contain_text("Open this position")
    words.allow("da", ["zox"])
    words.ban("da", [best])
    press(phone, "Settings")
    with phone.expect_response("**/api/games/review*") as answered:
        press(phone, f"Lift the ban on {best}")
    assert answered.value.json()["games"][0]["turns"][2]["top"]["word"] == best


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
    expect(phone.locator("#not-filed")).to_have_count(0)
    assert ["ZAFFERS"] in filed(owner_of(phone))


def test_corrections_outlast_a_lost_connection_and_a_reload(desktop):
    advised(desktop, json.dumps(typed()).encode())
    desktop.route("**/api/games/correct", lambda route: route.abort())
    square(desktop, "K8").focus()
    desktop.keyboard.type("ene")
    expect(desktop.locator("#problem")).to_contain_text("does not answer")
    desktop.unroute("**/api/games/correct")
    desktop.reload()
    expect(desktop.locator("#board .letter")).to_have_text(list("HUSENE"))
