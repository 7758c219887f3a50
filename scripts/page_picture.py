"""Redraw the README's picture of the web page: the list in Danish, and advice in English.

Run from a checkout, with the extra `dev` and chromium on PATH:  python -m scripts.page_picture
"""

import io
import os
import shutil
import tempfile
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from feudbot.web.server import in_background

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT, SCALE, GAP = 390, 844, 1.5, 24


def advised(browser: Browser, address: str, locale: str, scheme: Literal["dark", "light"]) -> Page:
    page = browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT},
        device_scale_factor=SCALE,
        is_mobile=True,
        locale=locale,
        color_scheme=scheme,
    )
    page.set_default_timeout(300_000)  # the engine may have to be compiled
    page.goto(address, wait_until="networkidle")
    page.set_input_files("#files", ROOT / "fixtures" / "danish.png")
    page.wait_for_selector(".headline")
    return page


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
            danish = advised(browser, address, "da-DK", "dark")
            english = advised(browser, address, "en-GB", "light")
            english.click("#candidate-1")
            english.evaluate("scrollTo(0, 0)")
            picture = side_by_side([danish, english])
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(
        ROOT / "docs" / "page.png", optimize=True
    )


if __name__ == "__main__":
    main()
