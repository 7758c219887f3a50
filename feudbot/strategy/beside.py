"""Valuing one move beside a best move that is known already, with no search for the best."""

from collections.abc import Generator
from dataclasses import replace

from feudbot.rules import Move, Position
from feudbot.strategy.advice import Candidate
from feudbot.strategy.endgame.solving import chance_after, spread_after
from feudbot.strategy.equity import equities
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.inference import infer
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.rating import by_sampling
from feudbot.words import Lexicon


def value_beside(
    position: Position, lexicon: Lexicon, best: Candidate, move: Move, options: Options
) -> Generator[None, None, Candidate]:
    """Return the move with figures that can be compared with those of `best`, from `strong`."""
    if not position.in_bag:
        spread, is_exact, is_decided = yield from spread_after(position, lexicon, options, move)
        chance = position.scores and chance_after(position.scores, spread, is_exact or is_decided)
        return Candidate(move, spread, win_chance=chance, noise=0.0 if is_exact else None)
    options = replace(options, inference=infer(position, lexicon, options))
    asked = equities(position, lexicon, [move])
    [rated] = yield from by_sampling(Simulation(position, lexicon, options), best, asked)
    return rated.candidate
