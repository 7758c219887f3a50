"""The mean regret of `strong`'s race, on a bank of Danish positions whose playouts are recorded.

    python -m scripts.tune_race FOLDER race._NETWORK_DEALS=15 race._FIRST_DEALS=4,trials._CLEARLY=2

The race draws its deals from the record, so a try takes seconds. A move's regret is how far it lies
behind the best over the whole record. Each argument after FOLDER is a try with other constants.
Confirm a gain with another `--seed`.
"""

from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import click
import numpy as np

from feudbot import Lexicon, Position, advise
from feudbot.engine import Deals
from feudbot.steps import finish
from feudbot.strategy import strong
from feudbot.strategy.advice import Candidate
from feudbot.strategy.arena import Estimate
from feudbot.strategy.noise import Samples
from feudbot.strategy.options import Options
from feudbot.strategy.simulation import race, trials
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial, ranked
from scripts.measure_choices import bank
from scripts.measure_mistakes import kept

_MOVES, _DEALS, _EVERY = 20, 1000, 5  # every fifth position, since neighbours are alike
_MODULES = {"race": race, "trials": trials, "strong": strong}


class Record(NamedTuple):
    position: dict[str, object]
    candidates: Sequence[Candidate]  # in the network's order
    results: Samples  # gains and chances, by move and deal


def recorded(position: Position, lexicon: Lexicon) -> Record:
    options = Options(threads=1, inference=infer(position, lexicon, Options()))
    simulation = Simulation(position, lexicon, options)
    played = [Trial(c) for c in advise(position, lexicon, "neural", k=_MOVES).candidates]
    finish(simulation.play_round(played, simulation.deal(_DEALS)))
    results = np.array([[t.gains for t in played], [t.chances for t in played]], np.float32)
    return Record(position.to_dict(), [trial.candidate for trial in played], results)


class Replay(Simulation):
    def __init__(self, record: Record, position: Position, lexicon: Lexicon, options: Options):
        super().__init__(position, lexicon, options)
        self._record, self.rows = record, {c.move: at for at, c in enumerate(record.candidates)}

    def deal(self, count: int) -> Deals:
        return Deals(np.empty(0, np.int8), self.rng.integers(_DEALS, size=count))

    def play_round(self, trials: Sequence[Trial], deals: Deals) -> Generator[None, None, None]:
        yield None
        for trial in trials:
            trial.add(*self._record.results[:, self.rows[trial.candidate.move], deals.seeds])
        self.budget.charge(len(trials) * len(deals.seeds) * 2 * race._SECONDS_A_TURN)


def regret(record: Record, lexicon: Lexicon, options: Options, repeats: int) -> Samples:
    """Return the points and the percentage of wins that the race gives away."""
    position, chosen = Position.from_dict(record.position), []
    for seed in range(repeats):
        replay = Replay(record, position, lexicon, replace(options, seed=seed))
        entrants = [Trial(c) for c in record.candidates[: strong._FEWEST_TRIED]]
        finalists = finish(replay.race(entrants))
        chosen.append(replay.rows[ranked(finalists, [], noisy=True)[0].move])
    true = record.results.mean(axis=2)
    lost: Samples = true[:, trials.merit(*true).argmax()] - true[:, chosen].mean(axis=1)
    return lost * (1, 100)


@click.command(help=__doc__)
@click.argument("folder", type=Path)
@click.argument("tries", nargs=-1)
@click.option("--games", default=100)
@click.option("--effort", default=0.05)
@click.option("--repeats", default=4, help="Races on each position.")
@click.option("--seed", default=0)
def main(
    folder: Path, tries: tuple[str, ...], games: int, effort: float, repeats: int, seed: int
) -> None:
    lexicon, options = Lexicon.load("da"), Options(effort=effort)
    positions = [position for position, _ in bank(lexicon, "neural", games, seed)][::_EVERY]
    records = [
        kept(folder, f"{seed}-{at}", partial(recorded, position, lexicon))
        for at, position in enumerate(positions)
    ]

    def regrets(changes: str) -> Samples:
        with ExitStack() as stack:
            for change in filter(None, changes.split(",")):
                name, value = change.split("=")
                module, constant = name.split(".")
                number = float(value) if "." in value else int(value)
                stack.enter_context(patch.object(_MODULES[module], constant, number))
            return np.array([regret(record, lexicon, options, repeats) for record in records])

    def say(name: str, rows: Samples) -> None:
        points, wins = (Estimate.of(column.tolist()) for column in rows.T)
        said = (
            f"{points.mean:.3f} ± {points.margin:.3f} points, {wins.mean:.3f} ± {wins.margin:.3f}"
        )
        click.echo(f"{name}: {said}% of wins")

    say(f"Regret on {len(records)} positions", usual := regrets(""))
    for changes in tries:
        say(f"{changes} gains", usual - regrets(changes))


if __name__ == "__main__":
    main()
