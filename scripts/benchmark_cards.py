"""Time a card in the phone app, from the tap that answers it to its verdict.

Each row starts a new Chromium, with the app's host stopped, and answers a few cards. So its first
answer is the first action after a cold start. Run it on a quiet machine.
"""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from playwright.sync_api import BrowserType, Page, sync_playwright

from feudbot import Lexicon, Position, legal_moves
from scripts import app_driver
from scripts.build_app import archives
from scripts.build_app.site import site
from scripts.ordinary_play import ordinary_game
from scripts.static_host import hosted

_PATIENCE = 300_000  # milliseconds
_CARDS = 4
_WATCH = """() => {
  self.judged = new Promise((resolve) => addEventListener("click", ({ timeStamp }) => {
    const look = () => document.getElementById("next") && resolve(performance.now() - timeStamp);
    new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
  }, { capture: true, once: true }));
}"""

# A way to answer a card. It does all but the last tap, and gives that button's selector.
Way = Callable[[Page, dict[str, Any]], str]


def _lay(page: Page, placements: Any) -> str:
    for row, column, tile in placements:
        name = re.compile("^blank" if tile.islower() else f"^{tile},")
        page.locator("#rack").get_by_role("button", name=name).first.click()
        page.click(f'#board [data-row="{row}"][data-column="{column}"]')
        if tile.islower():
            page.get_by_role("dialog").get_by_role("button", name=tile.upper(), exact=True).click()
    return "#check"


def _poor_move(page: Page, card: dict[str, Any]) -> str:
    position = Position.from_dict(card["position"])
    return _lay(page, legal_moves(position, Lexicon.load(position.language))[-1].placements)


def _pass(page: Page, _card: dict[str, Any]) -> str:
    page.click("#pass")
    return "dialog .primary"


def _word(page: Page, card: dict[str, Any]) -> str:
    for slot in range(card["pattern"].count(None)):
        page.locator("#rack .slot").nth(slot).click()
    return "#check"


def _ask(page: Page, path: str, body: object) -> Any:
    if "refused" in (answer := app_driver.call(page, path, body)):
        raise click.ClickException(answer["error"])
    return answer


def _file_game(page: Page, seed: int) -> None:
    turns, game = ordinary_game(Lexicon.load("da"), seed)
    last = replace(replace(game, player=0).position, scores=game.final_scores)
    for position in (*(turn.position for turn in turns), last):
        _ask(page, "/api/games/add", json.dumps(position.to_dict()).encode())


def _today(page: Page) -> Any:
    return _ask(page, "/api/train/today", {})


def _prepare(page: Page) -> None:
    while _ask(page, "/api/train/prepare", {})["waiting"]:
        pass


class Phones:
    """Each phone is a browser's profile, which is copied so that every row has the same cards."""

    def __init__(self, chromium: BrowserType, folder: Path) -> None:
        self._chromium, self._folder = chromium, folder
        archives.to_folder(site({}), folder / "site")
        with hosted(folder / "site") as host:
            self._address = f"{host.address}/"
            with self._launched("new") as page:
                app_driver.install(page, self._address)

    @contextmanager
    def _launched(self, name: str) -> Iterator[Page]:
        program, profile = (
            shutil.which("chromium-headless-shell") or "chromium",
            self._folder / name,
        )
        with app_driver.launch(self._chromium, program, profile, locale="da-DK") as browser:
            browser.set_default_timeout(_PATIENCE)
            yield browser.new_page()

    @contextmanager
    def copy(self, original: str, name: str = "copy", address: str = "") -> Iterator[Page]:
        shutil.rmtree(self._folder / name, ignore_errors=True)
        shutil.copytree(self._folder / original, self._folder / name, symlinks=True)
        with self._launched(name) as page:
            page.goto(self._address + address)
            yield page


def _time_cards(phones: Phones, look: float, what: str, phone: str, way: Way) -> None:
    with phones.copy(phone) as page:
        due = _today(page)["due"]
    cards = {card["id"]: card for card in due if card["kind"] == due[0]["kind"]}
    seconds = []
    with phones.copy(phone, address="train.html?cards=today") as page:
        for _ in range(_CARDS):
            page.locator("#give-up").wait_for()
            if not (card := cards.get(page.get_attribute("#card", "data-card"))):
                break  # it is of the other kind, or was made meanwhile
            page.wait_for_timeout(look * 1000)
            button = way(page, card)
            page.evaluate(_WATCH)
            page.click(button)
            seconds.append(page.evaluate("judged") / 1000)
            page.click("#next")
        work = "still preparing" if _today(page)["waiting"] else "idle at the end"
    figures = " ".join(f"{each:.2f}" for each in seconds)
    click.echo(f"{what}, {phone}: {figures} s ({work}; load {os.getloadavg()[0]:.1f})")


@click.command(help=__doc__)
@click.option("--look", default=1.0, help="Seconds for which each card is looked at.")
def main(look: float) -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        phones = Phones(playwright.chromium, Path(name))
        with phones.copy("new", "no games") as page:
            _prepare(page)
            for card in _today(page)["due"]:
                if card["kind"] == "mistake":
                    _ask(page, "/api/train/answer", {"id": card["id"], "move": None})
        with phones.copy("new", "one game") as page:
            _file_game(page, 1)
            _prepare(page)
        with phones.copy("one game", "a game to study") as page:
            _file_game(page, 2)
        with phones.copy("one game") as page:
            give_up = ({"id": card["id"], "move": None} for card in _today(page)["due"])
            answers = [_ask(page, "/api/train/answer", asked) for asked in give_up]
            best = {answer["id"]: answer["best"] for answer in answers}

        def best_move(page: Page, card: dict[str, Any]) -> str:
            return _lay(page, best[card["id"]]["placements"])

        row = partial(_time_cards, phones, look)
        for phone in "one game", "a game to study":
            row("the best move", phone, best_move)
            row("a poor move", phone, _poor_move)
            row("a pass", phone, _pass)
        for phone in "no games", "new":
            row("a word", phone, _word)


if __name__ == "__main__":
    main()
