"""Time the engine against release 09efedb, in turn and on the same work.

    python -m scripts.benchmark_release PYTHON [FOLDER]

PYTHON has that release installed. FOLDER is as for scripts/benchmark.py.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click

from feudbot.strategy.arena import Estimate

ROOT = Path(__file__).resolve().parent.parent
# Either engine runs this. It reads a job's name, and prints the CPU time for one of its units.
_WORKER = """
import json, sys, time, numpy as np, feudbot
from pathlib import Path
from feudbot.engine import Playouts, alike, best_replies
try:
    from feudbot.strategy.learned import leaves_for, network_for
    from feudbot.strategy.simulation.deals import deal
except ImportError:
    from feudbot.strategy.deals import deal
    from feudbot.strategy.leave_values import leaves_for
    from feudbot.strategy.network_file import network_for

folder = Path(sys.argv[1])
words = feudbot.Lexicon.from_file(folder / "words-da.txt.gz", language="da")

def rows(name):
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if row["language"] == "da"]

lists, middles = rows("moves")[:151], list(map(feudbot.Position.from_dict, rows("replies")))
tops = [[c.move for c in feudbot.advise(p, words, "equity", k=15).candidates] for p in middles]

def play(position, moves, deals):
    for group in alike(position, moves):
        playouts = Playouts(position, words, *(moves[at] for at in group))
        playouts.play(deals, [leaves_for("da")] * 2, 3, network=network_for("da"))

def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start

def replies(at):
    racks = deal(middles[at], 200, np.random.default_rng(0)).unseen[:, :7]
    return timed(lambda: best_replies(middles[at], tops[at][:10], racks, words)) / 2000

def playouts(at, moves, count):
    firsts, deals = tops[at][:moves], deal(middles[at], count, np.random.default_rng(0))
    return timed(lambda: play(middles[at], firsts, deals)) / len(firsts) / count

def move_lists(at):
    boards = list(map(feudbot.Position.from_dict, lists[at :: len(middles)]))
    return timed(lambda: [len(feudbot.legal_moves(b, words)[:10]) for b in boards]) / len(boards)

def advice(at):
    return timed(lambda: feudbot.advise(middles[at], words, threads=1))

for line in sys.stdin:
    print(eval(line), flush=True)
"""
_JOBS = {
    "a best reply": "replies({})",
    "a full move list": "move_lists({})",
    "a playout with the network, of 15 moves": "playouts({}, 15, 20)",
    "the same, of 3 moves": "playouts({}, 3, 100)",
    "the default advice": "advice({})",
}


class Worker:
    def __init__(self, python: str, folder: Path, home: str) -> None:
        self._process = subprocess.Popen(
            [python, "-I", "-c", _WORKER, str(folder.resolve())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"FEUDBOT_HOME": home},
        )

    def ask(self, job: str) -> float:
        assert self._process.stdin and self._process.stdout
        print(job, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())


def one_run(workers: Sequence[Worker], job: str) -> list[float]:
    """Each engine's mean. They take turns at each position, so a busy machine slows both alike."""
    times = dict[Worker, list[float]]()
    for at in range(int(workers[0].ask("len(middles)"))):
        for worker in workers[:: 1 if at % 2 else -1]:
            times.setdefault(worker, []).append(worker.ask(job.format(at)))
    return [statistics.fmean(times[worker]) for worker in workers]


@click.command(help=__doc__)
@click.argument("python")
@click.argument("folder", type=Path, default=ROOT.parent / "shared" / "reference")
@click.option("--runs", type=click.IntRange(2), default=5, help="Of each job.")
def main(python: str, folder: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        workers = Worker(sys.executable, folder, home), Worker(python, folder, home)
        for name, job in _JOBS.items():
            for worker in workers:  # it may have to compile
                worker.ask(job.format(0))
            times = [one_run(workers, job) for _ in range(runs)]
            ours, theirs = (statistics.median(column) * 1e6 for column in zip(*times, strict=True))
            ratio = Estimate.of([old / new for new, old in times])
            said = f"{ratio.mean:.2f} ± {ratio.margin:.2f}x"
            click.echo(f"{name}: {ours:,.1f} µs against {theirs:,.1f}, {said}")


if __name__ == "__main__":
    main()
