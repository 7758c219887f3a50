"""The value network: what a player who has just moved can expect from the rest of the game.

Its inputs are the board's prospects, what each player kept, the tiles still to come and the bag.
Its outputs are the points that the player will gain on the other, and how widely that varies.
Every sum runs in a fixed order, with no `exp` or `log`, so that all machines agree to the bit.
"""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.engine.leaves import worth_of
from feudbot.engine.prospects import CURVES, PROSPECTS, ROLE, ROLES, STEPS, find_prospects
from feudbot.rules import RACK_SIZE
from feudbot.words import Lexicon

_FOR_A_RACK, _LATE_BAGS, LANGUAGE_SLOTS = 16, 17, 12
# Where each group of inputs begins.
_COUNTS = STEPS * CURVES
_RACKS = 2 * _COUNTS
_BAG = _RACKS + 2 * _FOR_A_RACK
_OTHERS = _BAG + _LATE_BAGS
_LANGUAGE = _OTHERS + 7
INPUTS = _LANGUAGE + LANGUAGE_SLOTS
KEPT_WORTHS = _RACKS, _RACKS + _FOR_A_RACK  # the network learns what to add to their difference
POINTS = 32.0  # an input or output of 1 stands for this many
FIRST, SECOND = 64, 32  # the hidden layers' widths
LAYERS = {"first": (INPUTS, FIRST), "second": (FIRST, SECOND), "last": (SECOND, 2)}
LEAST_UNCERTAINTY = 1.0  # points

NETWORK = record(
    # Each layer's last row is its bias.
    **{name: ("f4", (inputs + 1, outputs)) for name, (inputs, outputs) in LAYERS.items()},
    # The language, with each word weighted by the chance of drawing its letters:
    words=("f4", 16),  # the total weight, by length
    fit=("f4", (32, ROLES)),  # a letter's share of a role, over the number that a rack holds
    language="i4",
)
Networks: TypeAlias = Annotated[Records, NETWORK]

# Player 0 has just moved, and player 1 is to move.
VIEW = record(
    known=("i4", (2, 32)),  # the tiles kept
    pool=("i4", 32),  # the other tiles that are not on the board
    drawn=("i4", 2),  # from the pool
    in_bag="i4",
    passes_left="i4",
    sees_both="?",  # if not, nothing is known of player 1's rack
    prospects=PROSPECTS,
    inputs=("f4", INPUTS),
    first=("f4", FIRST),
    second=("f4", SECOND),
    outputs=("f4", 2),
)
Views: TypeAlias = Annotated[Records, VIEW]


class Network:
    """A network holds the weights for one language, by NETWORK's names."""

    def __init__(self, weights: Mapping[str, ArrayLike]) -> None:
        self.table = np.zeros(1, NETWORK)
        for name, values in weights.items():
            self.table[name][0] = values


def letter_roles(lexicon: Lexicon) -> dict[str, Records]:
    """Work out NETWORK's `words` and `fit` from a word list."""
    counts = np.zeros(32)
    counts[1 : len(lexicon.tiles.counts) + 1] = lexicon.tiles.counts
    in_rack = RACK_SIZE * counts / counts.sum()
    held = np.where(in_rack < 1, in_rack / (1 + in_rack / 2), 0.75 + in_rack / 4)
    rows, lengths = lexicon.rows, np.count_nonzero(lexicon.rows, axis=1)
    weights, shares = np.where(rows, held[rows], 1).prod(axis=1), np.zeros((32, ROLES))
    # Long words share their roles with shorter ones, and are seldom played.
    played = weights * 0.3 ** np.maximum(lengths - 6, 0)
    np.add.at(shares, (rows, ROLE[lengths]), played[:, None] * (rows > 0))
    fit = shares / np.maximum(shares.sum(axis=0), 1e-9) / np.maximum(held, 1e-9)[:, None]
    return {"words": np.bincount(lengths, weights, 16), "fit": fit}


@inner
def _describe_rack(view: Record, board: Record, leaves: Record, player: int, pool: int) -> None:
    known, tiles = view.known[player], view.prospects.tiles[player]
    # A leave is valued by the bag before the move, which a swap leaves as full as it was.
    taken = view.drawn[0] if view.passes_left == board.pass_limit else 0
    share, in_bag = view.drawn[player] / max(1, pool), view.in_bag + taken
    size = vowels = points = repeats = 0
    all_vowels = all_points = luck = clashes = 0.0
    for code in range(32):
        count, expected = known[code], share * view.pool[code]
        tiles[code], vowel = count + expected, leaves.vowels >> code & 1
        size, vowels = size + count, vowels + count * vowel
        points, repeats = points + count * board.points[code], repeats + max(0, count - 1)
        all_vowels += tiles[code] * vowel
        all_points += tiles[code] * board.points[code]
        luck += expected * leaves.single[leaves.stage[in_bag], code]
        clashes += expected * (count + expected / 2) * leaves.duplicate[leaves.stage[in_bag], code]
    view.prospects.size[player] = size + view.drawn[player]
    inputs = view.inputs[_RACKS + player * _FOR_A_RACK :]
    inputs[0] = worth_of(leaves, known, in_bag) / POINTS
    inputs[1], inputs[2], inputs[3] = size / 4, view.drawn[player] / 4, vowels / 2
    inputs[4], inputs[5], inputs[6] = known[0], tiles[0], repeats / 2
    inputs[7], inputs[8], inputs[9] = points / 16, all_points / 16, all_vowels / 2
    inputs[10], inputs[11] = luck / 16, clashes / 8
    inputs[12], inputs[13] = size + view.drawn[player] < 3, size + view.drawn[player] < RACK_SIZE


@inner
def encode(view: Record, board: Record, leaves: Record, network: Record, spots: Records) -> None:
    """Fill the view's inputs."""
    inputs, prospects, pool, vowels, points = view.inputs, view.prospects, 0, 0, 0
    for code in range(32):
        pool += view.pool[code]
        vowels += view.pool[code] * (leaves.vowels >> code & 1)
        points += view.pool[code] * board.points[code]
    for player in range(2):
        _describe_rack(view, board, leaves, player, pool)
    find_prospects(prospects, board, network, spots)
    for player in range(2):
        for at in range(2):  # how readily the rack makes short words, and long ones
            words = prospects.words[player, 4 + 3 * at] * prospects.orders[player, 4 + 3 * at]
            inputs[_RACKS + player * _FOR_A_RACK + 14 + at] = words / (words + (1 if at else 16))
    for step in range(STEPS):
        for curve in range(CURVES):
            count = prospects.counts[step, curve]
            inputs[step * CURVES + curve] = prospects.chances[step, curve]
            inputs[_COUNTS + step * CURVES + curve] = count / (count + np.float32(2))
    for at in range(_LATE_BAGS):
        inputs[_BAG + at] = view.in_bag == at
    inputs[_OTHERS], inputs[_OTHERS + 1] = view.in_bag / 64, 8 / (8 + view.in_bag)
    inputs[_OTHERS + 2], inputs[_OTHERS + 3] = view.sees_both, view.passes_left == 1
    inputs[_OTHERS + 4], inputs[_OTHERS + 5] = vowels / max(1, pool), points / max(1, pool) / 4
    inputs[_OTHERS + 6] = view.pool[0] / 2
    for at in range(LANGUAGE_SLOTS):
        inputs[_LANGUAGE + at] = network.language == at


@inner
def _layer(inputs: Records, weights: Records, outputs: Records, floor: float) -> None:
    """Row by row: that is vectorised without changing the order of any sum."""
    width, bias = len(outputs), weights[len(inputs)]
    for at in range(width):
        outputs[at] = bias[at]
    for source in range(len(inputs)):
        value, row = inputs[source], weights[source]
        if value:
            for at in range(width):
                outputs[at] += value * row[at]
    for at in range(width):
        outputs[at] = max(outputs[at], np.float32(floor))


@inner
def evaluate(view: Record, network: Record) -> tuple[float, float]:
    """Return the gain, and its uncertainty: the lead that makes the odds of winning e to 1."""
    _layer(view.inputs, network.first, view.first, 0.0)
    _layer(view.first, network.second, view.second, 0.0)
    _layer(view.second, network.last, view.outputs, -1e9)
    gain = view.inputs[_RACKS] - view.inputs[_RACKS + _FOR_A_RACK] + view.outputs[0]
    return POINTS * gain, LEAST_UNCERTAINTY + POINTS * abs(view.outputs[1])
