"""How often `feudbot batch` names another move than `feudbot best`.

python -m scripts.measure_batch [POSITIONS]    # exits 1 if they differ without --quick
"""

import argparse
import json
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path
from typing import Any

from click.testing import CliRunner

from feudbot import Lexicon
from feudbot.cli import main as feudbot
from scripts.measure_analysis import Habits, self_play

_EVERY = 3  # turns, so that a few positions reach from the opening to the endgame


def write_positions(folder: Path, positions: int) -> None:
    lexicon = Lexicon.load("da")
    turns = (turn for seed in count() for turn in self_play(lexicon, seed, Habits(idle=0)))
    for number, turn in enumerate(islice(turns, 0, positions * _EVERY, _EVERY)):
        (folder / f"{number:04}.json").write_text(json.dumps(turn.position.to_dict()))


def candidates(*arguments: object) -> list[list[dict[str, Any]]]:
    result = CliRunner().invoke(feudbot, [*map(str, arguments), "--json"], catch_exceptions=False)
    return [json.loads(line)["candidates"] for line in result.stdout.splitlines()]


def compare(row: dict[str, Any], ranked: list[dict[str, Any]]) -> str:
    """Close is where `best` marks each move down to that one as close to the next."""
    for at, other in enumerate(ranked):
        if all(row[key] == other[key] for key in ("kind", "placements", "tiles")):
            return "close" if at else "same"
        if not other["close_to_next"]:
            break
    return "other"


def main() -> bool:
    parser = argparse.ArgumentParser(description="Compare feudbot batch with feudbot best.")
    parser.add_argument("positions", type=int, nargs="?", default=30)
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        write_positions(Path(folder), parser.parse_args().positions)
        best = [candidates("best", file)[0] for file in sorted(Path(folder).iterdir())]
        print("| command | same move | marked close | another | CPU seconds each |")
        print("|---|--:|--:|--:|--:|")
        for command in ("batch", "batch --quick"):
            start = time.process_time()
            rows = candidates(*command.split(), folder, "--threads", 1)
            seconds = (time.process_time() - start) / len(rows)
            found[command] = [compare(a[0], b) for a, b in zip(rows, best, strict=True)]
            counts = (str(found[command].count(kind)) for kind in ("same", "close", "other"))
            print(f"| `{command}` | {' | '.join(counts)} | {seconds:.2f} |", flush=True)
    return set(found["batch"]) == {"same"}


if __name__ == "__main__":
    sys.exit(not main())
