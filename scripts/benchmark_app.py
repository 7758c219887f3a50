"""The open phone app in Chromium, against the same work done natively. Run it on a quiet machine.

SCREENSHOTS is a folder of labelled ones in three languages or more. `benchmark_start` times the
app's start.
"""

import json
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Page, sync_playwright

import feudbot
from feudbot.render.forms import report_json
from feudbot.review.consult import WordChoice, consult_steps
from feudbot.review.reading import read_position
from feudbot.steps import finish
from feudbot.strategy.thinking import Thinking
from scripts import app_driver
from scripts.build_app import archives
from scripts.build_app.site import site
from scripts.build_app.tools import ROOT
from scripts.static_host import hosted

_DANISH = ROOT / "fixtures" / "danish.png"
READY = """() => new Promise((resolve) => {
  const root = document.documentElement;
  const look = () => root.dataset.engine === "ready" && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(root, { attributes: true });
  look();
})"""
_FIRST_MOVE = """() => {
  self.firstMove = new Promise((resolve) => addEventListener("change", () => {
    const start = performance.now();
    let isPutAway = !document.querySelector("#verdict h2");
    new MutationObserver(() => {
      if (!document.querySelector("#verdict h2")) isPutAway = true;
      else if (isPutAway) resolve((performance.now() - start) / 1000);
    }).observe(document.body, { childList: true, subtree: true });
  }, { capture: true, once: true }));
}"""


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _first_move(page: Page, picture: Path) -> float:
    page.evaluate(_FIRST_MOVE)
    page.set_input_files("#files", picture)
    seconds: float = page.evaluate("firstMove")
    page.locator("#verdict[aria-busy=false]").wait_for()
    return seconds


def _native_first_move(picture: Path) -> None:
    steps = consult_steps(read_position(picture.read_bytes()), WordChoice(), Thinking(threads=1))
    report_json(next(filter(None, steps), None) or finish(steps))


def _by_language(folder: Path) -> list[list[Path]]:
    """Those of the three commonest languages that have a move to find, and tiles to draw."""
    labels = {p: json.loads(p.with_suffix(".json").read_bytes()) for p in folder.glob("*.png")}
    languages = {p: labels[p]["language"] for p in sorted(labels) if labels[p].get("tiles_left")}
    commonest = Counter(languages.values()).most_common(3)
    return [[p for p in languages if languages[p] == code] for code, _ in commonest]


def _show(what: str, app: float, other: float, name: str) -> None:
    click.echo(f"{what}: {app:.2f} s, and {name} {other:.2f} s: {app / other:.1f} times")


def _time_advice(page: Page, pictures: list[Path]) -> None:
    _first_move(page, pictures[0])
    _native_first_move(pictures[0])
    times = [(_first_move(page, p), _seconds(_native_first_move, p)) for p in pictures * 2]
    app, native = zip(*times, strict=True)
    _show(
        f"screenshot to first move (at most {max(app):.2f} s)",
        median(app),
        median(native),
        "natively",
    )
    in_app = natively = 0.0
    for position in (feudbot.read_screenshot(picture).position for picture in pictures):
        lexicon = feudbot.Lexicon.load(position.language)
        feudbot.legal_moves(position, lexicon)
        in_app += _seconds(app_driver.call, page, "/api/best", position.to_dict())
        natively += _seconds(lambda: feudbot.advise(position, lexicon, threads=1))  # noqa: B023
    _show("strong", in_app / len(pictures), natively / len(pictures), "natively on one core")


@click.command(help=__doc__)
@click.argument("screenshots", type=Path, default=ROOT.parent / "shared" / "screenshots")
def main(screenshots: Path) -> None:
    groups = _by_language(screenshots)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, chromium = Path(name), shutil.which("chromium") or "chromium"
        archives.to_folder(site({}), folder / "site")
        with (
            hosted(folder / "site") as host,
            app_driver.launch(playwright.chromium, chromium, folder / "profile") as browser,
        ):
            app_driver.install(page := browser.new_page(), host.address)
            click.echo(f"the first screenshot after installing: {_first_move(page, _DANISH):.2f} s")
            _time_advice(page, groups[0])
            in_turn = (picture for row in zip(*map(cycle, groups), strict=True) for picture in row)
            changing = [_first_move(page, picture) for picture in islice(in_turn, 50)]
            click.echo(f"screenshot to first move, in another language: {median(changing):.2f} s")
            click.echo(f"heap and files after 50 of those: {app_driver.memory(page) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
