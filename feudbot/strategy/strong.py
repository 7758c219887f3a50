"""`strong`: simulation while there are tiles to draw, and search when there are none."""

from dataclasses import replace

from feudbot.rules import Position
from feudbot.strategy.advice import Advice
from feudbot.strategy.equity import best_by_equity, by_equity
from feudbot.strategy.options import Options
from feudbot.strategy.replies import answers_to
from feudbot.strategy.simulation import Simulation
from feudbot.strategy.trials import Trial, ranked
from feudbot.words import Lexicon

_FEWEST_TRIED = 15
_FEW_IN_BAG = 3


def by_simulation(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    if not position.rack or not position.unseen:  # the game is over
        return replace(by_equity(position, lexicon, options), strategy="strong")
    advice = (_simulate if position.in_bag else _search)(position, lexicon, options)
    if not options.explain:
        return advice
    answers = answers_to(position, [c.move for c in advice.candidates], lexicon, options)
    candidates = (
        replace(candidate, expected_reply=answer.mean, risk=answer.risk, landings=answer.landings)
        for candidate, answer in zip(advice.candidates, answers, strict=True)
    )
    return replace(advice, candidates=tuple(candidates))


def _simulate(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    candidates = best_by_equity(position, lexicon, options, max(options.k, _FEWEST_TRIED))
    trials, noisy = [Trial(candidate) for candidate in candidates], position.in_bag > _FEW_IN_BAG
    if noisy:
        simulation = Simulation(position, lexicon, options)
        finalists = simulation.race(trials)
    else:
        from feudbot.strategy.pre_endgame import search_draws  # see _search

        finalists = search_draws(Simulation(position, lexicon, options), trials)
    others = [trial for trial in trials if trial not in finalists]
    candidates = ranked(finalists, others, noisy)
    order = enumerate(simulation.corrected(candidates) if noisy else candidates)
    return Advice(
        "strong", tuple(c for at, c in order if at < options.k or c.move in options.include)
    )


def _search(position: Position, lexicon: Lexicon, options: Options) -> Advice:
    # Importing the search compiles it, and a first run in mid-game should not wait for that.
    from feudbot.strategy.endgame import by_search

    return by_search(position, lexicon, options)
