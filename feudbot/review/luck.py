"""How much better my racks were than those that I could have drawn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from feudbot.engine import Deals, Playouts
from feudbot.rules import RACK_SIZE, Position
from feudbot.strategy.learned import leaves_for
from feudbot.words import Lexicon

_DRAWS = 400


def luck_of_draw(position: Position, kept: Sequence[str], lexicon: Lexicon) -> float | None:
    """Return how far my rack's best equity lies above the mean for `kept` with other draws."""
    drawn = Counter(position.rack) - Counter(kept)
    is_full = len(position.rack) == RACK_SIZE <= len(position.unseen)
    if not is_full or len(kept) + drawn.total() != RACK_SIZE:
        return None
    held, pool = (
        np.array([position.tiles.code(tile) for tile in tiles], np.int8)
        for tiles in (kept, [*position.unseen, *sorted(drawn.elements())])
    )
    pools = np.random.default_rng(0).permuted(np.tile(pool, (_DRAWS + 1, 1)), axis=1)
    pools[0] = pool
    # With no rack, a playout takes it from the end of the deal.
    rows = np.hstack([pools, np.tile(held, (len(pools), 1))])
    leaves = leaves_for(lexicon.language)
    playouts = Playouts(replace(position, rack=(), passes=0), lexicon)
    first = playouts.play(Deals(rows, np.zeros(len(rows), np.int64)), (leaves, leaves), 1, 1).log
    worth = first.score[:, 0] + first.leave[:, 0]
    return round(float(worth[0] - worth[1:].mean()), 1)
