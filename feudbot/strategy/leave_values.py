"""What self-play has taught about a language: the worth of tiles kept, and the chance to win."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from feudbot import paths
from feudbot.engine.kernel import Records
from feudbot.engine.leaves import LEAVES, STAGE_STARTS
from feudbot.rules import BLANK, TileSet

FORMAT = 1
BAG_SIZES = np.arange(128)


@dataclass(frozen=True)
class Values:
    """`tempo` and `slope` go by the tiles that were in the bag before the latest move."""

    leaves: Records
    tempo: Records  # what having just moved adds to the final lead, on average
    slope: Records  # the log-odds of winning that each point of expected lead brings

    def win_chance(self, expected_lead: Records, in_bag: Records) -> Records:
        chance: Records = 0.5 + 0.5 * np.tanh(0.5 * self.slope[in_bag] * expected_lead)
        return chance


def values_file(language: str) -> Path:
    return paths.bundled("dictionaries") / language / "values.json"


@cache
def values_for(language: str) -> Values:
    data = json.loads(values_file(language).read_text(encoding="utf-8"))
    return values_from(data, TileSet.of(language))


def values_from(data: dict[str, Any], tiles: TileSet) -> Values:
    leaves = np.zeros(1, LEAVES)
    leaves["learned"] = True
    leaves["stage"] = np.searchsorted(STAGE_STARTS, BAG_SIZES, side="right") - 1
    leaves["vowels"] = sum(1 << tiles.code(vowel) for vowel in data["vowels"])
    leaves["timing"], leaves["balance"] = data["timing"], data["balance"]
    for code, tile in enumerate((BLANK, *tiles.letters)):
        leaves["single"][0, :, code] = data["single"][tile]
        leaves["duplicate"][0, :, code] = data["duplicate"][tile]
        pairs = data["pair"][tile]  # with each tile before it
        leaves["pair"][0, code, :code] = leaves["pair"][0, :code, code] = pairs
    tempo, slope = (np.interp(BAG_SIZES, data["bag"], data[name]) for name in ("tempo", "slope"))
    return Values(leaves, tempo, slope)
