"""The value network: what a player who has just moved can expect from the rest of the game.

Its inputs are the board's prospects, what each player kept, the tiles still to come and the bag.
Its outputs are the points that the player will gain on the other, and how widely that varies.
It has two sets of weights. NOW sees the board as it is. LATER judges a playout from the board after
its first move and the tiles after its last, since looking at a board costs more than a turn.
Every sum runs in a fixed order, with no `exp` or `log`, so that all machines agree to the bit.
"""

from collections.abc import Mapping
from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from feudbot.engine.kernel import Record, Records, inner, record
from feudbot.engine.leaves import worth_of
from feudbot.engine.prospects import CURVES, PROSPECTS, ROLES, STEPS, find_prospects
from feudbot.rules import RACK_SIZE

_FOR_A_RACK, _LATE_BAGS, LANGUAGE_SLOTS = 14, 17, 12
# Where each group of inputs begins.
_COUNTS = STEPS * CURVES
_READINESS = 2 * _COUNTS
BOARD_INPUTS = _RACKS = _READINESS + 4
_BAG = _RACKS + 2 * _FOR_A_RACK
_OTHERS = _BAG + _LATE_BAGS
AGE = _OTHERS + 7
_LANGUAGE = AGE + 1
INPUTS = _LANGUAGE + LANGUAGE_SLOTS
KEPT_WORTHS = _RACKS, _RACKS + _FOR_A_RACK  # the network learns what to add to their difference
POINTS = 32.0  # an input or output of 1 stands for this many
FIRST, SECOND = 128, 32  # the hidden layers' widths
LAYERS = {"first": (INPUTS, FIRST), "second": (FIRST, SECOND), "last": (SECOND, 2)}
LEAST_UNCERTAINTY = 1.0  # points
NOW, LATER = 0, 1
OLDEST = 4  # turns: the oldest board that LATER has learned from
_NO_FLOOR = -1e9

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
    board_sums=("f4", FIRST),  # the first layer's, of its bias and the board's inputs
    first=("f4", FIRST),
    second=("f4", SECOND),
    outputs=("f4", 2),
)
Views: TypeAlias = Annotated[Records, VIEW]


class Network:
    """A network holds the weights for one language by NETWORK's names, for NOW and LATER."""

    def __init__(self, weights: Mapping[str, ArrayLike]) -> None:
        self.table = np.zeros(2, NETWORK)
        for name, values in weights.items():
            self.table[name] = values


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
def encode_tiles(view: Record, board: Record, leaves: Record, network: Record, age: int) -> None:
    """Fill the view's inputs, but for the board's, which are `age` turns old."""
    inputs, pool, vowels, points = view.inputs, 0, 0, 0
    for code in range(32):
        pool += view.pool[code]
        vowels += view.pool[code] * (leaves.vowels >> code & 1)
        points += view.pool[code] * board.points[code]
    for player in range(2):
        _describe_rack(view, board, leaves, player, pool)
    for at in range(_LATE_BAGS):
        inputs[_BAG + at] = view.in_bag == at
    inputs[_OTHERS], inputs[_OTHERS + 1] = view.in_bag / 64, 8 / (8 + view.in_bag)
    inputs[_OTHERS + 2], inputs[_OTHERS + 3] = view.sees_both, view.passes_left == 1
    inputs[_OTHERS + 4], inputs[_OTHERS + 5] = vowels / max(1, pool), points / max(1, pool) / 4
    inputs[_OTHERS + 6], inputs[AGE] = view.pool[0] / 2, min(age, OLDEST) / OLDEST
    for at in range(LANGUAGE_SLOTS):
        inputs[_LANGUAGE + at] = network.language == at


@inner
def encode(view: Record, board: Record, leaves: Record, network: Record, spots: Records) -> None:
    """Fill all the view's inputs."""
    inputs, prospects = view.inputs, view.prospects
    encode_tiles(view, board, leaves, network, 0)
    find_prospects(prospects, board, network, spots)
    for player in range(2):
        for at in range(2):  # how readily the rack makes short words, and long ones
            words = prospects.words[player, 4 + 3 * at] * prospects.orders[player, 4 + 3 * at]
            inputs[_READINESS + 2 * player + at] = words / (words + (1 if at else 16))
    for step in range(STEPS):
        for curve in range(CURVES):
            count = prospects.counts[step, curve]
            inputs[step * CURVES + curve] = prospects.chances[step, curve]
            inputs[_COUNTS + step * CURVES + curve] = count / (count + np.float32(2))


@inner
def _layer(inputs: Records, weights: Records, bias: Records, sums: Records, floor: float) -> None:
    """Row by row: that is vectorised without changing the order of any sum."""
    for at in range(len(sums)):
        sums[at] = bias[at]
    for source in range(len(inputs)):
        value, row = inputs[source], weights[source]
        if value:
            for at in range(len(sums)):
                sums[at] += value * row[at]
    for at in range(len(sums)):
        sums[at] = max(sums[at], np.float32(floor))


@inner
def weigh_board(view: Record, network: Record) -> None:
    """Do the board's share of the work, which serves for any tiles."""
    _layer(
        view.inputs[:BOARD_INPUTS], network.first, network.first[INPUTS], view.board_sums, _NO_FLOOR
    )


@inner
def evaluate(view: Record, network: Record) -> tuple[float, float]:
    """Return the gain, and its uncertainty: the lead that makes the odds of winning e to 1."""
    tiles, weights = view.inputs[BOARD_INPUTS:], network.first[BOARD_INPUTS:]
    _layer(tiles, weights, view.board_sums, view.first, 0.0)
    _layer(view.first, network.second, network.second[FIRST], view.second, 0.0)
    _layer(view.second, network.last, network.last[SECOND], view.outputs, _NO_FLOOR)
    gain = view.inputs[_RACKS] - view.inputs[_RACKS + _FOR_A_RACK] + view.outputs[0]
    return POINTS * gain, LEAST_UNCERTAINTY + POINTS * abs(view.outputs[1])
