"""Both puzzles, played through in Chromium."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from feudbot import words
from tests.puzzles.examples import DAY, set_clock
from tests.web.finger import pause
from tests.web.puzzling import on_rack, press, square, visit

MARKUP = "<img src=x>Åse"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    set_clock(monkeypatch)


@pytest.fixture
def few_words(tmp_path):
    (tmp_path / "words.txt").write_text("rule\nrules\nyes\neasy\nstar\ntry", encoding="utf-8")
    words.import_list(tmp_path / "words.txt", "en")
    return tmp_path / "words.txt"


def test_three_plays_by_keyboard_hints_and_a_pass(desktop, few_words):
    page, preview = desktop, desktop.locator("#preview")
    page.goto("/puzzles")
    expect(square(page, "D4")).to_be_visible()
    square(page, "D4").focus()
    page.keyboard.type("ru")
    expect(preview).to_have_text("RU is too short: a word needs 3 letters.")
    press(page, "Recall")
    press(page, "Shuffle")
    square(page, "D4").focus()
    page.keyboard.type("rule")
    expect(preview).to_have_text("RULE: 10 points")
    page.keyboard.press("Enter")
    expect(page.locator("#strip")).to_contain_text("Play 2 of 3")

    page.reload()
    expect(page.locator("#score")).to_have_text("10")
    press(page, "Hint: where?")
    expect(page.locator("#board .hint")).to_have_count(1)
    press(page, "Hint: how big?")
    press(page, "Show the answer")
    expect(preview).to_have_class("good")
    press(page, "Play")
    expect(page.locator("#strip")).to_contain_text("Play 3 of 3")
    press(page, "Pass")
    press(page, "Yes, pass")

    best = page.get_by_role("button", name="The best possible, proven")
    best.click()
    expect(best).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".line").first).to_contain_text("RULE 10")
    expect(page.locator("#actions")).to_be_hidden()
    press(page, "Next level: Medium")
    expect(page.locator("#strip")).to_contain_text("Play 1 of 3")


def test_free_grid_on_a_danish_phone(new_page, monkeypatch):
    page = new_page("phone", locale="da-DK")
    preview, score = page.locator("#preview"), page.locator("#score")
    page.goto("/puzzles?puzzle=free-grid&language=da")
    press(page, "Aflever")
    expect(preview).to_have_text("Brættet er tomt.")
    expect(page.get_by_label("Ordenes sprog")).to_have_value("da")
    expect(page.get_by_label("Ordenes sprog")).to_be_in_viewport(ratio=1)
    pause(page)
    square(page, "C3").tap()
    for tile in "H, 3", "A, 7", "V, 2", "blank, 7":
        on_rack(page, tile).tap()
    press(page, "X")
    expect(score).to_have_text("38")
    press(page, "Tjek ord")
    expect(preview).to_have_text("HAVX står ikke i ordlisten.")
    expect(page.locator("#board .bad")).to_have_count(4)

    page.reload()
    for start, end, letter in ("F3", "F9", "X"), ("F9", "F3", "N"):  # it forgets, and asks again
        square(page, start).drag_to(square(page, end))
        press(page, letter)
        expect(square(page, end)).to_have_text(f"{letter} 7")
    press(page, "Aflever")
    page.get_by_label("Kaldenavn").fill(MARKUP)
    page.keyboard.press("Enter")
    sheet = page.get_by_role("dialog", name="Du fik 38 point")
    expect(sheet).to_contain_text("Du er nummer 1 i dag.")
    expect(sheet.get_by_role("row").first).to_have_text("HAVN19 × 238")
    press(page, "Kopiér som udfordring")
    expect(sheet.get_by_role("button", name="Kopieret")).to_be_visible()
    expect(page.locator("#standings")).to_contain_text("Botten")
    expect(page.locator("#standings")).to_contain_text(f"1. {MARKUP}38")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    set_clock(monkeypatch, DAY + timedelta(days=1))
    page.goto("/puzzles")
    expect(score).to_have_text("0")
    pause(page)
    page.get_by_role("button", name=MARKUP).tap()
    expect(page.locator("dialog .tile .letter")).to_have_text(list("HAVN"))


def test_midnight_leaves_the_grid_and_offers_the_new_day(desktop, monkeypatch, few_words):
    page = desktop
    page.clock.install()
    page.goto("/puzzles?puzzle=free-grid")
    square(page, "A1").click()
    page.keyboard.type("rule")
    page.keyboard.press("Escape")  # asks first
    press(page, "Close")
    expect(page.locator("#countdown")).to_contain_text("New puzzles in 1")
    set_clock(monkeypatch, DAY + timedelta(days=1), "00:00")
    page.clock.fast_forward("12:00:00")
    press(page, "Hand in")
    page.get_by_label("Screen name").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Only today's puzzle counts")).to_be_visible()
    press(page, "Close")
    press(page, "Go to today")
    expect(page.locator("#day")).to_have_value("2027-03-15")
    page.locator("#day").fill(str(DAY))
    expect(page.locator("#board .tile")).to_have_count(4)
    expect(page.get_by_role("button", name="Show the bot's grid")).to_be_visible()


@pytest.mark.parametrize("text", ['{"form', '{"format": 1, "value": [[[0, 0, "Q"]]]}'])
def test_unreadable_progress_is_named_and_can_be_begun_anew(desktop, few_words, text):
    page, key = desktop, f"feudbot.puzzle.three-plays.{DAY}.en.easy"
    page.goto("/openapi.json")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
    expect(visit(page, "/puzzles").locator("#notices .notice").first).to_contain_text("is damaged")
    press(page, "Pass")
    press(page, "Yes, pass")
    expect(page.locator("#strip")).to_contain_text("Play 2 of 3")
    expect(visit(page, "/puzzles").locator("#strip")).to_contain_text("Play 2 of 3")
    expect(page.locator("#notices")).to_be_empty()


def test_a_game_keeps_its_par_when_the_words_change(desktop, few_words):
    desktop.goto("/puzzles")
    square(desktop, "D4").focus()
    desktop.keyboard.type("rule")
    expect(desktop.locator("#preview")).to_have_class("good")
    press(desktop, "Play")
    expect(desktop.locator("#strip")).to_contain_text("Play 2 of 3")
    before = desktop.locator("#strip .about").text_content()
    words.reset_list("en")
    desktop.reload()
    expect(desktop.locator("#strip .about")).to_have_text(before)
