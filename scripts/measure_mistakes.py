"""Whether the analysis clears the advice's own moves, and catches moves that are 15 points worse.

python -m scripts.measure_mistakes [GAMES] [--keep FOLDER]    # exits 1 below 95% or 90%

Both sides follow the default advice, with another seed than the analysis uses. A worse move is then
planted on every other turn. It is chosen by `strong`, with a third seed and twice its usual work.
"""

import argparse
import pickle
import random
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from feudbot import Lexicon, advise
from feudbot.review.analysis import BRIEF, analyze_turns
from feudbot.review.game_report import ReviewedTurn
from feudbot.rules import STANDARD_BONUSES, Game, Move, Position, Rules
from feudbot.steps import finish
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.thinking import Thinking

_PLAYING_SEED = 1  # the analysis has 0
_PLANTING = Thinking(seed=2, threads=1, effort=2)
_GAP, _MARGIN = 15, 2  # points
_TRIED = 5  # moves, of those whose equity is nearest to the gap

Made = TypeVar("Made")
Turn = tuple[Position, Move]


def self_play(lexicon: Lexicon, number: int) -> list[Turn]:
    """Both sides play the default advice."""
    rng = random.Random(number)
    game, turns = Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), rng), []
    while not game.over:
        move = advise(game.position, lexicon, seed=_PLAYING_SEED, threads=1).candidates[0].move
        turns.append((game.position, move))
        game = game.after(move, rng)
    return turns


def planted(lexicon: Lexicon, turns: list[Turn]) -> list[tuple[Position, Move, float]]:
    """On every other turn, the move whose gap is nearest to 15 points, if one is within 2."""
    found = []
    for position, _ in turns[::2]:
        static = advise(position, lexicon, "equity", k=200).candidates
        near = sorted(static, key=lambda c: abs(static[0].value - c.value - _GAP))[:_TRIED]
        moves = [candidate.move for candidate in near]
        advice = finish(advice_steps(position, lexicon, _PLANTING, rate=moves))
        gaps = [(c.move, advice.candidates[0].value - c.value) for c in advice.yours]
        gaps.sort(key=lambda pair: abs(pair[1] - _GAP))
        found += [(position, *pair) for pair in gaps[:1] if abs(pair[1] - _GAP) <= _MARGIN]
    return found


def analysed(lexicon: Lexicon, position: Position, move: Move) -> ReviewedTurn:
    thinking = replace(BRIEF, threads=1)
    return analyze_turns([("me", position, move)], lexicon, thinking).games[0].turns[0]


def kept(folder: Path | None, name: str, make: Callable[[], Made]) -> Made:
    if folder is None:
        return make()
    if not (path := folder / f"{name}.pickle").exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    made: Made = pickle.loads(path.read_bytes())
    return made


def _told(what: str, turn: ReviewedTurn) -> str:
    verdict = turn.verdict
    assert verdict
    assert verdict.played
    return (
        f"{what}: {turn.position.in_bag} in the bag, {verdict.behind:.1f} behind, "
        f"noise {verdict.played.noise or 0:.1f}, chance lost {verdict.chance_lost:.3f}, "
        f"best move {'unsure' if verdict.best.unsure else 'sure'}"
    )


def main() -> bool:
    parser = argparse.ArgumentParser(description="Measure which moves the analysis charges.")
    parser.add_argument("games", type=int, nargs="?", default=6)
    parser.add_argument("--keep", type=Path, help="a folder of your own, for games to use again")
    given, lexicon = parser.parse_args(), Lexicon.load("da")
    cleared, caught, errors, seconds = [], [], [], [0.0, 0.0]
    for number in range(given.games):
        turns = kept(given.keep, f"game-{number}", partial(self_play, lexicon, number))
        plants = kept(given.keep, f"planted-{number}", partial(planted, lexicon, turns))
        start = time.process_time()
        for position, move in turns:
            turn = analysed(lexicon, position, move)
            cleared.append(not turn.is_mistake)
            if turn.is_mistake:
                print(_told("charged", turn), flush=True)
        middle = time.process_time()
        for position, move, gap in plants:
            turn = analysed(lexicon, position, move)
            caught.append(turn.is_mistake)
            if turn.is_mistake:
                errors.append(abs((turn.cost or 0) - gap))
            else:
                print(_told("not caught", turn), flush=True)
        seconds = [seconds[0] + middle - start, seconds[1] + time.process_time() - middle]
        print(
            f"game {number}: {sum(cleared)}/{len(cleared)}, {sum(caught)}/{len(caught)}", flush=True
        )
    for name, found, spent in zip(("cleared", "caught"), (cleared, caught), seconds, strict=True):
        share = f"{sum(found)} of {len(found)} ({sum(found) / len(found):.1%})"
        print(f"{name}: {share}, {spent / len(found):.2f} s of CPU a turn")
    print(f"a caught move's cost is off by {sum(errors) / len(errors):.1f} points on average")
    return sum(cleared) >= 0.95 * len(cleared) and sum(caught) >= 0.9 * len(caught)


if __name__ == "__main__":
    sys.exit(not main())
