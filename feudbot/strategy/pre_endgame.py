"""With up to three tiles in the bag, each possible bag can be tried and its endgame searched."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from feudbot.engine import Deals, Solver
from feudbot.rules import Game
from feudbot.steps import Steps, unshown
from feudbot.strategy.deals import every_draw
from feudbot.strategy.endgame import chance_after
from feudbot.strategy.noise import Samples
from feudbot.strategy.simulation import Simulation
from feudbot.strategy.trials import Trial
from feudbot.threads import side_by_side

_SHORTEST_SEARCH = 0.002  # seconds; a shorter one is no better than a playout
_LONGEST_SEARCH = 0.5


def search_draws(simulation: Simulation, trials: list[Trial]) -> Steps[list[Trial]]:
    """Play all candidates out quickly, then search the best ones. Returns those finalists."""
    options, budget = simulation.options, simulation.budget
    deals = every_draw(simulation.position, options.rng())
    yield from simulation.play_round({trial: simulation.playouts(trial) for trial in trials}, deals)
    trials = sorted(trials, key=lambda trial: -trial.merits.sum())
    yield trials
    seconds = (
        0.8 * budget.left * (min(2, options.thread_count) if budget.timed else 1) / len(deals.seeds)
    )
    finalists = trials[: min(max(options.k // 2, 2), int(seconds / _SHORTEST_SEARCH))]
    if len(finalists) < min(2, len(trials)):
        return trials
    if not any(trial.sure for trial in finalists):  # only a search can show a near tie
        finalists += [trial for trial in trials if trial.sure][:1]
    seconds = min(seconds / len(finalists), _LONGEST_SEARCH)
    searches = (_search(simulation, deals, seconds, trial) for trial in finalists)
    results = yield from side_by_side(searches, options.thread_count)
    shift = np.mean([trial.gains for trial in finalists])
    for trial, searched in zip(finalists, results, strict=True):
        trial.gains, trial.chances = searched
    # Keep the others comparable: a search and a playout do not see the same position alike.
    shift = np.mean([trial.gains for trial in finalists]) - shift
    for trial in trials:
        if trial not in finalists:
            trial.gains = trial.gains + shift
    return finalists


def _search(
    simulation: Simulation, deals: Deals, seconds: float, trial: Trial
) -> Generator[None, None, tuple[Samples, Samples]]:
    playouts, leaves = simulation.playouts(trial), simulation.values.leaves
    known, results = dict[Game, tuple[int, bool]](), []
    for at in range(len(deals.seeds)):
        game = playouts.game_after(deals.some(slice(at, at + 1)), (leaves, leaves))
        if game.over:
            results.append((game.final_scores[0] - game.final_scores[1], True))
            continue
        # Like tiles make like draws.
        key = replace(game, racks=tuple(tuple(sorted(rack)) for rack in game.racks), scores=(0, 0))
        if key not in known:
            solver = Solver(game, simulation.lexicon, seconds, simulation.options.stop)
            found = yield from unshown(solver.solve(*simulation.budget.limits(seconds)))
            known[key] = -found.spread if game.player else found.spread, found.exact
        results.append((game.scores[0] - game.scores[1] + known[key][0], known[key][1]))
    scores = simulation.position.scores
    chances = [chance_after(scores, *result) for result in results] if scores else []
    return np.array([gain for gain, _ in results], float), np.array(chances)
