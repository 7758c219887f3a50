"""What self-play has taught about a language: the worth of tiles kept, and the chance to win."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot import paths
from feudbot.engine import Leaves
from feudbot.rules import BLANK, TileSet
from feudbot.rules.tiles import MOST_TILES
from feudbot.strategy.noise import Samples

FORMAT = 1
BAG_SIZES = np.arange(MOST_TILES + 1)


@dataclass(frozen=True)
class Values:
    """`tempo` and `slope` go by the tiles that were in the bag before the latest move."""

    leaves: Leaves
    tempo: NDArray[np.float64]  # what having just moved adds to the final lead, on average
    slope: NDArray[np.float64]  # the log-odds of winning that each point of expected lead brings

    def win_chance(self, expected_lead: Samples, in_bag: Samples) -> Samples:
        chance: Samples = 0.5 + 0.5 * np.tanh(0.5 * self.slope[in_bag] * expected_lead)
        return chance


def values_file(language: str) -> Path:
    return paths.bundled("dictionaries") / language / "values.json"


@cache
def values_for(language: str) -> Values:
    data = json.loads(values_file(language).read_text(encoding="utf-8"))
    return values_from(data, TileSet.of(language))


def values_from(data: dict[str, Any], tiles: TileSet) -> Values:
    by_code = (BLANK, *tiles.letters)
    pair = np.zeros((len(by_code), len(by_code)))
    for code, tile in enumerate(by_code):
        pair[code, :code] = pair[:code, code] = data["pair"][tile]  # with each tile before it
    leaves = Leaves(
        map(tiles.code, data["vowels"]),
        single=np.transpose([data["single"][tile] for tile in by_code]),
        duplicate=np.transpose([data["duplicate"][tile] for tile in by_code]),
        pair=pair,
        balance=data["balance"],
        timing=data["timing"],
    )
    tempo, slope = (np.interp(BAG_SIZES, data["bag"], data[name]) for name in ("tempo", "slope"))
    return Values(leaves, tempo, slope)
