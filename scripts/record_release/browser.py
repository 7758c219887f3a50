"""Using the pages in Chromium, and noting what they have stored after each visit.

A visit holds `storage`, the `files` of the data folder that it refers to, and what was `seen`.
"""

import io
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, FilePayload, Page, expect, sync_playwright

from scripts.record_release.stage import STORE, as_text, serving

Json = dict[str, Any]
_PATIENCE = 300  # seconds; a busy machine may be compiling the engine
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# Lists so small that every move follows from the rules, whatever becomes of the bundled ones.
_SETTING = {
    "now": "2027-03-14T12:00:00+00:00",
    "words": {
        "da": "hus huse huset kaffe kaffer kaffes sø søer ske sker se ser er et te en havn hav "
        "cirka cikade cider karbid bad bade ride dates lineær ål ås ar ad af da de is",
        "en": "rule rules yes easy star try mast masts cat cats act exact tax at as am an ma me "
        "em ta to it is so us um my mi mo mu os es et ut ti te si sh hm st",
        "nb": "hus sjø",
        "nn": "hus sjø",
    },
}
# Positions get their ids from the clock and from chance.
_NO_CHANCE = "let drawn = 0; Math.random = () => (++drawn * 0.6180339887) % 1;"
_SETTLED = '#verdict[aria-busy="false"]:has(.headline)'


def record() -> Json:
    visits: dict[str, Callable[[Page], Json]] = {
        "positions": _positions,
        "advice": _advice,
        "analysis": _analysis,
        "settings": _settings,
        "practice": _practice,
        "puzzles": _puzzles,
    }
    expect.set_options(timeout=_PATIENCE * 1000)
    chromium = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
    with sync_playwright() as playwright, patch("secrets.token_hex", lambda size: "00" * size):
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        return _SETTING | {"visits": {name: _visit(browser, use) for name, use in visits.items()}}


def _visit(browser: Browser, use: Callable[[Page], Json]) -> Json:
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home), _SETTING) as address,
        browser.new_context(base_url=address, locale="en-GB", reduced_motion="reduce") as context,
    ):
        context.add_init_script(_NO_CHANCE)
        context.clock.set_fixed_time(str(_SETTING["now"]))
        seen = use(page := context.new_page())
        storage = page.evaluate("Object.entries(localStorage).sort()")
        return {
            "seen": seen,
            "storage": {key: json.loads(text) for key, text in storage},
            "files": {
                file.relative_to(home).as_posix(): as_text(file)
                for file in sorted(Path(home).rglob("*"))
                if file.suffix in (".json", ".txt") or file.name == STORE
            },
        }


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def _choose(page: Page, files: dict[str, bytes]) -> None:
    expect(page.locator("#choose")).not_to_be_empty()
    page.locator("#files").set_input_files(
        [FilePayload(name=name, mimeType="image/png", buffer=data) for name, data in files.items()]
    )


def _advised(page: Page, name: str, data: bytes) -> None:
    with page.expect_response("**/api/best*"):
        _choose(page, {name: data})
    page.locator(_SETTLED).wait_for()


def _typed(rack: str = "KAFFERS", language: str = "da", centre: str = "HUS", **fields: Any) -> Json:
    """A position with one word, which starts on H8."""
    board = ["." * 15] * 15
    board[7] = f"{'.' * 7}{centre}".ljust(15, ".")
    return {"language": language, "rack": rack, "board": board, **fields}


def _two_turns() -> list[Json]:
    """HUS, my KAFFES down to its S, and their ER across from its E."""
    first = _typed(scores=[0, 9], last_move={"squares": [[7, 7], [7, 8], [7, 9]]})
    board = list(first["board"])
    for row, tiles in enumerate(["K", "A", "F", "F", "ER"], 2):
        board[row] = f"{'.' * 9}{tiles}".ljust(15, ".")
    later = {"board": board, "rack": "RETSØAD", "scores": [19, 11]}
    return [first, first | later | {"last_move": {"squares": [[6, 10]]}}]


def _screenshots() -> dict[str, bytes]:
    """Drawn ones, each with other doubts. The last gets its doubt from a wrong language."""
    from feudbot import read_screenshot
    from feudbot.rules import Position
    from scripts.draw_screenshot import draw_screenshot

    def drawn(fields: Json, **options: Any) -> Image.Image:
        return draw_screenshot(Position.from_dict(fields), **options)

    def saved(picture: Image.Image) -> bytes:
        picture.save(file := io.BytesIO(), "PNG")
        return file.getvalue()

    blotted = drawn(_typed("KAFFERØ"))
    left, top, right, _ = read_screenshot(saved(blotted)).board_box
    cell, pen = (right - left) / 15, ImageDraw.Draw(blotted)

    def blot(x: float, y: float, radius: float, colour: str) -> None:
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    blot(left + 8.42 * cell, top + 7.5 * cell, 0.21 * cell, "black")
    blot(left + 1.4 * cell, top + 0.6 * cell, 0.19 * cell, "#a060d0")
    blot(left + 3 * cell, blotted.height - 3.3 * cell, 0.45 * cell, "black")
    return {
        "few-letters.png": saved(drawn(_typed("EEENNRR", centre="ER"))),
        "blotted.png": saved(blotted),
        "few-colours.png": saved(drawn(_typed("BADERSÆ", centre="HAVN")).quantize(40)),
        "short-rack.png": saved(drawn(_typed("SØEN", centre="KAFFE"), pending=[(2, 2, "Å")])),
        "not-english.png": saved(drawn(_typed("CXZUMTA", centre="BOPLADS"))),
    }


def _positions(page: Page) -> Json:
    page.goto("/")
    for name, data in _screenshots().items():
        _advised(page, name, data)
    page.locator("#overview").click()
    with page.expect_response("**/api/best*"):
        page.get_by_label("The game's language").select_option("English")
    page.locator(_SETTLED).wait_for()
    return {}


def _advice(page: Page) -> Json:
    page.goto("/")
    _advised(page, "game.txt", json.dumps(_typed(scores=[10, 20])).encode())
    page.locator("#rejected").click()
    (rejected := page.get_by_role("checkbox").first).check()
    banned = rejected.input_value()
    with page.expect_response("**/api/best*"):
        _press(page, "Ban and show the next move")
    page.locator(_SETTLED).wait_for()
    return {"banned": banned}


def _analysis(page: Page) -> Json:
    first, second = (json.dumps(position).encode() for position in _two_turns())
    page.goto("/")
    _choose(page, {"first.txt": first, "second.txt": second, "junk.png": b"junk"})
    page.locator("#my-games:has(.game):not(:has(.spinner)) .game > button").click()
    page.locator('dialog a[href*="review="]').click()
    expect(turns := page.locator("button.turn b")).to_have_count(3)  # HUS, KAFFES and ER
    return {"words": turns.all_inner_texts()}


def _settings(page: Page) -> Json:
    page.goto("/")
    _press(page, "Settings")
    page.get_by_label("Everyday words only").check()
    page.get_by_label("Thinking time").select_option(index=3)
    page.get_by_role("combobox").first.select_option("Dansk")
    expect(page.locator("html")).to_have_attribute("lang", "da")
    return {"language": "da", "seconds": 15}


def _practice(page: Page) -> Json:
    start = {"settings": {"teacher": False}, "position": _typed("CEQTXA?", "en", "MAST"), "seed": 3}
    page.goto("/play")
    expect(page.locator("#setup")).to_be_visible()
    owner = page.evaluate('JSON.parse(localStorage["feudbot.play.owner"] ?? "{}").value')
    page.request.post("/api/play/new", data=start | {"owner": owner, "game": "0" * 16})
    page.reload()
    for tile, at in ("C, ", "I7"), ("blank", "I9"):
        page.locator("#rack").get_by_role("button", name=tile).first.click()
        page.locator(f"#board [data-at={at}]").click()
    _press(page, "T")
    expect(page.locator("#status")).to_contain_text("CAT")
    return {"tiles": {"I7": "C", "I9": "T"}, "word": "CAT"}


def _puzzles(page: Page) -> Json:
    page.goto("/puzzles?puzzle=three-plays&language=en&level=easy")
    page.locator("#board [data-at=D4]").focus()
    page.keyboard.type("rule")
    expect(page.locator("#preview")).to_contain_text("RULE: ")
    page.keyboard.press("Enter")
    expect(page.locator("#strip")).to_contain_text("Play 2 of 3")
    easy = {"score": page.locator("#score").inner_text(), "tiles": {"D4": "R", "G4": "E"}}

    page.goto("/puzzles?level=hard")
    _press(page, "Pass")
    _press(page, "Yes, pass")
    expect(page.locator("#strip")).to_contain_text("Play 2 of 3")

    page.goto("/puzzles?puzzle=free-grid&language=da")
    page.locator("#board [data-at=C3]").click()
    for tile in "H, 3", "A, 7", "V, 2", "blank, 7":
        page.locator("#rack").get_by_role("button", name=tile).first.click()
    _press(page, "N")
    _press(page, "Hand in")
    page.get_by_label("Screen name").fill("Åse")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("You scored")
    grid = {"score": page.locator("#score").inner_text(), "tiles": {"C3": "H", "F3": "N"}}
    return {"easy": easy, "level": "hard", "grid": grid, "name": "Åse"}
