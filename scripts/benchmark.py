"""Time the engine and the command against their targets. Run it on a quiet machine.

    python scripts/benchmark.py [FOLDER]

FOLDER has the positions and the word list that MAGPIE was timed on. MAGPIE's recorded times are
carried over to this machine by a yardstick, which is the time that zlib needs for the start of that
list. So the ratios are rough, and serve only to notice a slowdown. docs/measurements.md has a
direct comparison.
"""

import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import feudbot
from feudbot.strategy.arena import play_match
from feudbot.strategy.options import Options
from feudbot.strategy.scoring import by_score

ROOT = Path(__file__).resolve().parent.parent
# MAGPIE's times, in yardsticks
MAGPIE_REPLY, MAGPIE_MOVE_LIST, MAGPIE_GAME = 14.2 / 60_000, 0.00050, 7.3 / 1000
# Runs the command as the only child of a process, which can then tell its peak memory.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def median(measure: Callable[[], float], runs: int = 5) -> float:
    return statistics.median(measure() for _ in range(runs))


def show(name: str, figure: str, ratio: float, target: str) -> None:
    click.echo(f"{name:<34}{figure:>14}{ratio:>8.2f}x  {target}")


def rows(folder: Path, name: str) -> list[dict[str, Any]]:
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if row["language"] == "da"]


def time_engine(folder: Path) -> None:
    words = folder / "words-da.txt.gz"
    lexicon = feudbot.Lexicon.from_file(words, language="da")
    positions = [feudbot.Position.from_dict(row) for row in rows(folder, "replies")]
    text = gzip.decompress(words.read_bytes())[:1_000_000]
    yardstick = min(seconds(lambda: zlib.compress(text, 9)) for _ in range(3))
    click.echo(f"yardstick: {yardstick:.3f} s")

    def replies(threads: int = 1, k: int = 10, n: int = 200) -> float:
        def advise_all() -> None:
            for seed, position in enumerate(positions):
                feudbot.advise(position, lexicon, "reply", k, n, seed, threads)

        return seconds(advise_all, time.process_time if threads == 1 else time.perf_counter)

    def move_lists() -> float:
        boards = [feudbot.Position.from_dict(row) for row in rows(folder, "moves")[:151]]
        return seconds(lambda: [feudbot.legal_moves(b, lexicon)[:10] for b in boards]) / len(boards)

    def games() -> float:
        return (
            seconds(lambda: play_match((by_score, by_score), lexicon, 500, Options(threads=1)))
            / 500
        )

    one, two = median(replies), median(lambda: replies(threads=2))
    reply, move_list, game = one / len(positions) / 2000, median(move_lists), median(games)
    magpie = "MAGPIE's speed, at least"
    show("a best reply", f"{reply * 1e6:.1f} µs", MAGPIE_REPLY * yardstick / reply, f"{magpie} 2")
    show(
        "two threads", f"{two / one * reply * 1e6:.1f} µs", one / two, "one thread's, at least 1.6"
    )
    ratio = MAGPIE_MOVE_LIST * yardstick / move_list
    show("a move list", f"{move_list * 1e6:.0f} µs", ratio, f"{magpie} 0.5")
    ratio = MAGPIE_GAME * yardstick / game
    show("greedy self-play", f"{1 / game:.0f} games/s", ratio, f"{magpie} 0.5")
    for name, time_taken in ("K = 100", replies(k=100)), ("N = 2,000", replies(n=2000)):
        each = f"{time_taken / len(positions) * 1e3:.0f} ms"
        show(name, each, time_taken / one, "the default's time, at most 10")


def time_command() -> None:
    command = [sys.executable, "-m", "feudbot", "best", str(ROOT / "fixtures" / "danish.png")]
    reply = [*command, "--strategy", "reply"]
    with tempfile.TemporaryDirectory() as folder:

        def run(arguments: list[str], cache: str = "reply") -> bytes:
            places = {"FEUDBOT_HOME": f"{folder}/home", "FEUDBOT_CACHE": f"{folder}/{cache}"}
            done = subprocess.run(
                arguments, env=os.environ | places, capture_output=True, check=True
            )
            return done.stdout

        def wall(arguments: list[str], cache: str = "reply") -> float:
            return seconds(lambda: run(arguments, cache), time.perf_counter)

        unit = median(lambda: wall([sys.executable, "-c", "import numba, cv2"]), runs=9)
        click.echo(f"import numba, cv2: {unit:.2f} s")
        for name, taken, target in (
            ("first run, reply", wall(reply), ", at most 60"),
            ("first run, strong", wall(command, "strong"), ", at most 60"),
            ("warm run, reply", median(lambda: wall(reply)), ", at most 4"),
            ("warm run, strong", median(lambda: wall(command, "strong")), ""),
            ("--help", median(lambda: wall([*command[:3], "--help"])), ""),
        ):
            show(name, f"{taken:.2f} s", taken / unit, f"that import{target}")
        if sys.platform == "linux":
            for name, more in ("warm run", []), ("K = 100, N = 2,000", ["-k100", "-n2000"]):
                peak = int(run([sys.executable, "-c", PEAK, *reply, *more])) / 1024
                show(f"peak memory, {name}", f"{peak:.0f} MB", peak / 500, "500 MB, at most 1")


@click.command(help=__doc__)
@click.argument("folder", type=Path, default=ROOT.parent / "shared" / "reference")
def main(folder: Path) -> None:
    if folder.is_dir():
        time_engine(folder)
    else:
        click.echo(f"The engine is not timed: {folder} is absent.")
    time_command()


if __name__ == "__main__":
    main()
