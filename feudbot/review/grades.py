"""How bad a mistake was. docs/command-line.md gives the thresholds, under "Grades"."""

from typing import Literal

from feudbot.strategy.advice import Candidate

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

LEAST_COST = 0.1  # points, so that a mistake which loses only chance to win has a cost too
# What a mistake and a blunder lose at least. In an even game the two scales about agree.
_CHANCES = 0.05, 0.15
_POINTS = 15, 40
_DECIDED = 0.05  # a chance this near to 0 or 1 hardly moves, whatever is played


def grade_of_mistake(best: Candidate, played: Candidate, cost: float) -> Grade:
    """Grade by the chance to win that was lost, or by points where that says nothing."""
    before, after = best.win_chance, played.win_chance
    if before is None or after is None or before <= _DECIDED or after >= 1 - _DECIDED:
        return _by_size(cost, *_POINTS)
    return _by_size(round(before - after, 9), *_CHANCES)


def _by_size(lost: float, mistake: float, blunder: float) -> Grade:
    return "blunder" if lost >= blunder else "mistake" if lost >= mistake else "inaccuracy"
