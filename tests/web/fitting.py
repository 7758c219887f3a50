"""The small screens on which a page's board, rack and main button must be seen together."""

SMALL_SCREENS = {
    "short": (375, 553),
    "with a banner": (390, 720),
    "on its side": (667, 331),
    "large, on its side": (844, 340),
}
_LEAST_BOARD = 220  # pixels
_UNSEEN = """element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const corners = [left + 6, right - 6].flatMap(x => [top + 6, bottom - 6].map(y => [x, y]));
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !isInside || corners.some(at => !element.contains(document.elementFromPoint(...at)));
}"""


def turn_to(page, screen):
    width, height = SMALL_SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    if screen == "with a banner":
        show_banner(page)


def show_banner(page):
    page.evaluate(
        """async text => {
            const script = document.querySelector("script[type=module]").src;
            (await import(new URL("../shared/api.js", script))).showProblem(text);
        }""",
        "A problem that takes two lines to tell on a phone, as most of them do.",
    )


def assert_fits(page, board, *others):
    """Unscrolled, each is whole on the screen with nothing on top, and the board is no stamp."""
    page.evaluate("scrollTo(0, 0)")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    unseen = [name for name in (board, *others) if page.locator(name).evaluate(_UNSEEN)]
    assert not unseen, f"{unseen} at {page.viewport_size}"
    assert page.locator(board).bounding_box()["width"] >= _LEAST_BOARD
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
