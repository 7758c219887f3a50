"""What the opponent's last move says about the tiles that they kept.

Each guess at those tiles is weighed by how likely the move would have been with them, for two
kinds of opponent at once. Where no guess makes the move a good one, the fallible kind takes over.
"""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import hindsight
from feudbot.errors import FeudbotError
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Move, Position, judge
from feudbot.rules.position import rack_tile
from feudbot.rules.tiles import MOST_BLANKS
from feudbot.strategy.advice import Holding
from feudbot.strategy.budget import Budget
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import Inference, unseen_codes
from feudbot.words import Lexicon

_GUESSES_A_SECOND, _FEWEST_GUESSES, _MOST_GUESSES = 5_000, 100, 2_000
_UNIT = 2**20  # weights are whole numbers, so that rounding cannot change a deal

_DEAR = 4  # points: it is worth saying whether they hold such a tile
_MOST_SAID = 3


class Habits(NamedTuple):
    """These say how the two kinds choose. They are in points, unless it says otherwise."""

    temperature: float  # softmax temperature, for the equity that a good player gives up
    hoarding: float  # the same for the worth of the tiles kept, since they save good tiles
    fallible: float  # the weight of the fallible player, where a best move has 1
    blunder: float  # giving up this much is a quarter as likely for them as giving up nothing
    spending: float  # their temperature for the tiles kept: negative, as they spend good tiles


HABITS = Habits(2.5, 38, 0.11, 22, -11)  # `python -m scripts.fit_inference` fits them


def likelihoods(
    given_up: NDArray[np.float64],
    worth: NDArray[np.float64],
    rare_words: float = 1,
    habits: Habits = HABITS,
) -> NDArray[np.float64]:
    """Weigh each guess. To find the best move, a player must know its two or so rare words."""
    good = _tilted(worth / habits.hoarding) * np.exp(-given_up / habits.temperature)
    fallible = _tilted(worth / habits.spending) / (1 + given_up / habits.blunder) ** 2
    weights: NDArray[np.float64] = rare_words**2 * good + habits.fallible * fallible
    return weights


def infer(position: Position, lexicon: Lexicon, options: Options) -> Inference | None:
    """Guess at the tiles that the opponent kept, or return None if there is nothing to go by."""
    turn = last_turn(position)
    if not turn or not (size := RACK_SIZE - len(turn[1].tiles)):
        return None
    (before, move), unseen = turn, unseen_codes(position)
    wanted = min(max(_GUESSES_A_SECOND * Budget(options).seconds, _FEWEST_GUESSES), _MOST_GUESSES)
    if math.comb(len(unseen), size) <= wanted:
        guesses = np.array(list(combinations(range(len(unseen)), size)))
    else:  # whole shuffles cut into pieces, so that every tile is tried about equally often
        pieces, places = len(unseen) // size, np.arange(len(unseen))
        shuffles = options.rng().permuted(np.tile(places, (-(-int(wanted) // pieces), 1)), axis=1)
        guesses = shuffles[:, : pieces * size].reshape(-1, size)
    leaves, which = np.unique(np.sort(unseen[guesses]), axis=0, return_inverse=True)
    played = np.tile([position.tiles.code(tile) for tile in move.tiles], (len(leaves), 1))
    in_bag, table = position.in_bag + len(move.tiles), leaves_for(lexicon.language)
    found = hindsight(before, lexicon, np.hstack([played, leaves]), len(move.tiles), in_bag, table)
    needed, worth = (figures[which.ravel()].astype(float) for figures in found)
    rare_words = options.opponent.rare_words if options.opponent else 1
    weights = likelihoods(np.maximum(needed - move.score, 0), worth, rare_words)
    kept = np.zeros((len(guesses), len(unseen)), bool)
    np.put_along_axis(kept, guesses, True, axis=1)
    return Inference(kept, np.rint(weights / weights.mean() * _UNIT).astype(np.int64) + 1)


def holdings(position: Position, inference: Inference) -> tuple[Holding, ...]:
    """Return the chances for the blank and the dear tiles that the last move says most about."""
    unseen, found = np.array(position.unseen), []
    size = int(inference.kept[0].sum())
    for tile, copies in Counter(position.unseen).items():
        if tile != BLANK and position.tiles.value(tile) < _DEAR:
            continue
        not_kept = ~inference.kept[:, unseen == tile].any(axis=1)
        lacks = int(inference.weights[not_kept].sum()) / int(inference.weights.sum())
        lacks *= lacks and none_drawn(copies, len(unseen) - size, RACK_SIZE - size)
        found.append(Holding(tile, 1 - lacks, 1 - none_drawn(copies, len(unseen), RACK_SIZE)))
    found.sort(key=lambda holding: (holding.tile != BLANK, -abs(holding.chance - holding.usual)))
    return tuple(holding for holding in found if holding.is_telling)[:_MOST_SAID]


def none_drawn(copies: int, pool: int, drawn: int) -> float:
    """Return the chance that a draw misses all of a tile's copies in the pool."""
    return math.comb(pool - copies, drawn) / math.comb(pool, drawn)


def _tilted(exponents: NDArray[np.float64]) -> NDArray[np.float64]:
    weights = np.exp(exponents - exponents.max())
    tilted: NDArray[np.float64] = weights / weights.mean()
    return tilted


def last_turn(position: Position) -> tuple[Position, Move] | None:
    """The board before the highlighted move, and that move, if it was the last turn and legal."""
    laid = [(row, column, position.board[row][column]) for row, column in position.last_move]
    if position.passes or not position.in_bag or not 0 < len(laid) <= RACK_SIZE:
        return None
    if position.rules.stacking or any(tile == EMPTY for _, _, tile in laid):
        return None
    rack = tuple(rack_tile(tile) for _, _, tile in laid)
    if (*rack, *position.unseen).count(BLANK) > MOST_BLANKS:
        return None
    board = position.board_with((row, column, EMPTY) for row, column, _ in laid)
    try:
        before = replace(position, board=board, rack=rack, last_move=())
        return before, judge(before, laid)
    except FeudbotError:
        return None
