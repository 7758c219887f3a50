"""Each state of the advice page on the small screens. A test turns one page to all of them."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.advising import advised, choose, listed, press, settled, square, visit
from tests.web.examples import SCREENSHOT, smudged, typed
from tests.web.fitting import SMALL_SCREENS, assert_fits, turn_to
from tests.web.test_asking_page import lay

pytestmark = pytest.mark.usefixtures("searched")

ANSWER = (".headline", "#tiles-left", "#rejected", "#choose")
BANNERS = {
    "#unsaved": "(await import('/static/shared/unsaved.js')).showUnsaved('full')",
    "#app-status": "(await import('/static/app/status.js')).tell('engine', 'unstarted', () => {})",
}


@pytest.fixture
def danish(new_page):
    """Its labels are the longer ones."""
    return new_page(locale="da-DK")


def fitted(page, board, *others):
    """Gives the board's place and width on each screen."""
    boxes = []
    for screen in SMALL_SCREENS:
        turn_to(page, screen)
        assert_fits(page, board, *others)
        boxes.extend(page.locator(board).bounding_box()[key] for key in ("x", "y", "width"))
        page.locator("#problem button").evaluate_all("all => all.forEach((one) => one.click())")
    return boxes


def test_the_board_stays_put_from_the_wait_to_the_answer_a_threat_and_my_move(danish):
    held = []
    danish.route("**/api/best*", lambda route: held.append(route), times=1)
    visit(danish)
    with danish.expect_request("**/api/best*"):
        choose(danish, SCREENSHOT)
    boxes = fitted(danish, "#board", "#rack", "#verdict .thinking", "#choose")
    held[0].continue_()
    settled(danish)
    assert fitted(danish, "#board", "#rack", *ANSWER) == boxes

    danish.locator("#board :is([data-at=K10], [data-at=L9]):not(.new)").first.click()
    danish.locator("#threat-0").wait_for()
    summary = "#threats [role=status] > p:first-child"
    assert fitted(danish, "#board", "#rack", summary, "#correct-square", "#choose") == boxes
    danish.keyboard.press("Escape")

    danish.locator("#lay").click()
    lay(danish, "A1", 0)
    danish.locator("#rate").click()
    danish.locator("#my-move .warning").wait_for()
    assert fitted(danish, "#laying-board", "#laying-rack", "#rate", "#my-move .warning") == boxes


def test_a_doubt_is_seen_with_each_hint_and_with_the_answer(danish):
    options = json.dumps({"format": 1, "value": {"coached": True}})
    danish.add_init_script(f"localStorage['feudbot.advice.options'] = {options!r}")
    visit(danish)
    choose(danish, smudged(typed(), (7, 8)))
    danish.locator('#verdict[aria-busy="false"] #hint').wait_for()
    fitted(danish, "#board", "#rack", "#coach-actions", "#confirm-0", "#choose")
    for _ in range(2):
        danish.locator("#hint").press("Enter")
        fitted(danish, "#board", "#rack", "#hints", "#confirm-0", "#choose")
    danish.locator("#reveal").press("Enter")
    fitted(danish, "#board", "#rack", "#doubts li", *ANSWER)


def test_a_position_by_hand_fits_and_so_does_its_sheet_on_the_side(phone):
    visit(phone)
    press(phone, "Enter a position by hand")
    fitted(phone, "#board", "#rack", "#enter-rack", "#choose")
    turn_to(phone, "on its side")
    square(phone, "H8").click()
    for control in phone.locator(".sheet :is(button, input)").all():
        expect(control).to_be_in_viewport(ratio=0.9)


def test_the_answer_fits_under_the_other_banners_and_follows_a_choice_on_the_side(danish):
    advised(danish, SCREENSHOT)
    turn_to(danish, "on its side")
    assert_fits(danish, "#board")
    board = danish.locator("#board").bounding_box()
    danish.locator("#aim-all").click()
    danish.locator("#candidate-8").click()
    assert danish.locator("#board").bounding_box() == pytest.approx(board, abs=1)
    danish.keyboard.press("Escape")
    expect(danish.locator(".headline")).to_be_in_viewport(ratio=1)

    width, height = SMALL_SCREENS["with a banner"]
    danish.set_viewport_size({"width": width, "height": height})
    for banner, show in BANNERS.items():
        danish.evaluate(f"async () => {{ {show} }}")
        expect(danish.locator(banner)).to_be_visible()
        assert_fits(danish, "#board", "#rack", *ANSWER)


def test_a_negative_number_has_a_minus_sign(phone):
    advised(
        phone,
        json.dumps(typed(rack="QVVWUUI", language="en", centre="CAT", scores=[-8, 5])).encode(),
    )
    expect(phone.locator("#overview")).to_contain_text("−8 to 5")
    expect(listed(phone)).to_contain_text("−8 to 5")
    phone.go_back()
    phone.locator("#lay").click()
    lay(phone, "J9", 6)
    phone.locator("#rate").click()
    expect(phone.locator(".headline")).to_contain_text("Your move")
    phone.locator("#why").click()
    expect(phone.locator(".parts [data-part=kept]")).to_contain_text("−")
