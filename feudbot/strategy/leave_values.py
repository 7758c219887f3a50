"""What self-play has taught about a language: the worth of the tiles kept."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from feudbot import paths
from feudbot.engine import Leaves
from feudbot.rules import BLANK, TileSet

FORMAT = 1


def values_file(language: str) -> Path:
    return paths.bundled("dictionaries") / language / "values.json"


@cache
def leaves_for(language: str) -> Leaves:
    data = json.loads(values_file(language).read_text(encoding="utf-8"))
    return leaves_from(data, TileSet.of(language))


def leaves_from(data: dict[str, Any], tiles: TileSet) -> Leaves:
    by_code = (BLANK, *tiles.letters)
    pair = np.zeros((len(by_code), len(by_code)))
    for code, tile in enumerate(by_code):
        pair[code, :code] = pair[:code, code] = data["pair"][tile]  # with each tile before it
    return Leaves(
        map(tiles.code, data["vowels"]),
        single=np.transpose([data["single"][tile] for tile in by_code]),
        duplicate=np.transpose([data["duplicate"][tile] for tile in by_code]),
        pair=pair,
        balance=data["balance"],
        timing=data["timing"],
    )
