"""What the network is told of a language: its words by length, and each letter's roles."""

import numpy as np

from feudbot.engine.kernel import Records
from feudbot.engine.prospects import ROLE, ROLES
from feudbot.rules import RACK_SIZE
from feudbot.words import Lexicon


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
