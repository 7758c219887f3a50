import pytest
from playwright.sync_api import expect

from feudbot.play import teacher
from tests.web.examples import file, smudged, typed
from tests.web.fitting import SMALL_SCREENS, assert_fits, turn_to
from tests.web.playing import lay, press, says, settled, sit


def fits_every_screen(page, *together):
    # The banner stays up, so it comes last.
    for screen in sorted(SMALL_SCREENS, key=lambda screen: screen == "with a banner"):
        turn_to(page, screen)
        assert_fits(page, *together)


@pytest.mark.parametrize("screen", SMALL_SCREENS)
def test_the_board_the_rack_and_play_fit_together(new_page, screen):
    page = sit(new_page(locale="da-DK"), timer=60, hints=3)
    turn_to(page, screen)
    assert_fits(page, "#board", "#scoreboard", "#rack", "#primary")


def test_two_people_see_the_board_and_the_way_to_their_tiles(phone):
    sit(phone, opponent="person", names=("Ida Marie Kirkegaard", "Bo"))
    fits_every_screen(phone, "#board", "#scoreboard", "#show-tiles")


def test_a_screenshot_is_checked_beside_its_rack_and_start(phone):
    phone.goto("/play")
    phone.locator("[name=language]").select_option("da")
    phone.locator("#setup [type=file]").set_input_files(file(smudged(typed(), (7, 8))))
    expect(phone.locator("#read-board .doubt")).to_have_count(1)
    fits_every_screen(phone, "#read-board", "#read-rack", "#read-controls .primary")


def test_a_games_analysis_steps_beside_its_board(phone, monkeypatch):
    monkeypatch.setattr(teacher, "EFFORT", 0.02)
    lay(sit(phone), [(6, 7, "A")])
    press(phone, "Play")
    settled(phone)
    for name in ("Resign", "Resign", "Review the game"):
        press(phone, name)
    phone.locator("#review-turn-0").click()
    fits_every_screen(phone, "#report .board", "#review-previous", "#review-next")


def test_a_hint_and_a_lesson_show_on_the_first_screen(phone, monkeypatch):
    monkeypatch.setattr(teacher, "EFFORT", 0.02)
    turn_to(page := sit(phone, teacher=True), "short")
    press(page, "Hint")
    says(page, "Hint: lay tiles on")
    for _ in range(2):
        press(page, "Pass")
    settled(page)
    assert page.evaluate("scrollY") == 0
    assert_fits(page, "#board", "#lesson-cue", "#rack", "#primary")
    cost = page.locator("#notes .lesson").inner_text().split(" cost ")[1].split()[0]
    says(page, f"Teacher\N{MINUS SIGN}{cost}")
    page.locator("#lesson-cue").click()
    expect(page.locator("#notes .lesson")).to_be_in_viewport(ratio=0.99)


def test_a_long_name_does_not_widen_the_page(phone):
    page = sit(phone)
    for name in ("Practice games", "More about Game 1"):
        press(page, name)
    page.get_by_role("dialog").last.get_by_role("textbox").fill("W" * 40)
    press(page, "Rename")
    press(page, "More about " + "W" * 40)
    expect(page.get_by_role("button", name="Close").last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
