"""Laying tiles by finger, mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from feudbot.errors import IllegalMoveError
from feudbot.messages import Voice, speaking, translate
from feudbot.play import current, turns
from tests.play.games import MAST, trial
from tests.web.playing import RACK, laid, press, says, sit, square, tile


def test_tiles_are_dragged_and_a_reload_keeps_them(desktop):
    page = sit(desktop)
    tile(page, "C").drag_to(square(page, "A1"))
    says(page, "must touch")
    square(page, "A1").drag_to(square(page, "I7"))
    tile(page, "T").drag_to(square(page, "I9"))
    tile(page, "X").drag_to(square(page, "H8"))  # taken
    says(page, "CAT: 6 points")
    page.reload()
    expect(square(page, "I9")).to_have_attribute("data-badge", "6")
    square(page, "I9").drag_to(page.locator("#rack .slot").first)
    assert (laid(page), page.locator("#rack .slot").first.inner_text()[0]) == (["I7C"], "T")


def test_a_finger_drags_a_tile_and_pinches_the_board(phone):
    page = sit(phone)
    screen = page.context.new_cdp_session(page)

    def slide(*paths):
        for kind, at in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [
                {"x": a[0] + at * (b[0] - a[0]), "y": a[1] + at * (b[1] - a[1])} for a, b in paths
            ]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def middle(locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    slide((middle(tile(page, "A")), middle(square(page, "H7"))))
    says(page, "AM: 4 points")
    narrow = square(page, "H8").bounding_box()["width"]
    slide(
        *(
            (middle(square(page, a)), middle(square(page, b)))
            for a, b in (("F10", "D10"), ("J10", "L10"))
        )
    )
    expect(page.get_by_role("button", name="Zoom")).to_have_attribute("aria-pressed", "true")
    assert square(page, "H8").bounding_box()["width"] > 1.4 * narrow
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Zoom")
    assert square(page, "H8").bounding_box()["width"] == narrow


def test_a_square_first_and_then_its_tiles(phone):
    page = sit(phone)
    for _ in ("across", "down"):
        square(page, "I7").tap()
    for letter in "C?":
        tile(page, letter).tap()
    press(page, "B")
    says(page, "CAB: 5 points")
    square(page, "I7").tap()
    assert laid(page) == ["I9B"]
    press(page, "Recall")
    assert laid(page) == []


def test_the_keyboard_alone_plays_a_word(desktop):
    page = sit(desktop)
    square(page, "H8").focus()
    for key in ("ArrowUp", "ArrowRight", " ", "x", "Escape", "ArrowUp", "c", "a", "q", "Backspace"):
        page.keyboard.press(key)
    assert laid(page) == ["I7C"]
    page.keyboard.type("b")  # which only the blank can be
    page.keyboard.press("Enter")
    says(page, "The computer played")
    assert current.loaded().turns[0].move.placements == ((6, 8, "C"), (8, 8, "b"))
    expect(square(page, "I10")).to_be_focused()


def test_every_reason_against_a_play_is_given_in_danish(new_page):
    def reason(practice, *placements):
        with pytest.raises(IllegalMoveError) as refused:
            turns.play(practice, placements)
        return refused.value.message

    first, later, stacking = trial(RACK), trial(RACK, MAST), trial(RACK, MAST, stacking=True)
    reasons = [
        reason(first),
        reason(first, (0, 0, "A")),
        reason(first, (7, 7, "A")),
        reason(later, (0, 0, "A")),
        reason(later, (7, 7, "A")),
        reason(later, (6, 7, "X")),
        reason(later, (6, 7, "X"), (6, 8, "Q")),
        reason(later, (6, 7, "A"), (6, 9, "T")),
        reason(later, (6, 7, "A"), (5, 9, "T")),
        reason(stacking, (7, 8, "A")),
    ]
    with speaking(Voice("da", "page")):
        assert len({*reasons, *map(translate, reasons)}) == 2 * len(reasons)
    page = sit(new_page(locale="da-DK"))
    square(page, "A1").click()
    page.keyboard.type(RACK[0].lower())
    says(page, "Ordet skal røre en brik")
