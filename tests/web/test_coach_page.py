"""Coach me, in Chromium: what is hidden, and what the record is told."""

import json
import re

import pytest
from playwright.sync_api import expect

from feudbot.rules import square_name
from feudbot.service.history.shelf import Shelf
from tests.game_cards import card_count, give_card
from tests.stored import IDA, file_position
from tests.web import playing, puzzling
from tests.web.advising import (
    choose,
    laid,
    listed,
    new_tiles,
    open_game_sheet,
    owner_of,
    settled,
    square,
    visit,
)
from tests.web.examples import played, typed

pytestmark = pytest.mark.usefixtures("searched")

HUS = json.dumps(typed()).encode()


def coached(page, data=HUS):
    page.goto("/openapi.json")
    puzzling.store(page, {"advice.options": {"coached": True}})
    visit(page)
    choose(page, data)
    page.locator("#invitation").wait_for()


def try_at(page, at, *slots):
    square(page, at).click()
    for slot in slots:
        page.locator(f'#laying-rack [data-slot="{slot}"]').click()
    page.locator("#rate").click()


def record(page):
    """The newest position, once the page has told all that it has to tell."""
    page.wait_for_function("() => !localStorage['feudbot.advice.help']?.includes('route')")
    shelf = Shelf(owner_of(page))
    return shelf.game(next(iter(shelf.headings))).positions[-1]


def test_a_try_is_graded_and_hints_come_without_the_answer(phone, searched):
    coached(phone)
    try_at(phone, "A1", 4, 5)
    phone.locator("#my-move .warning").wait_for()
    phone.go_back()
    try_at(phone, "K8", 2)
    expect(phone.locator("#my-verdict .warning")).to_contain_text("HUSF")
    expect(phone.locator("#grade")).to_have_count(0)
    try_at(phone, "K8", 4)
    expect(phone.locator("#grade")).to_have_attribute("data-grade", "blunder")
    best, [mine] = searched[-1][1].advice.candidates[0], searched[-1][1].advice.yours
    expect(phone.locator("#my-verdict")).to_contain_text(f"{best.value - mine.value:.0f}")
    try_at(phone, "K8", 4, 0)
    expect(phone.locator(".headline h2")).to_have_text("HUSEK")
    assert (record(phone).first_try.word, record(phone).hinted) == ("HUSE", False)

    phone.locator("#hint").click()
    first = square_name(best.move.placements[0][:2])
    expect(square(phone, first)).to_have_class(re.compile("hint"))
    expect(phone.locator("#hints")).not_to_contain_text(str(best.move.score))
    phone.locator("#hint").press("Enter")
    phone.reload(wait_until="networkidle")
    expect(phone.locator("#hints")).to_contain_text(str(best.move.score))
    assert best.move.word not in phone.locator("body").text_content()
    expect(listed(phone).locator(".move")).to_have_count(0)
    assert (record(phone).hinted, record(phone).advised) == (True, ())

    phone.locator(".game a").click()
    phone.locator("#reveal").click()
    assert (settled(phone), new_tiles(phone)) == (best.move.word, laid(best.move))
    assert (record(phone).first_try.word, record(phone).advised) == ("HUSE", (best.move,))


def test_a_swap_and_a_pass_can_be_tried(phone):
    coached(phone, json.dumps(typed("[CH]AAA?RS", "es", "SOL")).encode())
    phone.locator("#lay").click()
    phone.locator("#try-swap").click()
    for slot in 0, 4:
        phone.locator(f'dialog [data-slot="{slot}"]').press("Enter")
    phone.locator(".answers .primary").press("Enter")
    phone.locator("#grade").wait_for()
    phone.reload()
    expect(phone.locator(".headline h2")).to_have_text("Swap 2 tiles")
    phone.locator("#lay").click()
    phone.locator("#try-pass").click()
    phone.locator(".answers .primary").press("Enter")
    expect(phone.locator(".headline h2")).to_have_text("Pass")
    assert (sorted(record(phone).first_try.tiles), record(phone).advised) == (["?", "CH"], ())

    phone.locator("#tell-me").click()
    phone.locator("#lay").click()
    phone.locator("#try-swap").click()
    phone.locator('dialog [data-slot="4"]').press("Enter")
    phone.locator(".answers .primary").press("Enter")
    expect(phone.locator(".headline h2")).to_have_text("Swap 1 tile")
    assert not phone.locator("#how").count()  # which would advise it


def test_the_switch_stays_with_its_game_and_a_new_game_starts_as_the_last_choice(phone):
    def is_coached(seed, turn):
        choose(phone, json.dumps(played(seed)[turn][0].to_dict()).encode())
        expect(phone.locator("#rack .letter")).to_have_count(7)
        phone.locator("#gist, #invitation").wait_for()
        return phone.locator("#coach-me").get_attribute("aria-pressed") == "true"

    visit(phone)
    assert not is_coached(1, 4)
    (other := phone.context.new_page()).goto(phone.url)
    settled(other)
    phone.locator("#coach-me").click()
    for page in phone, other:
        expect(page.locator("#invitation")).to_be_visible()
        assert new_tiles(page) == ()
    other.close()
    try_at(phone, "A1", 0)
    phone.go_back()
    assert is_coached(2, 4) and not record(phone).advised
    with phone.expect_response("**/api/games/set*"):
        phone.locator("#tell-me").click()
    settled(phone)
    assert record(phone).advised
    assert (is_coached(1, 6), is_coached(3, 4)) == (True, False)


def test_help_that_could_not_be_told_is_told_later_and_spoils_the_try(phone):
    held = []
    phone.route("**/api/best*", lambda route: held.append(route), times=1)
    phone.route("**/api/games/hinted*", lambda route: route.abort())
    with phone.expect_request("**/api/best*"):
        coached(phone)
    phone.locator("#hint").click()  # before the search has ended
    with phone.expect_request("**/api/games/hinted*"):
        held[0].continue_()
    phone.unroute_all()
    try_at(phone, "K8", 4)
    phone.locator("#grade").wait_for()
    assert (record(phone).hinted, record(phone).first_try) == (True, None)


def test_a_position_with_no_game_has_the_switch_too(phone, home):
    home.mkdir()
    (home / "feudbot.db").mkdir()  # so that nothing can be filed
    coached(phone)
    expect(phone.locator("#not-filed")).to_be_visible()
    phone.locator("#tell-me").click()
    settled(phone)
    phone.locator("#coach-me").click()
    phone.reload()
    expect(phone.locator("#invitation")).to_be_visible()


def test_hints_first_becomes_coaching_in_the_games_that_are_going_on(phone):
    file_position(played(1)[4][0])
    phone.goto("/openapi.json")
    puzzling.store(phone, {"advice.options": {"hints": True, "sure": True}, "play.owner": IDA})
    phone.goto("/")
    expect(listed(phone).locator(".move")).to_have_count(0)
    choose(phone, HUS)
    phone.locator("#invitation").wait_for()
    assert [game.coached for game in Shelf(IDA).headings.values()] == [True, True]
    options = phone.evaluate("JSON.parse(localStorage['feudbot.advice.options']).value")
    assert options == {"coached": True, "sure": True}


def test_deleting_a_game_asks_about_its_cards_and_undo_brings_them_back(phone):
    give_card(file_position(typed(), IDA)["game"], IDA)
    phone.goto("/openapi.json")
    puzzling.store(phone, {"play.owner": IDA})
    phone.goto("/")
    for with_cards in True, False:
        open_game_sheet(listed(phone)).locator(".danger").click()
        phone.locator("#with-cards").set_checked(with_cards)
        phone.locator(".answers .primary").press("Enter")
        phone.locator(".deleted").wait_for()
        assert card_count(IDA) == (not with_cards)
        phone.locator(".deleted .link").press("Enter")
        expect(phone.locator(".game")).to_have_count(1)
        assert card_count(IDA) == 1


def test_deleting_a_practice_game_asks_about_its_cards(phone):
    key = playing.key_of(playing.sit(phone))
    give_card(key.game, key.owner, is_practice=True)
    playing.press(phone, "Practice games")
    phone.locator(".game-row > :last-child").click()
    playing.press(phone, "Delete")
    phone.locator("#with-cards").check()
    with phone.expect_response("**/games/delete*"):
        phone.locator(".answers .primary").press("Enter")
    assert card_count(key.owner) == 0
