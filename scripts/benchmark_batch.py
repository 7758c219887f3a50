"""How `feudbot batch --quick` scales with the number of screenshots and of cores. Linux and macOS.

python -m scripts.benchmark_batch [SCREENSHOTS]    # and ten times as many; exits 1 past a limit
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

_TIMES = 10
_MOST_TIME, _MOST_MEMORY, _LEAST_SPEEDUP = 11, 1.1, 1.6
_PHONE = (1080, 2400)
_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of `ru_maxrss`


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the peak of its largest process


def draw(folder: Path, screenshots: int) -> None:
    """Every turn of one player in Danish games, from the opening to the endgame."""
    from feudbot import Lexicon
    from scripts.draw_screenshot import draw_screenshot
    from scripts.measure_analysis import Habits, self_play

    lexicon = Lexicon.load("da")
    turns = (turn for seed in count() for turn in self_play(lexicon, seed, Habits(idle=0)))
    positions = (turn.position for turn in turns if turn.player == "me")
    for number, position in enumerate(islice(positions, screenshots)):
        draw_screenshot(position, size=_PHONE).save(folder / f"{number:04}.png")


def run(folder: Path, cores: int) -> Run:
    out = folder.with_suffix(".csv")
    out.unlink(missing_ok=True)
    command = ["-m", "feudbot", "batch", str(folder), "--out", str(out), "--threads", str(cores)]
    command.append("--quick")
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The batch failed.")
    return Run(time.perf_counter() - start, usage.ru_maxrss / _MEGABYTE)


def prepare(few: Path, many: Path, screenshots: int) -> None:
    few.mkdir()
    many.mkdir()
    # In a process of its own, as Linux gives a child its parent's peak of memory.
    drawing = multiprocessing.get_context("spawn").Process(target=draw, args=(few, screenshots))
    drawing.start()
    drawing.join()
    for copy in range(_TIMES):
        for picture in few.iterdir():
            shutil.copyfile(picture, many / f"{copy}-{picture.name}")
    run(few, 2)  # so that no timed run compiles the engine


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure how feudbot batch scales.")
    parser.add_argument("screenshots", type=int, nargs="?", default=100)
    size = parser.parse_args().screenshots
    runs: dict[tuple[int, int], Run] = {}
    with tempfile.TemporaryDirectory() as name:
        folders = {size: Path(name, "few"), size * _TIMES: Path(name, "many")}
        prepare(folders[size], folders[size * _TIMES], size)
        print("| screenshots | cores | seconds | largest process, MB |\n|--:|--:|--:|--:|")
        for files, folder in folders.items():
            for cores in (1, 2):
                seconds, megabytes = runs[files, cores] = run(folder, cores)
                print(f"| {files:,} | {cores} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
    pairs = [(runs[size, cores], runs[size * _TIMES, cores]) for cores in (1, 2)]
    slower = max(many.seconds / few.seconds for few, many in pairs)
    larger = max(many.megabytes / few.megabytes for few, many in pairs)
    faster = [runs[files, 1].seconds / runs[files, 2].seconds for files in folders]
    print(f"\nten times the screenshots: {slower:.1f}× the time (at most {_MOST_TIME})")
    print(f"and {larger:.2f}× the memory (at most {_MOST_MEMORY})")
    print(f"two cores against one: {faster[0]:.2f}× on the few")
    print(f"and {faster[1]:.2f}× on the many (at least {_LEAST_SPEEDUP})")
    return slower <= _MOST_TIME and larger <= _MOST_MEMORY and faster[1] >= _LEAST_SPEEDUP


if __name__ == "__main__":
    sys.exit(not main())
