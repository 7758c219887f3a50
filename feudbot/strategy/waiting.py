"""My chance to win while it is the opponent's turn."""

from dataclasses import replace

from feudbot.rules import Move, Position
from feudbot.steps import Steps, unshown
from feudbot.strategy.advice import Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.noise import short_of_certain
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.race import Simulation
from feudbot.strategy.simulation.trials import Trial
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

_DEALS = 400  # which leaves an error of about one in a hundred


def chance_steps(position: Position, lexicon: Lexicon, thinking: Thinking) -> Steps[float | None]:
    """Estimate it as advice does for a move. `position` has my rack, but the opponent moves."""
    if not (position.scores and position.rack and position.unseen):
        return None
    if not position.in_bag:  # so their rack is known, and the endgame is searched from their side
        theirs = replace(position, rack=position.unseen, scores=position.scores[::-1])
        as_equals = replace(thinking, k=1, opponent=None)  # the rating is theirs, and not mine
        advice = yield from unshown(advice_steps(theirs, lexicon, as_equals))
        chance = advice.candidates[0].win_chance
        return None if chance is None else 1 - chance
    # A playout begins with a move of mine, so a pass hands them the turn.
    before = replace(position, passes=max(position.passes - 1, 0))
    simulation = Simulation(before, lexicon, Options(**vars(thinking)))
    trial = Trial(Candidate(Move.passing(), 0.0))
    yield from simulation.play_round([trial], simulation.deal(_DEALS))
    return short_of_certain(float(trial.chances.mean()))
