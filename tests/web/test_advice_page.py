"""From a screenshot to the move, in Chromium."""

import json
import re
from dataclasses import replace
from itertools import dropwhile

import pytest
from PIL import Image
from playwright.sync_api import expect

from feudbot import Position
from feudbot.rules import square_name
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved
from tests.web.advising import (
    PASTE,
    advised,
    choose,
    laid,
    marked,
    new_tiles,
    open_position_sheet,
    press,
    settled,
    visit,
)
from tests.web.examples import POSITION, SCREENSHOT, played, screenshot, typed

pytestmark = pytest.mark.usefixtures("searched")

BRING = """([kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "game.png"));
  const given = { clipboardData: data, dataTransfer: data, bubbles: true };
  document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, given));
}"""
NO_BOARD = saved(Image.new("RGB", (400, 800), "teal"))


def pick_from_list(page, index):
    page.locator("#aim-all").click()
    page.locator(f"#candidate-{index}").click()
    press(page, "Close")


def test_one_tap_and_the_chooser_lead_to_the_move_and_a_reload_keeps_it(page, server, searched):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    word = advised(page, SCREENSHOT)
    ((_, report),) = searched
    best, third = report.advice.candidates[0], report.advice.candidates[2]
    assert (word, new_tiles(page)) == (best.move.word, laid(best.move))
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
    expect(page.locator("#board .square:not(.new) .tile")).to_have_count(
        len(report.reading.position.placed)
    )
    expect(page.locator("#rack .new")).to_have_count(len(best.move.tiles))

    pick_from_list(page, 2)
    assert settled(page) == third.move.word
    page.locator("#why").click()
    page.locator("#show-reply").click()
    for _ in ("before a reload", "after it"):
        expect(page.locator(".reasons")).to_contain_text(f"You keep {' '.join(third.kept)}")
        assert new_tiles(page) == laid(third.move)
        expect(page.locator("#board")).to_be_in_viewport(ratio=0.9)
        shaded = {square_name(at) for at, share in third.landings if share >= 0.05}
        assert marked(page, "shaded") == shaded - marked(page, "reply") != set()
        page.reload(wait_until="networkidle")
    assert len(searched) == 1
    assert [url for url in asked if not url.startswith(server)] == []


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_a_screenshot_can_be_pasted_or_dropped(desktop, kind):
    visit(desktop)
    desktop.evaluate(BRING, [kind, list(SCREENSHOT)])
    settled(desktop)
    assert desktop.locator("#rack .letter").all_inner_texts() == list(POSITION["rack"])


def test_a_refusal_or_a_silent_server_is_explained_and_loses_nothing(phone, searched):
    word = advised(phone, SCREENSHOT)
    choose(phone, NO_BOARD)
    expect(phone.locator("#refused")).to_contain_text("There is no Wordfeud board")
    expect(phone.locator("#verdict")).to_have_count(0)
    phone.locator("#last-position").click()
    assert (settled(phone), len(searched)) == (word, 1)
    phone.route("**/api/best*", lambda route: route.abort(), times=1)
    choose(phone, json.dumps(typed()).encode())
    expect(phone.locator("#problem")).to_contain_text("check that the computer is on")
    press(phone, "Try again")
    settled(phone)
    expect(phone.locator("#problem")).to_be_hidden()


def test_the_way_back_from_a_refused_picture_lasts_through_a_reload(phone, searched):
    advised(phone, SCREENSHOT)
    pick_from_list(phone, 2)
    word = settled(phone)
    for _ in range(2):
        choose(phone, NO_BOARD)
        expect(phone.locator("#refused")).to_contain_text("There is no Wordfeud board")
        phone.reload(wait_until="networkidle")
    phone.locator("#last-position").click()
    assert (settled(phone), len(searched)) == (word, 1)
    phone.locator("#aim-all").click()
    expect(phone.locator("#candidate-2")).to_have_attribute("aria-pressed", "true")


def test_the_settings_reach_the_search_and_the_unseen_tiles_are_counted(phone, searched):
    advised(phone, json.dumps(typed("HAFFER?")).encode())
    phone.locator("#tiles-left").click()
    counts = dict(text.split() for text in phone.locator("#unseen li").all_text_contents())
    assert (counts["F"], "H" in counts) == ("1", False)
    vowels = sum(int(counts.get(tile, 0)) for tile in "AEIOUYÆØÅ")
    totals = [int(text.split()[0]) for text in phone.locator("#unseen h3").all_text_contents()]
    assert totals == [vowels, 93 - vowels, 1]
    press(phone, "Close")
    press(phone, "Settings")
    phone.get_by_label("Everyday words only").check()
    phone.get_by_label("Thinking time").select_option("Quick")
    press(phone, "Close")
    open_position_sheet(phone)
    phone.get_by_label("Passes or swaps in a row").select_option("1")
    phone.get_by_label("Your score").fill("12")
    phone.get_by_label("The opponent's score").fill("-3")
    phone.get_by_label("The opponent's score").blur()
    phone.get_by_label("The game's language").select_option("English")
    expect(phone.locator("#game-language")).to_have_text("English")
    expect(phone.locator("#overview")).to_contain_text("12 to −3 15 ahead")
    settled(phone)
    thinking, report = searched[-1]
    position = report.reading.position
    assert (thinking.common, thinking.seconds) == (True, 0.5)
    assert (position.language, position.scores, position.passes) == ("en", (12, -3), 1)


def test_an_endgame_shows_its_line_and_how_sure_that_is(phone, searched):
    advised(phone, screenshot(played(1)[-1][0]))
    endgame = searched[0][1].advice.endgame
    told = list(dropwhile(lambda move: move.kind == "pass", reversed(endgame.line)))
    phone.locator("#why").click()
    expect(phone.locator(".line li")).to_have_count(len(told) or 1)
    line = phone.locator("#endgame")
    expect(line).to_contain_text("proven best" if endgame.exact else "not proven")
    expect(line).to_contain_text("Final score: you {}, opponent {}".format(*endgame.final_scores))


def test_without_a_play_it_says_swap_and_warns_of_the_third_pass(phone):
    advised(phone, json.dumps(typed("X", centre="", passes=2)).encode())
    expect(phone.locator(".headline h2")).to_contain_text("Swap")
    expect(phone.locator("#verdict")).to_contain_text("third pass in a row, so it ends the game")
    expect(phone.locator("#rejected, #rack .new")).to_have_count(0)
    expect(phone.locator("#rack .swap")).to_have_count(1)


def test_a_real_screenshot_is_shown_as_its_label_has_it(phone, shared):
    shot = shared / "screenshots" / "nl-android-07.png"
    label = Position.from_dict(json.loads(shot.with_suffix(".json").read_text(encoding="utf-8")))
    advised(phone, shot.read_bytes())
    shown = phone.locator("#board .square:not(.new) .letter").all_inner_texts()
    assert shown == [tile.upper() for _, _, tile in label.placed]
    expect(phone.locator("#notes")).to_contain_text("Placed but not yet played")


def test_a_danish_phone_gets_danish_throughout(new_page):
    page = new_page(locale="da-DK", viewport={"width": 320, "height": 640})
    position = Position.from_dict(POSITION)
    unplayed = draw_screenshot(replace(position, rack=position.rack[1:]), pending=[(8, 7, "E")])
    advised(page, saved(unplayed))
    choose(page, NO_BOARD)
    expect(page.locator("#refused")).to_contain_text("intet Wordfeud-bræt")
    page.locator("#last-position").click()
    expect(page.locator("#notes")).to_contain_text(
        "ikke spillet endnu, og derfor regnet med blandt dine brikker: H9"
    )
    assert (
        re.findall(r"\b(?:the|and|your?|points|move|undefined|null|NaN)\b", page.inner_text("body"))
        == []
    )
    assert page.evaluate(
        "[document.documentElement.lang, document.documentElement.scrollWidth]"
    ) == ["da", 320]
    word = settled(page)
    press(page, "Indstillinger")
    page.get_by_label("Sprog · Language").select_option("English")
    expect(page.locator(".headline")).to_contain_text("Your move")
    assert settled(page) == word


def test_the_page_works_where_nothing_can_be_stored(phone):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    visit(phone)
    phone.evaluate(PASTE, json.dumps(typed()))
    settled(phone)
    expect(phone.locator("#unsaved")).to_contain_text("will not let feudbot store")
