"""The figures for reading in docs/measurements.md.

python -m scripts.measure_reading drawn [BOARDS]   # accuracy on drawn screenshots
python -m scripts.measure_reading real FOLDER      # and on NAME.png with NAME.json
python -m scripts.measure_reading speed FOLDER     # time and memory; exits 1 past a limit
"""

import argparse
import io
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

import cv2
from PIL import Image

from feudbot import FeudbotError, Position, read_screenshot
from feudbot.batch.labels import misreadings
from feudbot.rules import LANGUAGES, square_name
from feudbot.rules.reading import Reading
from scripts.draw_screenshot import THEMES, draw_screenshot
from scripts.drawn_games import SCREENS, WEAR, random_position, saved
from scripts.spoiling import SPOILING

Case = tuple[Image.Image, Position]

OUTCOMES = ("exact", "exact, doubted", "wrong, doubted", "refused", "wrong in silence")
_FACTS = ("scores read", "tiles left read", "turn read")
_NORWEGIAN = ("nb", "nn")  # they have the same tiles
_SEED = 2
_ROUNDS = 5
# Linux gives a child its parent's peak as `ru_maxrss`, so the child reads its own from /proc.
_PEAK = """import pathlib, sys, feudbot
feudbot.read_screenshot(sys.argv[1])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])"""


def outcome(data: bytes, true: Position) -> tuple[str, bool]:
    """One of OUTCOMES, and whether the scores were read."""
    result, *read = _tally(data, true)
    return result, "scores read" in read


def _tally(data: bytes, true: Position) -> list[str]:
    """One of OUTCOMES, and for an exact reading those of _FACTS that it has."""
    try:
        reading = read_screenshot(data)
    except FeudbotError:
        return ["refused"]
    wrong = set(misreadings(reading.position, true))
    if reading.position.language in _NORWEGIAN and true.language in _NORWEGIAN:
        wrong.discard("language")
    if wrong:
        return ["wrong, doubted" if _named(reading).issuperset(wrong) else "wrong in silence"]
    facts = reading.position.scores, reading.tiles_left, reading.my_turn
    read = [name for name, fact in zip(_FACTS, facts, strict=True) if fact is not None]
    return ["exact, doubted" if reading.doubts else "exact", *read]


def _named(reading: Reading) -> set[str]:
    """What the doubts cover. One about a square does not excuse a mistake on another."""
    named = {square_name(doubt.square) for doubt in reading.doubts if doubt.square}
    named |= {"last_move"} if named else set()  # a hidden tile may be a highlighted one
    named |= {doubt.kind.replace(" ", "_") for doubt in reading.doubts}
    if "picture" in named:
        lines = range(reading.position.rules.size)
        named |= set(map(square_name, product(lines, lines)))
    return named | ({"language"} if reading.language_guessed else set())


def accuracy(cases: Iterable[Case]) -> bool:
    forms = WEAR | SPOILING
    counts = {form: Counter[str]() for form in forms}
    for picture, true in cases:
        for form, change in forms.items():
            counts[form].update(_tally(change(picture), true))
    columns = (*OUTCOMES, *_FACTS)
    print(f"| form | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for form, count in counts.items():
        print(f"| {form} | {' | '.join(str(count[column]) for column in columns)} |")
    return not any(count["wrong in silence"] for count in counts.values())


def drawn(boards: int) -> Iterator[Case]:
    rng = random.Random(_SEED)
    for number in range(boards):
        position = random_position(LANGUAGES[number % len(LANGUAGES)], rng)
        theme = list(THEMES)[number % len(THEMES)]
        yield draw_screenshot(position, theme, rng.choice(SCREENS)), position


def labelled(files: Iterable[Path]) -> Iterator[Case]:
    for path in files:
        label = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
        yield Image.open(path).convert("RGB"), Position.from_dict(label)


def _seconds(job: Callable[[bytes], object], data: bytes) -> float:
    start = time.process_time()
    job(data)
    return time.process_time() - start


def _decode(data: bytes) -> None:
    Image.open(io.BytesIO(data)).load()


def _read_and_decode(data: bytes) -> tuple[float, float]:
    """Median CPU seconds of each, taken in turns so that a busy machine slows both alike."""
    read_screenshot(data)
    rounds = [(_seconds(read_screenshot, data), _seconds(_decode, data)) for _ in range(_ROUNDS)]
    return statistics.median(r for r, _ in rounds), statistics.median(d for _, d in rounds)


def _peak_megabytes(data: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "screenshot.png")
        path.write_bytes(data)
        return int(subprocess.check_output([sys.executable, "-c", _PEAK, path])) / 1024


def speed(files: list[Path]) -> bool:
    cv2.setNumThreads(1)
    times = [_read_and_decode(path.read_bytes()) for path in files]
    reading, decoding = (1000 * statistics.mean(column) for column in zip(*times, strict=True))
    print(f"reading {reading:.0f} ms, decoding alone {decoding:.0f} ms: {reading / decoding:.1f}×")
    small = Image.open(files[0]).convert("RGB")
    large = small.resize((round(small.width * 10**0.5), round(small.height * 10**0.5)))
    pair = saved(small), saved(large)
    before, after = (1000 * _read_and_decode(data)[0] for data in pair)
    print(f"ten times the pixels: {before:.0f} ms → {after:.0f} ms: {after / before:.1f}×")
    growths = [after / before]
    if sys.platform == "linux":
        before, after = map(_peak_megabytes, pair)
        print(f"peak of the process: {before:.0f} MB → {after:.0f} MB: {after / before:.1f}×")
        growths.append(after / before)
    return reading <= 5 * decoding and max(growths) <= 10


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure the screenshot reader.")
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("drawn").add_argument("boards", type=int, nargs="?", default=22)
    for job in ("real", "speed"):
        options = jobs.add_parser(job)
        options.add_argument("folder", type=Path)
        options.add_argument("--match", default="*", help="a pattern for the names to take")
    arguments = parser.parse_args()
    if arguments.job == "drawn":
        return accuracy(drawn(arguments.boards))
    if not (files := sorted(arguments.folder.glob(f"{arguments.match}.png"))):
        parser.error(f"no PNG files in {arguments.folder}")
    return speed(files) if arguments.job == "speed" else accuracy(labelled(files))


if __name__ == "__main__":
    sys.exit(not main())
