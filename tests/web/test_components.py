"""The pieces that every page is built from."""

import pytest
from playwright.sync_api import expect

SHOW = """async () => {
  const { Board } = await import("/static/shared/board.js");
  const { Rack } = await import("/static/shared/rack.js");
  const main = document.querySelector("main");
  main.replaceChildren(document.createElement("div"), document.createElement("div"));
  window.taps = [];
  const onTap = (...place) => window.taps.push(place);
  const points = { CH: 5, A: 1, O: 1 };
  new Board(main.firstChild, { onTap }).show({
    board: [".....", ".[CH]a..", ".....", ".....", "....."],
    bonuses: ["T....", ".....", ".....", ".....", "....d"],
    points,
    laid: [[1, 3, "O"]],
    marks: { doubt: [[1, 1]] },
    shade: [[4, 4, 0.3], [4, 3, 0.01]],
  });
  new Rack(main.lastChild, { onTap }).show({ rack: "[CH]?", points });
}"""


@pytest.fixture
def shown(desktop):
    desktop.goto("/")
    desktop.wait_for_load_state("networkidle")
    desktop.evaluate(SHOW)
    return desktop


def test_squares_and_tiles_are_named_for_a_screen_reader(shown):
    expect(shown.get_by_role("gridcell")).to_have_count(25)
    for name in (
        "A1, TW, triple word",
        "B2, CH, 5 points, in doubt",
        "C2, blank as A",
        "D2, O, 1 point, new",
        "E5, DL, double letter, 30% of replies",
        "D5, empty",
    ):
        expect(shown.get_by_role("gridcell", name=name, exact=True)).to_be_visible()
    names = shown.locator(".slot").evaluate_all("slots => slots.map(slot => slot.ariaLabel)")
    assert names == ["CH, 5 points", "blank", *["empty"] * 5]


def test_the_board_is_one_tab_stop_that_arrow_keys_walk(shown):
    shown.locator("#open-settings").focus()
    for key in ("Tab", "ArrowUp", "Enter", "End", "ArrowRight", "Space", "Tab", "Enter"):
        shown.keyboard.press(key)
    assert shown.evaluate("window.taps") == [[1, 2], [1, 4], [0]]


def test_the_header_breaks_no_word_on_a_narrow_phone(new_page):
    page = new_page("phone", locale="da-DK", viewport={"width": 320, "height": 640})
    page.goto("/")
    expect(page.locator("#top a").first).to_have_text("Mine spil")
    lines = page.locator("#top a").evaluate_all(
        """all => all.map((element) => {
          const text = document.createRange();
          text.selectNodeContents(element);
          return text.getClientRects().length;
        })"""
    )
    assert lines == [1, 1, 1, 1]
    assert page.evaluate("document.documentElement.scrollWidth") == 320
