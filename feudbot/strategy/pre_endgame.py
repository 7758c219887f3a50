"""With up to three tiles in the bag, every draw can be tried and its endgame searched."""

from collections.abc import Generator
from itertools import combinations, permutations

import numpy as np

from feudbot.engine.kernel import Records
from feudbot.engine.playout import UNTIL_THE_BAG_IS_EMPTY, games_from
from feudbot.engine.solver import WORK_A_SECOND, Solver
from feudbot.rules import Position
from feudbot.steps import Steps, unshown
from feudbot.strategy.endgame import chance_after
from feudbot.strategy.simulation import Simulation
from feudbot.strategy.trials import Trial
from feudbot.threads import side_by_side

_SHORTEST_SEARCH = 0.002  # seconds; a shorter one is no better than a playout
_LONGEST_SEARCH = 0.5


def every_draw(position: Position, rng: np.random.Generator) -> Records:
    """A game for each possible bag. Three tiles get one order each, to keep to 120 games."""
    codes = [position.tiles.code(tile) for tile in position.unseen]
    choose = combinations if position.in_bag > 2 else permutations
    bags = list(choose(range(len(codes)), position.in_bag))
    rows = [
        [code for at, code in enumerate(codes) if at not in bag]
        + [codes[at] for at in (rng.permutation(bag) if position.in_bag > 2 else bag)]
        for bag in bags
    ]
    return games_from(position, np.array(rows, np.int8), rng)


def search_draws(simulation: Simulation, trials: list[Trial]) -> Steps[list[Trial]]:
    """Play all candidates out quickly, then search the best ones. Returns those finalists."""
    options, budget = simulation.options, simulation.budget
    deals = every_draw(simulation.position, options.rng())
    yield from simulation.play_round({trial: simulation.playouts(trial) for trial in trials}, deals)
    trials = sorted(trials, key=lambda trial: -trial.merits.sum())
    yield trials
    seconds = 0.8 * budget.left * (min(2, options.thread_count) if budget.timed else 1) / len(deals)
    finalists = trials[: min(max(options.k // 2, 2), int(seconds / _SHORTEST_SEARCH))]
    if len(finalists) < min(2, len(trials)):
        return trials
    seconds = min(seconds / len(finalists), _LONGEST_SEARCH)
    searches = (_search(simulation, deals, seconds, trial) for trial in finalists)
    results = yield from side_by_side(searches, options.thread_count)
    shift = np.mean([trial.gains for trial in finalists])
    for trial, searched in zip(finalists, results, strict=True):
        trial.gains, trial.chances = searched
    # Keep the others comparable: a search and a playout do not see the same position alike.
    shift = np.mean([trial.gains for trial in finalists]) - shift
    for trial in trials[len(finalists) :]:
        trial.gains = trial.gains + shift
    return finalists


def _search(
    simulation: Simulation, deals: Records, seconds: float, trial: Trial
) -> Generator[None, None, tuple[Records, Records]]:
    playouts, leaves = simulation.playouts(trial), simulation.values.leaves
    solver = Solver(playouts.index, seconds * WORK_A_SECOND, simulation.options.stop)
    games, known, results = deals.copy(), dict[bytes, tuple[int, bool]](), []
    for at, game in enumerate(games):
        board, _ = playouts.play(games[at : at + 1], (leaves, leaves), UNTIL_THE_BAG_IS_EMPTY)
        mover, racks = game["turns"] & 1, np.sort(game["racks"])
        # Like tiles make like draws.
        key = board.tobytes() + racks.tobytes() + bytes([mover, game["passes"]])
        if key not in known and not game["over"]:
            solver.load(board, racks[mover], racks[1 - mover], game["passes"])
            verdict = yield from unshown(
                solver.solve(*simulation.budget.limits(seconds, WORK_A_SECOND))
            )
            known[key] = -verdict.spread if mover else verdict.spread, verdict.exact
        spread, exact = known.get(key, (0, True))
        results.append((int(game["lead"]) + spread, exact))
    scores = simulation.position.scores
    chances = [chance_after(scores, *result) for result in results] if scores else []
    return np.array([gain for gain, _ in results], float), np.array(chances)
