"""Send a real `feudbot serve` 200 uploads, 20 at a time and a tenth of them bad, several times.

Each must get its own right answer, after as many 429s as it takes, and memory must not grow.
Run from a checkout, with the extras `dev` and `scripts`:  python -m scripts.measure_uploads
"""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import NamedTuple

import click
import httpx
import psutil
from PIL import Image

from feudbot import FeudbotError, Lexicon, legal_moves
from feudbot.render.forms import report_json
from feudbot.review.consult import consult
from feudbot.review.reading import read_position
from feudbot.rules import Game, Rules, TileSet
from feudbot.strategy.thinking import STRATEGIES, Thinking
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved

UPLOADS, AT_A_TIME, BAD = 200, 20, 20
MOST_GROWTH = 0.05  # from the end of the first round to the end of the last


class Upload(NamedTuple):
    data: bytes
    answer: object  # what the library makes of it, in this process


def screenshots() -> Iterator[bytes]:
    """Both players' turns in a Danish and an English game, once the language shows."""
    for language in ("da", "en"):
        rng, lexicon = random.Random(1), Lexicon.load(language)
        game = Game.deal(Rules(TileSet.of(language)), rng)
        while not game.over and (plays := legal_moves(game.position, lexicon)):
            if len(game.position.placed) >= 20:
                yield saved(draw_screenshot(game.position, size=(1080, 2160)))
            game = game.after(plays[0], rng)


def with_answer(data: bytes, strategy: str) -> Upload:
    try:
        report = consult(read_position(data), thinking=Thinking(strategy))
    except FeudbotError as error:
        return Upload(data, str(error))
    return Upload(data, json.loads(json.dumps(report_json(report))))


def uploads(strategy: str) -> list[Upload]:
    rng = random.Random(1)
    good = [with_answer(data, strategy) for data in screenshots()]
    shot, no_board = good[0].data, saved(Image.new("RGB", (1080, 2160), "teal"))
    files = (
        b"",
        b'{"board": [',
        rng.randbytes(5000),
        shot[:9000],
        no_board,
        shot.ljust(41 * 10**6),
    )
    bad = [with_answer(data, strategy) for data in files]
    chosen = (good * UPLOADS)[: UPLOADS - BAD] + (bad * BAD)[:BAD]
    rng.shuffle(chosen)
    return chosen


@contextmanager
def serving() -> Iterator[tuple[httpx.Client, int]]:
    command = [sys.executable, "-m", "feudbot", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            if not (
                found := re.search(
                    r"http://\S+", process.stdout.readline() if process.stdout else ""
                )
            ):
                sys.exit("The server did not start.")
            with httpx.Client(base_url=found[0], timeout=600, trust_env=False) as client:
                yield client, process.pid
        finally:
            process.terminate()


def send(client: httpx.Client, upload: Upload, strategy: str) -> Counter[str]:
    outcomes = Counter[str]()
    while True:
        response = client.post("/api/best", content=upload.data, params={"strategy": strategy})
        if response.status_code != httpx.codes.TOO_MANY_REQUESTS:
            break
        outcomes["429"] += 1
        time.sleep(int(response.headers["Retry-After"]))
    if response.is_server_error:
        outcomes["5xx"] += 1
    else:
        answer = response.json() if response.is_success else response.json()["error"]
        outcomes["right" if answer == upload.answer else "wrong"] += 1
    return outcomes


def one_round(
    client: httpx.Client, chosen: list[Upload], strategy: str
) -> tuple[Counter[str], float]:
    """The outcomes, and the median seconds that the page took to load meanwhile."""
    with ThreadPoolExecutor(AT_A_TIME) as pool:
        sent = [pool.submit(send, client, upload, strategy) for upload in chosen]
        waits = []
        while wait(sent, timeout=0.2).not_done:
            waits.append(client.get("/").raise_for_status().elapsed.total_seconds())
    return sum((one.result() for one in sent), Counter()), statistics.median(waits)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(min=2), default=3, show_default=True)
@click.option("--strategy", type=click.Choice(STRATEGIES), default="reply", show_default=True)
def main(rounds: int, strategy: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUDBOT_HOME"] = home
        chosen, memory, right = uploads(strategy), [], 0
        print(f"{len({upload.data for upload in chosen})} different files")
        with serving() as (client, pid):
            for number in range(1, rounds + 1):
                outcomes, page = one_round(client, chosen, strategy)
                memory.append(psutil.Process(pid).memory_info().rss / 1e6)
                right += outcomes["right"]
                counts = ", ".join(f"{outcomes[k]} {k}" for k in ("right", "wrong", "5xx", "429"))
                print(f"Round {number}: {counts}; page {page * 1000:.0f} ms; {memory[-1]:.0f} MB")
    if right < rounds * UPLOADS or memory[-1] > memory[0] * (1 + MOST_GROWTH):
        sys.exit("FAILED: an answer was wrong, or memory grew.")


if __name__ == "__main__":
    main()
