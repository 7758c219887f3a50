"""Time the phone app from closed to a screenshot's move, in turn with an earlier commit's app.

Both are installed, and their host is stopped. Each start is in a newly launched Chromium at phone
size. SCREENSHOTS is a folder of ones that are labelled as for `batch --labels`.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from playwright.sync_api import BrowserType, Page, sync_playwright

from feudbot import paths
from scripts import app_driver
from scripts.build_app import archives
from scripts.build_app.site import SERVICE_WORKER, site
from scripts.build_app.tools import ROOT, run
from scripts.static_host import hosted

_DANISH = ROOT / "fixtures" / "danish.png"
_PATIENCE = 120_000  # milliseconds
_A_GLANCE = 3000  # Chromium stores the code that it has compiled after two seconds of quiet
# With its drafts gone, no page can show the last start's move in place of the new one.
_WATCH = """if (location.protocol === "http:") localStorage.clear();
new MutationObserver(() => {
  if (document.querySelector("#verdict h2")) self.moveShown ??= Date.now();
}).observe(document, { childList: true, subtree: true });"""
_SHARE_SHEET = """<form action="{}share" method="POST" enctype="multipart/form-data">
<input type="file" name="screenshots"></form>"""

# A way for a picture to arrive. It calls the function that it is given as the app is opened.
Way = Callable[[Page, str, Path, Callable[[], None]], None]


class Start(NamedTuple):
    seconds: float
    cpu_seconds: float  # of all the browser's processes
    memory: int


def _shared(page: Page, address: str, picture: Path, begin: Callable[[], None]) -> None:
    page.set_content(_SHARE_SHEET.format(address))
    page.set_input_files("input", picture)
    begin()
    with page.expect_navigation(wait_until="commit"):
        page.evaluate("document.forms[0].submit()")


def _chosen(page: Page, address: str, picture: Path, begin: Callable[[], None]) -> None:
    begin()
    page.goto(address, wait_until="commit")
    app_driver.choose_at_once(page, picture)


def _move_shown(page: Page) -> float:
    """Wait for the move, and return the clock's time at which it came."""
    return float(page.wait_for_function("() => self.moveShown", polling=50).json_value() / 1000)


class InstalledApp:
    def __init__(self, chromium: BrowserType, built: Path, profile: Path) -> None:
        self._chromium, self._profile = chromium, profile
        with hosted(built) as host, self._opened() as page:
            self._address = f"{host.address}/"
            _chosen(page, self._address, _DANISH, lambda: None)
            _move_shown(page)
            asked = [built / (path[1:] or "index.html") for path in host.asked]
            app_driver.wait_until(page, "offline", "saved")
            page.wait_for_timeout(_A_GLANCE)
        sent = [file.read_bytes() for file in asked if file.is_file()]
        self.download = sum(min(len(data), len(gzip.compress(data, 6))) for data in sent)

    def start(self, way: Way, picture: Path) -> Start:
        with self._opened() as page:
            assert page.context.browser
            tools, began = page.context.browser.new_browser_cdp_session(), list[float]()

            def cpu_seconds() -> float:
                processes = tools.send("SystemInfo.getProcessInfo")["processInfo"]
                return float(sum(process["cpuTime"] for process in processes))

            way(page, self._address, picture, lambda: began.extend([cpu_seconds(), time.time()]))
            seconds = _move_shown(page) - began[1]
            return Start(seconds, cpu_seconds() - began[0], app_driver.memory(page))

    @contextmanager
    def _opened(self) -> Iterator[Page]:
        program = shutil.which("chromium") or "chromium"
        with app_driver.launch(self._chromium, program, self._profile, locale="da-DK") as browser:
            browser.set_default_timeout(_PATIENCE)
            browser.add_init_script(_WATCH)
            yield browser.new_page()


def _built(commit: str) -> Path:
    """The app as that commit's own scripts build it. It is built only once."""

    def git(*arguments: str) -> bytes:
        done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=False)
        if done.returncode:
            raise click.ClickException(f"git does not find the commit {commit} in {ROOT}.")
        return done.stdout

    name = git("rev-parse", "--verify", f"{commit}^{{commit}}").decode().strip()
    folder = paths.cache() / "app-commits" / name
    if not (folder / SERVICE_WORKER).exists():  # which a build writes last
        click.echo(f"Building {commit}, which takes a minute or two.", err=True)
        with tempfile.TemporaryDirectory() as source:
            archives.to_folder(archives.from_tar(git("archive", name)), Path(source))
            own = {"PYTHONPATH": source, "FEUDBOT_CACHE": str(Path(source) / "cache")}
            command = [sys.executable, "-m", "scripts.build_app", str(folder.resolve())]
            run(command, cwd=source, env=os.environ | own)
    return folder


def _trials(folder: Path) -> Iterator[tuple[str, Way, Path]]:
    """Danish, as it was installed with. Then each other language twice, first as a new one."""
    by_language = dict[str, list[Path]]()
    for picture in sorted(folder.glob("*.png")):
        label = json.loads(picture.with_suffix(".json").read_bytes())
        if label.get("rack"):
            by_language.setdefault(label["language"], []).append(picture)
    ways: list[tuple[str, Way]] = [("shared", _shared), ("chosen", _chosen)]
    for name, way in ways:
        for picture in [*by_language.get("da", [])[:2], _DANISH]:
            yield f"Danish, {name}", way, picture
    others = [pictures for language, pictures in by_language.items() if language != "da"]
    for pictures, (_, way) in zip(others, cycle(ways)):
        yield "another language, for the first time", way, pictures[0]
    for name, way in ways:
        for pictures in others[-3:]:
            yield f"another language, {name}", way, pictures[-1]


def _compared(pairs: list[tuple[float, float]]) -> str:
    ours, theirs = map(median, zip(*pairs, strict=True))
    return f"{ours:.2f} s against {theirs:.2f} s, {ours / theirs:.2f} times"


@click.command(help=__doc__)
@click.argument(
    "screenshots",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=ROOT.parent / "shared" / "screenshots",
)
@click.option("--against", metavar="COMMIT", default="09efedb", show_default=True)
def main(screenshots: Path, against: str) -> None:
    earlier, starts = _built(against), dict[str, list[tuple[Start, Start]]]()
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        archives.to_folder(site({}), folder / "app")
        ours = InstalledApp(playwright.chromium, folder / "app", folder / "ours")
        theirs = InstalledApp(playwright.chromium, earlier, folder / "theirs")
        for at, (case, way, picture) in enumerate(_trials(screenshots)):
            in_turn = {app: app.start(way, picture) for app in (ours, theirs)[:: (-1) ** at]}
            starts.setdefault(case, []).append((in_turn[ours], in_turn[theirs]))
    starts["all"] = [pair for pairs in starts.values() for pair in pairs]
    for case, pairs in starts.items():
        seconds = _compared([(new.seconds, old.seconds) for new, old in pairs])
        cpu = _compared([(new.cpu_seconds, old.cpu_seconds) for new, old in pairs])
        click.echo(f"{case} ({len(pairs)} starts): {seconds}. CPU: {cpu}")
    sizes = f"{ours.download / 1e6:.1f} MB against {theirs.download / 1e6:.1f} MB"
    click.echo(f"download before the first advice, gzipped: {sizes}")
    new, old = (max(each.memory for each in column) for column in zip(*starts["all"], strict=True))
    click.echo(
        f"heap and files at the move, at most: {new / 1e6:.0f} MB against {old / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    main()
