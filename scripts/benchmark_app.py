"""The phone app in Chromium, against the same work done natively. Run it on a quiet machine.

SCREENSHOTS is a folder of labelled ones in three languages or more.
"""

import gzip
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
from scripts.build_app import archives, parts
from scripts.build_app.site import site
from scripts.build_app.tools import ROOT
from scripts.static_host import hosted

_RUNS = 5
_DANISH = ROOT / "fixtures" / "danish.png"
_BARE_PAGE = b"""<script>
new Worker("bare.js", { type: "module" }).onmessage = () =>
  (document.documentElement.dataset.engine = "ready");
</script>"""
_BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
const python = await loadPyodide({ packages: [new URL("WHEEL", location).href] });
python.runPython("import numpy");
postMessage(null);"""
READY = """() => new Promise((resolve) => {
  const root = document.documentElement;
  const look = () => root.dataset.engine === "ready" && resolve(performance.now() / 1000);
  new MutationObserver(look).observe(root, { attributes: true });
  look();
})"""
_FIRST_MOVE = """() => {
  self.firstMove = new Promise((resolve) => addEventListener("change", () => {
    const [start, earlier] = [performance.now(), document.querySelector(".headline")];
    new MutationObserver(() => {
      const isNew = document.querySelector("#busy:empty") && document.querySelector(".headline");
      if (isNew && isNew !== earlier) resolve((performance.now() - start) / 1000);
    }).observe(document.body, { childList: true, subtree: true });
  }, { capture: true, once: true }));
}"""
_MEMORY = """() => python._module.HEAP8.length + python.runPython(`
import os
folders = (found for top in ("/app", "/data", "/lib", "/tmp") for found in os.walk(top))
sum(os.path.getsize(f"{folder}/{name}") for folder, _, names in folders for name in names)`)"""


def _bare() -> archives.Files:
    wheel = f"numpy-{parts.NUMPY}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
    own = {"index.html": _BARE_PAGE, "bare.js": _BARE_WORKER.replace("WHEEL", wheel).encode()}
    return archives.from_tar(parts.pyodide_tarball()) | own | {wheel: parts.numpy_wheel()}


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _first_move(page: Page, picture: Path, to_the_end: bool = True) -> float:
    page.evaluate(_FIRST_MOVE)
    page.set_input_files("#files", picture)
    seconds: float = page.evaluate("firstMove")
    if to_the_end:
        page.locator("#move:not(:has(.thinking))").wait_for()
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
    files, groups = archives.under("app", site({})), _by_language(screenshots)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, chromium = Path(name), shutil.which("chromium") or "chromium"
        archives.to_folder(files | archives.under("bare", _bare()), folder / "site")

        def started(address: str) -> float:
            """In a browser that has just been opened."""
            with app_driver.launch(playwright.chromium, chromium, folder / "profile") as browser:
                (page := browser.new_page()).goto(address, wait_until="commit")
                return float(page.evaluate(READY))

        with hosted(folder / "site") as host:
            app = f"{host.address}/app/"
            with app_driver.launch(playwright.chromium, chromium, folder / "profile") as browser:
                (page := browser.new_page()).goto(app)
                page.locator("#welcome").wait_for()
                _first_move(page, _DANISH, to_the_end=False)
                asked = [files.get(path[1:]) or files["app/index.html"] for path in host.asked]
                size = sum(min(len(data), len(gzip.compress(data, 6))) for data in asked)
                click.echo(f"download before the first advice: {size / 1e6:.1f} MB")
                app_driver.wait_until(page, "offline", "saved")
                page.evaluate("localStorage.clear()")
            starts = [(started(app), started(f"{host.address}/bare/")) for _ in range(_RUNS + 1)]
            ready, bare = map(median, zip(*starts[1:], strict=True))
            _show("opening to ready", ready, bare, "bare Pyodide with numpy")
        with app_driver.launch(playwright.chromium, chromium, folder / "profile") as browser:
            (page := browser.new_page()).goto(app)
            page.evaluate(READY)
            click.echo(f"the first screenshot after opening: {_first_move(page, _DANISH):.2f} s")
            _time_advice(page, groups[0])
            in_turn = (picture for row in zip(*map(cycle, groups), strict=True) for picture in row)
            changing = [_first_move(page, picture) for picture in islice(in_turn, 50)]
            click.echo(f"screenshot to first move, in another language: {median(changing):.2f} s")
            memory = page.workers[0].evaluate(_MEMORY)
            click.echo(f"heap and files after 50 of those: {memory / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
