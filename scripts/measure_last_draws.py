"""Play the last draws of self-play games with `strong`, against that of another checkout.

    python -m scripts.measure_last_draws OTHER_FOLDER [--pairs N] [--effort E] [--bag MOST]

Each position is played on from both seats. The move that empties the bag is judged by endgame
searches on fresh deals, the same in both games, so the endgame's own play does not count.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import cache
from itertools import count, islice

import numpy as np

from feudbot import Lexicon, Move, Position
from feudbot.rules import Game, Rules, judge
from feudbot.steps import finish
from feudbot.strategy.advising import strategy_named
from feudbot.strategy.drafts import paced
from feudbot.strategy.options import Options

_DEALS, _DEPTH = 40, 12  # for the judge
Player = Callable[[Position], Move]


def chosen(position: Position, strategy: str, effort: float) -> Move:
    options = Options(k=1, threads=1, effort=effort, explain=False)
    advice = finish(paced(strategy_named(strategy)(position, danish(), options)))
    return advice.candidates[0].move


@cache
def danish() -> Lexicon:
    return Lexicon.load("da")


def serve(effort: float) -> None:
    """As the other checkout: a move and its CPU time for each position."""
    for line in sys.stdin:
        start = time.process_time()
        move = chosen(Position.from_dict(json.loads(line)), "strong", effort)
        print(
            json.dumps([move.kind, move.placements, move.tiles, time.process_time() - start]),
            flush=True,
        )


def late_game(seed: int, bag: int) -> Game:
    """By equity, up to the first turn with at most so many tiles in the bag."""
    rng = random.Random(seed)
    game = Game.deal(Rules(danish().tiles), rng)
    while len(game.bag) > bag and not game.over:
        game = game.after(chosen(game.position, "equity", 1), rng)
    return game


@cache
def judged(position: Position, move: Move) -> tuple[float, float]:
    """The mover's final lead, and share of wins."""
    from feudbot.engine import Lookahead, Reach  # the other checkout may lack them
    from feudbot.strategy.learned import leaves_for
    from feudbot.strategy.simulation.deals import deal

    assert position.scores
    lookahead = Lookahead(position, danish(), leaves_for("da"), 1)
    deals = deal(position, _DEALS, np.random.default_rng(0))
    leads = finish(lookahead.gains([move], deals, Reach(1, _DEPTH))) + np.subtract(*position.scores)
    return float(leads.mean()), float(np.sign(leads).mean() + 1) / 2


def last_turn(game: Game, first: Player, second: Player) -> tuple[Position, Move, bool]:
    """The turn that empties the bag or ends the game, and whether it is the first player's."""
    is_first, rng = True, random.Random(0)
    while True:
        position = game.position
        move = (first if is_first else second)(position)
        game = game.after(move, rng)
        if game.over or not game.bag:
            return position, move, is_first
        is_first = not is_first


def result(position: Position, move: Move, is_first: bool) -> tuple[float, float]:
    lead, wins = judged(position, move)
    return (lead, wins) if is_first else (-lead, 1 - wins)


def measure(folder: str, pairs: int, effort: float, bag: int) -> None:
    command = [sys.executable, "-B", __file__, folder, "--serve", f"--effort={effort}"]
    environment, pipe = os.environ | {"PYTHONPATH": folder}, subprocess.PIPE
    our_times, their_times, rows = list[float](), list[float](), []

    @cache
    def ours(position: Position) -> Move:
        start = time.process_time()
        move = chosen(position, "strong", effort)
        our_times.append(time.process_time() - start)
        return move

    @cache
    def theirs(position: Position) -> Move:
        assert other.stdin and other.stdout
        print(json.dumps(position.to_dict()), file=other.stdin, flush=True)
        kind, placements, tiles, seconds = json.loads(other.stdout.readline())
        their_times.append(seconds)
        if kind == "play":
            return judge(position, [*map(tuple, placements)], danish())
        return Move.swap(tiles) if kind == "swap" else Move.passing()

    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, text=True) as other:
        games = (late_game(seed, bag) for seed in count())
        for game in islice((game for game in games if game.bag and not game.over), pairs):
            one, two = last_turn(game, ours, theirs), last_turn(game, theirs, ours)
            rows.append(np.zeros(2) if one == two else np.subtract(result(*one), result(*two)) / 2)
            if len(rows) % 20 == 0:
                lead, wins = np.mean(rows, axis=0)
                noise = 1.96 * np.std(rows, axis=0, ddof=1) / len(rows) ** 0.5
                print(
                    f"{len(rows)} pairs: leads by {lead:.2f} ± {noise[0]:.2f}, "
                    f"wins {50 + 100 * wins:.1f} ± {100 * noise[1]:.1f}%, "
                    f"CPU a turn {np.mean(our_times[1:]):.2f} s "
                    f"against {np.mean(their_times[1:]):.2f} s",
                    flush=True,
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--effort", type=float, default=0.05)
    parser.add_argument("--bag", type=int, default=7)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.serve:
        serve(given.effort)
    else:
        measure(given.folder, given.pairs, given.effort, given.bag)
