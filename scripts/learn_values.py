"""Learn dictionaries/LANGUAGE/values.json by self-play.

    python scripts/learn_values.py da --games 150000

Each round plays games with the values so far, and fits new ones to them: a leave is worth what
the next two turns bring, plus the worth of the leave after those.
"""

import json
import os
import re
import tempfile
from operator import attrgetter
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from feudbot.engine import (
    LATE,
    SCORE_ONLY,
    STAGE_STARTS,
    TO_THE_END,
    Leaves,
    Outcomes,
    Playouts,
)
from feudbot.rules import BLANK, LANGUAGES, RACK_SIZE, Position, Rules, TileSet
from feudbot.rules.alphabets import VOWELS
from feudbot.rules.tiles import MOST_TILES
from feudbot.strategy.learned import FORMAT, leaves_from, values_file
from feudbot.strategy.simulation.deals import deal
from feudbot.threads import cores, each
from feudbot.words import Lexicon

LOGGED = 48  # turns; the rare game that is longer is left out
STAGES = len(STAGE_STARTS)
TRAINING = 1  # keeps these deals apart from the arena's

# The features, with their shapes and how hard ridge regression pulls each towards zero.
# `any_*` hold in every stage with tiles to draw, and a stage's own features correct them.
FEATURES = {
    "any_single": ((32,), 5),
    "any_duplicate": ((32,), 20),
    "any_balance": ((8, 8), 50),
    "pair": ((32, 32), 300),
    "single": ((STAGES, 32), 150),
    "duplicate": ((STAGES, 32), 300),
    "balance": ((STAGES, 8, 8), 300),
    "timing": ((RACK_SIZE + LATE + 1,), 100),
    "bag": ((MOST_TILES + 1,), 0.1),  # the same for every move of a turn, so it is not kept
}
SIZES = [int(np.prod(shape)) for shape, _ in FEATURES.values()]
STARTS = dict(zip(FEATURES, np.cumsum([0, *SIZES]), strict=False))


class Turns:
    """Every turn of many games, from the point of view of the player who made it."""

    def __init__(self, played: list[Outcomes]) -> None:
        def column(name: str) -> NDArray[Any]:
            return np.concatenate([attrgetter(name)(g)[g.turns <= LOGGED - 2] for g in played])

        turns, score, in_bag = column("turns")[:, None], column("log.score"), column("log.in_bag")
        number, sign = np.arange(LOGGED), 1 - 2 * (np.arange(LOGGED) % 2)
        made = number < turns
        leads = np.cumsum(score * sign, axis=1)
        self.lead = (leads * sign)[made]
        self.final = (column("lead")[:, None] * sign)[made]
        # Whether the same player moves again without that ending the game.
        self.goes_on = (number + 3 < turns)[made]
        self.gain = np.where(self.goes_on, np.roll(self.lead, -2), self.final) - self.lead
        self.last = (number + 1 == turns)[made]
        self.kept, self.in_bag = column("log.kept")[made], in_bag[made]
        self.drawn_after = np.roll(in_bag, -1, axis=1)[made]
        self.swap = (score == 0)[made] & (self.drawn_after == self.in_bag)


def self_play(lexicon: Lexicon, leaves: Leaves, count: int, seed: int, threads: int) -> Turns:
    rules = Rules(lexicon.tiles)
    start = Position(rules, rules.empty_board(), ())
    deals = deal(start, count, np.random.default_rng([TRAINING, seed]))
    playouts = Playouts(start, lexicon)

    def play(first: int) -> Outcomes:
        some = deals.some(slice(first, first + 50))
        return playouts.play(some, (leaves, leaves), TO_THE_END, LOGGED)

    return Turns(list(each(play, range(0, count, 50), threads)))


def features(turns: Turns, vowel_codes: list[int]) -> Any:
    """A row for each turn, as engine/leaves.py adds them up."""
    kept, in_bag = np.sort(turns.kept)[:, ::-1].astype(np.int32), turns.in_bag
    stage = np.searchsorted(STAGE_STARTS, in_bag, side="right") - 1
    drawing, rows, columns = in_bag > 0, [], []

    def add(name: str, where: NDArray[Any], *at: NDArray[Any]) -> None:
        chosen = (where & ~turns.last).nonzero()[0]
        rows.append(chosen.astype(np.int32))
        column = np.ravel_multi_index([axis[chosen] for axis in at], FEATURES[name][0])
        columns.append((STARTS[name] + column).astype(np.int32))

    def add_by_stage(name: str, where: NDArray[Any], *at: NDArray[Any]) -> None:
        add(name, where, stage, *at)
        add(f"any_{name}", where & drawing, *at)

    for slot, tile in enumerate(kept.T):
        add_by_stage("single", tile >= 0, tile)
        for other in kept.T[:slot]:
            add_by_stage("duplicate", (tile >= 0) & (tile == other), tile)
            add("pair", (tile >= 0) & (tile != other) & drawing, other, tile)
    size, vowels = (kept >= 0).sum(axis=1), np.isin(kept, vowel_codes).sum(axis=1)
    add_by_stage("balance", in_bag >= 0, vowels, (kept > 0).sum(axis=1) - vowels)
    left = in_bag - np.where(turns.swap, 0, RACK_SIZE - size)
    add("timing", drawing & (left < LATE), RACK_SIZE + left)
    add("bag", drawing, in_bag)
    row, column = np.concatenate(rows), np.concatenate(columns)
    return sparse.csr_array((np.ones(len(row)), (row, column)), shape=(len(kept), sum(SIZES)))


def fit_leaves(turns: Turns, tiles: TileSet) -> dict[str, Any]:
    vowels = [letter for letter in tiles.letters if letter in VOWELS]
    table = features(turns, [tiles.code(vowel) for vowel in vowels])
    ridge = np.repeat([pull for _, pull in FEATURES.values()], SIZES)
    ridge[STARTS["single"] : STARTS["single"] + 32] = 5  # the endgame borrows from no other stage
    ridge[STARTS["balance"] : STARTS["balance"] + 64] = 5
    solver = linalg.cho_factor((table.T @ table).toarray() + np.diag(ridge))
    weights = np.zeros(sum(SIZES))
    for _ in range(20):  # each pass looks two turns further ahead
        target = turns.gain + turns.goes_on * np.roll(table @ weights, -2)
        weights = linalg.cho_solve(solver, table.T @ target)
    named = {
        name: weights[STARTS[name] : STARTS[name] + size].reshape(shape)
        for (name, (shape, _)), size in zip(FEATURES.items(), SIZES, strict=True)
    }
    for name in ("single", "duplicate", "balance"):
        named[name][1:] += named[f"any_{name}"]
    named["balance"][1:] -= named["balance"][1:, :1, :1]  # keeping nothing is worth nothing
    named["balance"] *= np.add.outer(range(8), range(8)) <= RACK_SIZE
    by_tile = list(enumerate((BLANK, *tiles.letters)))
    return {
        "format": FORMAT,
        "vowels": vowels,
        "single": {tile: rounded(named["single"][:, code]) for code, tile in by_tile},
        "duplicate": {tile: rounded(named["duplicate"][:, code]) for code, tile in by_tile},
        "pair": {tile: rounded(named["pair"][code, :code]) for code, tile in by_tile},
        "balance": rounded(named["balance"]),
        "timing": rounded(named["timing"]),
    }


def rounded(numbers: NDArray[Any]) -> Any:
    return (numbers.round(2) + 0.0).tolist()


def learn(language: str, games: int, threads: int) -> dict[str, Any]:
    lexicon, leaves = Lexicon.load(language), SCORE_ONLY
    for seed, count in enumerate((games // 8, games // 4, games)):
        data = fit_leaves(self_play(lexicon, leaves, count, seed, threads), lexicon.tiles)
        leaves = leaves_from(data, lexicon.tiles)
    return data | {"games": games}


@click.command(help=__doc__)
@click.argument("languages", nargs=-1, type=click.Choice(LANGUAGES))
@click.option("--games", default=30_000, help="In the last and longest round.")
@click.option("--threads", default=cores())
def main(languages: tuple[str, ...], games: int, threads: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["FEUDBOT_HOME"] = home  # the bundled lists, without anyone's own words
        for language in languages or LANGUAGES:
            text = json.dumps(learn(language, games, threads), ensure_ascii=False, indent=1)
            text = re.sub(r"\[[^\[\]]*\]", lambda row: "".join(row[0].split()), text)
            values_file(language).write_text(text + "\n", encoding="utf-8", newline="\n")
            click.echo(f"Wrote {values_file(language)}")


if __name__ == "__main__":
    main()
