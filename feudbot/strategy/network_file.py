"""The value network's weights: one set for all languages, and a small table for each."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feudbot import paths
from feudbot.engine import LAYERS, Network
from feudbot.rules import LANGUAGES

Arrays = Mapping[str, NDArray[Any]]
_UNIT = 2**-12  # the weights are whole numbers of this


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
