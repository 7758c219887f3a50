"""The coach's cards and progress, in Chromium."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.coach import plan, schedule
from tests.stored import IDA, ask
from tests.web import playing, puzzling
from tests.web.advising import laid, new_tiles, press
from tests.web.finger import Finger
from tests.web.fitting import SMALL_SCREENS, assert_fits, turn_to
from tests.web.training import (
    MARKUP,
    card_on_show,
    give_up,
    give_up_all,
    judged,
    letters,
    lost_game,
    mistake_on,
    put_progress,
    put_words,
    visit,
)

pytestmark = pytest.mark.usefixtures("short_training")


def test_from_a_lost_game_through_its_review_to_its_cards_and_back_on_a_later_day(
    phone, monkeypatch
):
    game = lost_game()
    visit(phone, "/")
    phone.locator(".game > a").click()
    phone.locator("#review-train").wait_for()
    expect(phone.locator(".result")).to_contain_text("lost")
    review = ask("POST /api/games/review", owner=IDA, game=game)
    phone.locator("#review-worst").click()
    worst = review["turns"][review["mistakes"][0]]
    expect(phone.locator(".lesson .kind")).to_have_text(worst["mistake_name"])
    phone.go_back()
    phone.get_by_role("link", name="Train on these mistakes").click()

    first = card_on_show(phone)
    verdict = mistake_on(first).verdict
    best = verdict.best.move
    playing.lay(phone, [(0, 0, best.placements[0][2])])
    press(phone, "Check")
    judged(phone, "objection")
    press(phone, "Recall")
    playing.lay(phone, best.placements)
    phone.reload()
    expect(phone.locator("[data-badge]")).to_have_attribute("data-badge", str(best.score))
    press(phone, "Check")
    judged(phone, "right")
    phone.locator("#move-played").click()
    assert new_tiles(phone) == laid(verdict.played.move)
    expect(phone.locator("#lesson > p").first).to_be_visible()
    press(phone, "Next")

    second = card_on_show(phone)
    for _ in "asked", "sure":
        playing.press(phone, "Pass")
    judged(phone, "wrong")
    expect(phone.locator(".choices small")).to_have_text(["Best", "In the game", "Your answer"])
    press(phone, "Next")
    done = {first, second, *give_up_all(phone)}
    expect(phone.locator("#finish")).to_contain_text(f"You got 1 of {len(done)} right")

    phone.get_by_role("link", name="Go to today's training").click()
    expect(phone.locator("#today")).to_contain_text("Today's training")
    phone.goto("/train?cards=today")
    assert done.isdisjoint(give_up_all(phone))
    later = schedule.today() + timedelta(days=7)
    monkeypatch.setattr(schedule, "today", lambda: later)
    phone.get_by_role("link", name="Coach").click()
    press(phone, "Start")
    assert {first, second} <= set(give_up_all(phone))


def test_a_position_fits_small_screens_and_a_deleted_game_says_so(phone):
    game = lost_game()
    visit(phone, f"/train?game={game}")
    card_on_show(phone)
    for parts in ("#rack", "#check", "#give-up"), ("#card-status", ".choices", "#next"):
        for screen in SMALL_SCREENS:
            if screen != "with a banner":
                turn_to(phone, screen)
                assert_fits(phone, "#board", *parts)
        if "#give-up" in parts:
            give_up(phone)
    press(phone, "Next")
    card_on_show(phone)
    ask("POST /api/games/delete", owner=IDA, game=game, cards=True)
    phone.locator("#give-up").click()
    expect(phone.locator("#refused")).to_contain_text("That game is not here")
    assert not phone.get_by_text("so it was skipped").is_visible()


def test_a_card_that_was_left_in_another_language_does_not_come_back(phone):
    put_words()
    visit(phone, "/train?cards=today")
    give_up(phone)
    for language, title in ("da", "Kort 2 af 2"), ("en", "Card 2 of 2"):
        puzzling.store(phone, {"page-language": language})
        phone.reload()
        phone.locator("#card").wait_for()
        assert phone.locator("#card-title").inner_text() == title


def test_word_cards_by_tap_and_by_key(phone):
    put_words()
    visit(phone)
    expect(phone.locator("#today")).to_contain_text("2 cards")
    expect(phone.locator("main button")).to_have_count(1)
    press(phone, "Start")
    card_on_show(phone)
    playing.tile(phone, letters(phone, "rack").replace("Q", "")[0]).click()
    playing.tile(phone, "Q").click()
    assert letters(phone, "pattern") == "QAT"
    finger = Finger(phone)
    finger.double_tap(phone.locator("#check"), apart=0.9)
    judged(phone, "right")
    expect(phone.locator(".meaning")).to_contain_text("noun")
    expect(phone.locator(".meaning a")).to_have_attribute(
        "href", "https://en.wiktionary.org/wiki/qat"
    )
    phone.reload()
    press(phone, "Rejected in Wordfeud?")
    with phone.expect_response("**/ban"):
        press(phone, "Ban the word")
    assert "QAT" in words.own_words("en").banned
    with phone.expect_response("**/undo"):
        press(phone, "Undo")
    finger.double_tap(phone.locator("#next"), apart=0.9)

    expect(phone.locator("#card-title")).to_have_text("Card 2 of 2")
    judged(phone, "question")
    phone.keyboard.type("tsrxn")
    press(phone, "Shuffle")
    press(phone, "Undo")
    phone.go_back()
    press(phone, "Continue")
    card_on_show(phone)
    assert letters(phone, "pattern") == "TSR"
    phone.keyboard.type("naei\n")
    judged(phone, "wrong")
    assert letters(phone, "pattern") == "RETAINS"
    phone.keyboard.press("Enter")
    expect(phone.locator("#finish")).to_contain_text("1 of 2 right")


def test_a_card_stays_while_others_arrive_and_outlasts_a_lost_connection(phone, monkeypatch):
    monkeypatch.setattr(plan, "_SELF_PLAYED", 1)
    put_words()
    held = []
    phone.route("**/api/train/prepare", lambda route: held.append(route), times=1)
    visit(phone, "/train?cards=today")
    first = card_on_show(phone)
    playing.tile(phone, "Q").click()
    held.pop().continue_()
    expect(phone.locator("#card-title")).to_have_text("Card 1 of 3")
    assert (card_on_show(phone), letters(phone, "pattern")) == (first, "QAT")
    phone.route("**/api/train/answer", lambda route: route.abort(), times=1)
    press(phone, "Check")
    expect(phone.locator("#card-status")).to_contain_text("does not answer")
    press(phone, "Check")
    judged(phone, "right")

    other = phone.context.new_page()
    other.goto("/train?cards=today")
    expect(other.locator("#card header")).to_contain_text("A position from a computer game")
    give_up(other)
    press(phone, "Next")
    expect(phone.locator("#card-title")).to_have_text("Card 3 of 3")


def test_the_progress_in_danish_and_for_one_language(new_page):
    put_progress([0, 1, 4])
    visit(page := new_page(locale="da-DK"))
    expect(page.locator("#headline")).to_contain_text("Du taber 13,0 ±")
    expect(page.locator("#trend")).to_contain_text("Der skal nogle uger")
    curve = page.locator("#my-progress .curve")
    for part in "rect", "circle", "li":
        expect(curve.locator(part)).to_have_count(3)
    steps = [sign for sign in curve.locator("path").get_attribute("d") if sign.isalpha()]
    assert steps == ["M", "M", "L"]  # the weeks without a game are a gap
    expect(page.locator("#work-on")).to_contain_text("alle syv brikker")
    expect(page.locator("#sevens")).to_contain_text("3 af 6")
    page.locator("#kinds summary").last.click()
    expect(page.locator("#kinds svg:visible")).to_have_count(1)
    expect(page.locator("#opponents li")).to_have_text(f"{MARKUP} 0 vundet, 3 tabt")

    page.get_by_label("Spillets sprog").select_option("en")
    page.reload()
    expect(page.locator("#my-progress")).to_contain_text("ingen tal endnu")
    press(page, "Start")
    expect(page.locator("#card header")).to_contain_text("Engelsk")


def test_the_progress_fills_in_as_a_game_is_judged(phone, monkeypatch):
    monkeypatch.setattr("feudbot.service.coach.training._Session.next_job", lambda _: None)
    lost_game()
    visit(phone)
    expect(phone.locator("#my-progress:not(:has(.spinner))")).to_contain_text("3 turns in 1 game")
