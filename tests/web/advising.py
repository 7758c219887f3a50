"""Driving the list of games and the advice."""

from playwright.sync_api import expect

from tests.web.examples import file

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def square(page, name):
    return page.locator(f'#board [data-at="{name}"]')


def edit_square(page, name):
    """Open its sheet. Under advice, an empty square shows its threats first."""
    square(page, name).click()
    page.locator("#correct-square, dialog.sheet").first.wait_for()
    if not page.locator("dialog.sheet").count():
        page.locator("#correct-square").click()
    return page.locator("dialog.sheet")


def visit(page):
    page.goto("/")
    expect(page.locator("#welcome")).to_be_visible()


def choose(page, *files):
    with page.expect_file_chooser() as chooser:
        page.locator("#choose").click()
    chooser.value.set_files([file(f) if isinstance(f, bytes) else f for f in files])


def settled(page):
    """Wait for the move, and give its word."""
    page.locator('#verdict[aria-busy="false"]:has(.headline)').wait_for()
    return page.locator(".headline h2").text_content()


def listed(page):
    """Go to the list, and give its rows once every picture is read and every move is in."""
    if "position=" in page.url:
        page.locator("#title .back").click()
    page.locator("#my-games:has(.game):not(:has(.spinner))").wait_for()
    return page.locator(".game")


def open_game_sheet(row):
    """With its fold open."""
    row.get_by_role("button").click()
    (sheet := row.page.get_by_role("dialog")).locator("summary").click()
    return sheet


def open_position_sheet(page):
    page.locator("#overview").click()
    return page.get_by_role("dialog")


def ban(page, word):
    page.locator("#rejected").click()
    page.get_by_role("dialog").locator(f'[value="{word}"]').check()
    page.locator("dialog form .primary").click()


def advised(page, data):
    visit(page)
    choose(page, data)
    return settled(page)


def owner_of(page):
    return page.evaluate("JSON.parse(localStorage['feudbot.play.owner']).value")


def new_tiles(page, board="#board"):
    """The green tiles, as a move's placements in upper case."""
    found = page.locator(f"{board} .square.new").evaluate_all(
        """all => all.map((at) =>
          [+at.dataset.row, +at.dataset.column, at.querySelector(".letter").innerText])"""
    )
    return tuple(map(tuple, found))


def marked(page, name):
    """The names of the squares with this mark."""
    squares = page.locator(f"#board .square.{name}")
    return set(squares.evaluate_all("all => all.map((at) => at.dataset.at)"))


def laid(move):
    return tuple((row, column, tile.upper()) for row, column, tile in move.placements)
