"""Redraw the README's picture of the web page: the list in Danish, and advice in English.

Run from a checkout, with the extra `dev` and chromium on PATH:  python -m scripts.page_picture
"""

import io
import os
import random
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, FilePayload, Page, sync_playwright

from feudbot import Lexicon, legal_moves
from feudbot.rules import Game, Rules, TileSet
from feudbot.web.server import in_background
from scripts.draw_screenshot import draw_screenshot
from scripts.draw_surround import Surround
from scripts.drawn_games import saved

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, SCALE, GAP = 390, 760, 1.5, 24


def phone(browser: Browser, address: str, locale: str, scheme: Literal["dark", "light"]) -> Page:
    page = browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=SCALE,
        is_mobile=True,
        locale=locale,
        color_scheme=scheme,
    )
    page.set_default_timeout(300_000)  # the engine may have to be compiled
    page.goto(address, wait_until="networkidle")
    return page


def self_played() -> Iterator[FilePayload]:
    """Screenshots of eight games, each at another stage."""
    lexicon = Lexicon.load("da")
    for seed in range(8):
        rng = random.Random(seed)
        game = Game.deal(Rules(TileSet.of("da")), rng)
        for _ in range(18 - 2 * seed):
            game = game.after(rng.choice(legal_moves(game.position, lexicon)[:4]), rng)
        players = Surround(names=("Dig", f"Spiller {8 - seed}"), avatars=("light", "light"))
        data = saved(draw_screenshot(game.position, surround=players))
        yield FilePayload(name=f"{seed}.png", mimeType="image/png", buffer=data)


def side_by_side(pages: list[Page]) -> Image.Image:
    shots = [Image.open(io.BytesIO(page.screenshot())) for page in pages]
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#8b929c")
    for at, shot in enumerate(shots):
        picture.paste(shot, (GAP + at * (width + GAP), GAP))
    return picture


def main() -> None:
    with tempfile.TemporaryDirectory() as home, in_background() as address:
        os.environ["FEUDBOT_HOME"] = home
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            danish = phone(browser, address, "da-DK", "dark")
            danish.set_input_files("#files", list(self_played()))
            danish.wait_for_selector("#my-games:has(.move):not(:has(.spinner))")
            english = phone(browser, address, "en-GB", "light")
            english.set_input_files("#files", ROOT / "fixtures" / "danish.png")
            english.wait_for_selector("#why")
            picture = side_by_side([danish, english])
    picture.save(ROOT / "docs" / "page.png", optimize=True)


if __name__ == "__main__":
    main()
