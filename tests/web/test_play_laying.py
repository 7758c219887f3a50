"""Laying tiles by finger, mouse and keyboard."""

import pytest
from playwright.sync_api import expect

from feudbot.errors import IllegalMoveError
from feudbot.messages import Voice, speaking, translate
from feudbot.play import turns
from tests.play.games import MAST, trial
from tests.web.finger import pause
from tests.web.playing import RACK, game_of, laid, press, says, sit, square, tile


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
    pause(page)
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


def tap(page, *names):
    for name in names:
        (tile if len(name) == 1 else square)(page, name).click()


def test_both_ways_of_tapping_lay_what_was_meant(desktop):
    page = sit(desktop)
    for taps, meant in [
        ("I7 C I9 T", "I7C I9T"),  # each square and then its tile, over the board's A
        ("B2 B2 C B3 A B4 T", "B2C B3A B4T"),
        ("B2 C B3 A T", "B2C B3A B4T"),
        ("B2 C A E5 T", "B2C C2A E5T"),
        ("A1 C I7 T I9", "I7C I9T"),  # a stray tap, and then each tile and its square
        ("C B2 B3 A C3 T D3", "B2C C3A D3T"),  # even next to the square that was meant
    ]:
        tap(page, *taps.split())
        assert laid(page) == meant.split(), taps
        press(page, "Recall")


def test_tiles_change_places_and_a_blank_keeps_its_letter(desktop):
    page = sit(desktop)
    tap(page, "C", "I7", "?", "A1")
    press(page, "B")
    square(page, "A1").drag_to(square(page, "I9"))
    says(page, "CAB: 5 points")
    square(page, "I7").drag_to(square(page, "I9"))
    assert laid(page) == ["I7B", "I9C"]
    tile(page, "T").drag_to(square(page, "I9"))
    assert laid(page) == ["I7B", "I9T"]
    expect(tile(page, "C")).to_be_visible()
    square(page, "I7").drag_to(square(page, "I7"), source_position={"x": 3, "y": 3})
    press(page, "H")
    says(page, "HAT")


def test_the_keyboard_carries_a_tile_from_the_rack(desktop):
    page = sit(desktop)

    def keys(names):
        for name in names.split():
            page.keyboard.press(name)

    tile(page, "A").focus()
    keys("ArrowRight Enter ArrowUp")  # from L8, the first free square after the centre
    expect(square(page, "L7").locator(".letter")).to_have_text("C")
    keys("ArrowLeft ArrowLeft ArrowLeft Enter")
    expect(tile(page, "E")).to_be_focused()
    keys("Enter ArrowDown Escape")
    expect(tile(page, "E")).to_be_focused()
    assert laid(page) == ["I7C"]
    keys("ArrowLeft")
    expect(tile(page, "A")).to_be_focused()
    keys("Escape")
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
    assert game_of(page).turns[0].move.placements == ((6, 8, "C"), (8, 8, "b"))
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
