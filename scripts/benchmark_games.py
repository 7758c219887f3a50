"""Filing, listing and opening the app with many games stored. Run it on a quiet machine."""

import os
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import click
import msgspec
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from feudbot import Lexicon
from feudbot.games.filed import FiledGame, FiledPosition
from feudbot.games.record import Shot
from feudbot.review.analysis import BRIEF
from feudbot.review.consult import WordChoice
from feudbot.review.verdicts import Verdicts
from feudbot.service import backup, storage
from feudbot.service.history import filing, games, reviews
from feudbot.service.owners import Whose
from feudbot.steps import finish
from feudbot.store import TERMINAL, database
from scripts import app_driver
from scripts.benchmark_app import READY
from scripts.build_app import archives
from scripts.build_app.site import site
from scripts.measure_filing import AT_ONCE, Camera, in_turn, played_games, screenshots
from scripts.static_host import hosted

_OPENINGS = 9
_LISTED = "() => document.querySelector('#my-games[aria-busy=false]') && performance.now() / 1000"


def _position(shot: Shot) -> FiledPosition:
    return filing.new_position(shot.reading, shot.name.encode(), f"IMG_{shot.name}.png")


def _documents(taken: list[list[Shot | None]]) -> Iterator[FiledGame]:
    """One game in five is abandoned. Each position has a move that was advised."""
    rng = random.Random(0)
    for shots in taken:
        kept = shots[: rng.randint(1, len(shots))] if rng.random() < 0.2 else shots
        positions = tuple(_position(s).with_advised(s.advised) for s in kept if s)
        yield FiledGame(id=positions[0].id, positions=positions, dictionary="standard")


def _fill(filed: list[FiledGame]) -> None:
    """Every game gets the verdicts of one whole game, which take the room that its own would."""
    longest = max(filed[:10], key=lambda game: len(game.positions))
    with storage.writing() as store:
        for game in filed:
            store.of(TERMINAL).put(game)
    finish(reviews.game_review_steps(TERMINAL, longest, WordChoice(), BRIEF))
    with storage.writing() as store:
        own = store.of(TERMINAL)
        for game, verdicts in zip(filed, cycle(own.listed(Verdicts)[0])):
            own.put(replace(verdicts, id=game.id))


def _show(what: str, seconds: list[float]) -> None:
    middle, high, most = (
        1000 * x for x in (median(seconds), quantiles(seconds, n=20)[-1], max(seconds))
    )
    click.echo(f"{what}: median {middle:.0f} ms, 95% within {high:.0f} ms, at most {most:.0f} ms")


def _time_natively(taken: list[list[Shot | None]]) -> None:
    times: dict[str, list[float]] = {
        "filing": [],
        "listing": [],
        "filing and copying the store": [],
    }
    for number, shot in enumerate(in_turn(taken)):
        is_copied = number % 10 == 0  # as in a program that has made no copy within the minute
        database.SECONDS_BETWEEN_COPIES = 0 if is_copied else 10**9
        start = time.perf_counter()
        filing.file_position(TERMINAL, _position(shot))
        filed = time.perf_counter()
        msgspec.json.encode(games.listed(Whose()))
        times["filing and copying the store" if is_copied else "filing"].append(filed - start)
        times["listing"].append(time.perf_counter() - filed)
    for what, seconds in times.items():
        _show(what, seconds)


def _time_app(folder: Path) -> None:
    saved = finish(backup.save(backup.BrowserEntries(data=b'{"kept": {}}'))).content
    (file := folder / "backup.json").write_bytes(msgspec.json.encode(saved))
    click.echo(f"their backup: {file.stat().st_size / 1e6:.0f} MB")
    archives.to_folder(archives.under("app", site({})), folder / "site")
    chromium = shutil.which("chromium-headless-shell") or "chromium"
    with sync_playwright() as playwright, hosted(folder / "site") as host:
        app = f"{host.address}/app/"
        for profile in "none", "many":
            with app_driver.launch(playwright.chromium, chromium, folder / profile) as browser:
                browser.set_default_timeout(0)
                app_driver.install(page := browser.new_page(), app)
                if profile == "many":
                    app_driver.call(page, "/api/backup/restore", file.read_bytes())

        def opened(profile: str) -> float:
            """Until the list of games shows, since that needs both the engine and the store."""
            with app_driver.launch(playwright.chromium, chromium, folder / profile) as browser:
                (page := browser.new_page()).goto(app)
                page.evaluate(READY)
                return float(page.wait_for_function(_LISTED, polling=5).json_value())

        pairs = [(opened("none"), opened("many")) for _ in range(_OPENINGS + 1)]
    none, many = map(median, zip(*pairs[1:], strict=True))
    click.echo(
        f"opening the app: {many:.2f} s, and with no games {none:.2f} s: {many / none:.2f} times"
    )


@click.command(help=__doc__)
@click.option("--stored", default=1_000, help="How many games.")
@click.option("--app/--no-app", default=True, help="Also time the phone app in Chromium.")
def main(stored: int, app: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        os.environ["FEUDBOT_HOME"] = str(Path(name) / "home")
        played = played_games(Lexicon.load("da"), stored + AT_ONCE, 0)
        camera = Camera(missing=0, advised=True)
        taken = [screenshots(game, at, camera, 0) for at, game in enumerate(played)]
        _fill(list(_documents(taken[AT_ONCE:])))
        click.echo(f"{stored} games: {database.file().stat().st_size / 1e6:.0f} MB")
        _time_natively(taken[:AT_ONCE])
        if app:
            _time_app(Path(name))


if __name__ == "__main__":
    main()
