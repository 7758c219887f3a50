"""Fit the constants of strategy/simulation/inference.py to the tiles that were really kept.

python -m scripts.fit_inference [TURNS]

It prints the constants that fit best, and how much they and today's tell about a rack. That is the
mean log of how much likelier the true tiles are than they would be with no inference.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize

from feudbot import Lexicon
from feudbot.engine import hindsight
from feudbot.play.levels import level_named
from feudbot.rules import RACK_SIZE, STANDARD_BONUSES, Game, Move, Position, Rules
from feudbot.steps import finish
from feudbot.strategy.drafts import paced
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.inference import HABITS, Habits, likelihoods
from scripts.fit_opponents.people import family

_GUESSES = 200
_PLAYERS = ("neural",) * 6 + ("casual", "skilled")
Player = Callable[[Position], Move]


class Turn(NamedTuple):
    """Each array has the true tiles first, and then the guesses."""

    given_up: NDArray[Any]
    worth: NDArray[Any]
    rare_words: float


def turns(lexicon: Lexicon, player: Callable[[int], tuple[Player, float]]) -> Iterator[Turn]:
    for seed in count():
        luck, (choose, rare_words) = random.Random(f"inference {seed}"), player(seed)
        game = Game.deal(Rules(lexicon.tiles, STANDARD_BONUSES), luck)
        while game.bag and not game.over:
            position, move = game.position, choose(game.position)
            if 0 < len(move.placements) < RACK_SIZE:
                kept = position.leave_of(move)
                pool = [*kept, *game.bag, *game.racks[1 - game.player][: len(move.tiles)]]
                guesses = [kept, *(luck.sample(pool, len(kept)) for _ in range(_GUESSES))]
                racks = [[lexicon.tiles.code(t) for t in (*move.tiles, *each)] for each in guesses]
                about = len(move.tiles), len(game.bag), leaves_for("da")
                needed, worth = hindsight(position, lexicon, np.array(racks, np.int8), *about)
                given_up = np.maximum(needed.astype(float) - move.score, 0)
                yield Turn(given_up, worth.astype(float), rare_words)
            game = game.after(move, luck)


def told(sample: list[Turn], habits: Habits, *, is_rated: bool = False) -> float:
    def of(turn: Turn) -> float:
        weights = likelihoods(turn.given_up, turn.worth, turn.rare_words if is_rated else 1, habits)
        return float(np.log(weights[0] / weights.mean()))

    return float(np.mean([of(turn) for turn in sample]))


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the inference's constants.")
    parser.add_argument("turns", type=int, nargs="?", default=4000)
    size, lexicon, people = parser.parse_args().turns, Lexicon.load("da"), family()

    def level(seed: int) -> tuple[Player, float]:
        choose, options = level_named(_PLAYERS[seed % len(_PLAYERS)]), Options(k=1, seed=seed)
        return lambda at: finish(paced(choose(at, lexicon, options))).candidates[0].move, 1

    def person(seed: int) -> tuple[Player, float]:
        who, luck = people[seed * 7 % len(people)], random.Random(seed)
        return lambda at: who.move(at, lexicon, seed, luck), (who.short_words + who.long_words) / 2

    sample = list(islice(turns(lexicon, level), size))
    found = optimize.minimize(
        lambda factors: -told(sample, Habits(*np.exp(factors) * HABITS)),
        np.zeros(len(HABITS)),
        method="L-BFGS-B",
        options={"maxiter": 12},
    )
    best = Habits(*(float(f"{figure:.2g}") for figure in np.exp(found.x) * HABITS))
    print(
        f"today: {HABITS} tells {told(sample, HABITS):.3f}\nfitted: {best} tells {-found.fun:.3f}"
    )
    sample = list(islice(turns(lexicon, person), size // 2))
    blind, rated = told(sample, HABITS), told(sample, HABITS, is_rated=True)
    print(f"of the simulated people it tells {blind:.3f}, and {rated:.3f} once they are rated")


if __name__ == "__main__":
    main()
