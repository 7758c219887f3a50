"""The files of what self-play has taught: the leave values and the value network's weights."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot import paths
from feudbot.engine import LAYERS, Leaves, Network
from feudbot.rules import BLANK, LANGUAGES, TileSet

FORMAT = 1
Arrays = Mapping[str, NDArray[Any]]
_UNIT = 2**-12  # the weights are whole numbers of this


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


def network_file() -> Path:
    return paths.bundled("dictionaries") / "network.npz"


@cache
def network_for(language: str) -> Network:
    slot = LANGUAGES.index(language)
    with np.load(network_file()) as stored:
        weights = {n: stored[n] * _UNIT if n in LAYERS else stored[n][slot] for n in stored.files}
    return Network(weights | {"language": slot})


def save_network(layers: Arrays, by_language: Arrays) -> None:
    arrays: dict[str, Any] = {n: np.rint(w / _UNIT).astype(np.int32) for n, w in layers.items()}
    arrays |= {name: table.astype(np.float32) for name, table in by_language.items()}
    np.savez_compressed(network_file(), **arrays)
