"""The built phone app's main job, in Firefox and WebKit.

    xvfb-run python -m scripts.try_browsers FOLDER

It needs firefox-esr, geckodriver and webkit2gtk-driver, and the `scripts` extra.
"""

import base64
import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import click
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from feudbot.web.server import in_background
from scripts.app_driver import CALL, PHONE
from scripts.static_host import hosted

SCREENSHOT = Path(__file__).parents[1] / "fixtures" / "danish.png"
WHOLE = Path(__file__).parents[2] / "shared" / "screenshots-whole"
PATIENCE = 120  # seconds
SETTLED = '#verdict[aria-busy="false"] .headline h2'
_QUIET_FIREFOX = (  # beside updates and reports, which geckodriver turns off
    "toolkit.telemetry.enabled",
    "app.normandy.enabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "dom.push.connection.enabled",
    "media.gmp-manager.updateEnabled",
)


def _program(name: str) -> str:
    """Given a path, Selenium downloads no driver of its own."""
    if not (path := shutil.which(name)):
        raise click.ClickException(f"{name} is not installed.")
    return path


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    for name in _QUIET_FIREFOX:
        options.set_preference(name, False)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit() -> WebDriver:
    # With no graphics card, compositing a spinner takes more time than the engine.
    environment = os.environ | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    environment["JSC_maxPerThreadStackUsage"] = "500000"  # Safari gives a worker 512 kB of stack
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Visit:
    """One browser's tab."""

    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(**PHONE["viewport"])

    def find(self, selector: str) -> WebElement:
        return WebDriverWait(self.driver, PATIENCE, 0.05).until(
            lambda driver: driver.find_element("css selector", selector), f"No {selector} came."
        )

    def ask(self, path: str, requests: list[dict[str, str]]) -> Any:
        """All in one script, since Firefox gives each script modules, and a worker, of its own."""
        script = f"""const [path, requests, done] = arguments, answers = [];
          (async () => {{
            for (const request of requests) answers.push(await ({CALL})([path, request]));
          }})().then(() => done(answers));"""
        return self.driver.execute_async_script(script, path, requests)

    def positions(self, pictures: list[Path]) -> list[Any]:
        files = [{"file": base64.b64encode(file.read_bytes()).decode()} for file in pictures]
        return [reading["position"] for reading in self.ask("/api/read", files)]

    def reload(self) -> None:
        """Firefox's `refresh` is a forced one, which goes past the service worker."""
        old = self.find("html")
        self.driver.execute_script("location.reload()")
        WebDriverWait(self.driver, PATIENCE, 0.05).until(staleness_of(old))

    def advice(self) -> str:
        self.find("#files").send_keys(str(SCREENSHOT))
        return str(self.find(SETTLED).text)

    def ban(self, word: str) -> None:
        self.find("#rejected").click()
        if not (box := self.find(f'dialog [value="{word}"]')).is_selected():
            box.click()
        self.find("dialog form .primary").click()
        self.find("#undo")

    def other_views(self) -> Iterator[str]:
        self.find("#aim-all").click()
        self.find("#more-moves")
        yield "listed all moves"
        self.find('nav [aria-current="page"]').click()
        yield f"listed the game, with {self.find('.game .move').text}"
        self.find(".game > button").click()
        self.find('dialog [href*="review="]').click()
        self.find(".report")
        yield "opened its review"
        self.find('nav [href*="play"]').click()
        self.find("#setup button.primary").click()
        self.find("#game:not([hidden]) #rack .tile")
        yield "started a practice game"
        self.find('nav [href*="puzzles"]').click()
        self.find("#puzzle:not([hidden]) #rack .tile")
        yield "opened the day's puzzle"


def main_job(visit: Visit, folder: Path, pictures: list[Path]) -> Iterator[str]:
    """Says after each step what it has done. The server's answers are the native ones."""
    driver, find = visit.driver, visit.find
    with (
        TemporaryDirectory() as home,
        patch.dict(os.environ, FEUDBOT_HOME=home),
        in_background() as address,
    ):
        driver.get(address)
        find("#welcome")
        word = visit.advice()
        positions = visit.positions(pictures)
        yield f"server: advised {word}, and read {len(pictures)} pictures"
        yield from (f"server: {done}" for done in visit.other_views())
    with hosted(folder.parent) as host:
        driver.get(f"{host.address}/{folder.name}/")
        find('[data-offline="saved"]')
    yield "app: saved for flight mode"
    visit.reload()
    find('[data-engine="ready"]')
    yield "app: ready after a reload, with its host stopped"
    _check(visit.advice(), word, "the move")
    yield f"app: advised {word} too"
    for picture, found, wanted in zip(pictures, visit.positions(pictures), positions, strict=True):
        _check(found, wanted, picture.name)
    yield f"app: read the {len(pictures)} pictures alike"
    visit.ban(word)
    visit.reload()
    find("#undo")
    _check(visit.ask("/api/words/da", [{}])[0]["banned"], [word], "the bans")
    yield f"app: kept the ban of {word} over a reload, and advised {find(SETTLED).text}"
    yield from (f"app: {done}" for done in visit.other_views())
    driver.back()
    find("#game:not([hidden]) #rack .tile")
    find('[data-engine="ready"]')
    yield "app: went back to the game"


def _check(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise click.ClickException(f"For {what} it has {found}, not {wanted}.")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--browser", "names", type=click.Choice(BROWSERS), multiple=True, default=[*BROWSERS])
@click.option(
    "--pictures", "pictures_in", type=Path, default=WHOLE, help="A folder of PNGs to read."
)
@click.option("--screenshots", type=Path, help="A folder for one a step.")
def main(folder: Path, names: list[str], pictures_in: Path, screenshots: Path | None) -> None:
    pictures = [SCREENSHOT, *sorted(pictures_in.glob("*.png"))]
    for name in names:
        with BROWSERS[name]() as driver:
            click.echo(f"{name} {driver.capabilities['browserVersion']}")
            visit, began = Visit(driver), time.perf_counter()
            for at, done in enumerate(main_job(visit, folder.resolve(), pictures)):
                click.echo(f"{time.perf_counter() - began:6.1f} s  {done}")
                if screenshots:
                    screenshots.mkdir(parents=True, exist_ok=True)
                    driver.save_screenshot(screenshots / f"{name}-{at}.png")
                began = time.perf_counter()


if __name__ == "__main__":
    main()
