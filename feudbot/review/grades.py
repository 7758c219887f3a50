"""Whether a move was a mistake, and how bad. See "Grades" in docs/command-line.md."""

from typing import Literal

from feudbot.strategy.advice import Candidate
from feudbot.strategy.near_tie import NEAR_POINTS
from feudbot.strategy.trade import is_as_good

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

LEAST_COST = 0.1  # points, so that a mistake which loses only chance to win has a cost too
# What a mistake and a blunder lose at least. In an even game the two scales about agree.
_CHANCES = 0.05, 0.15
_POINTS = 15, 40
_DECIDED = 0.05  # a chance this near to 0 or 1 hardly moves, whatever is played
_A_LIKELIER_WIN = 0.005  # enough for the advice to have put the chance before the points
_A_WIN_THROWN = 0.05  # of the chance: a mistake even if it gains points


def is_mistake(best: Candidate, mine: Candidate) -> bool:
    if is_as_good(best, mine):
        return False
    lost = (best.win_chance or 0) - (mine.win_chance or 0)
    if lost >= _A_WIN_THROWN or lost <= -_A_LIKELIER_WIN:
        return lost > 0
    # Unless the figures are exact, allow a near tie, as the advice itself does.
    margin = 0 if mine.noise == 0 else max(mine.noise or 0, NEAR_POINTS)
    return best.value - mine.value > margin


def grade_of_mistake(best: Candidate, played: Candidate, cost: float) -> Grade:
    """Grade by the chance to win that was lost, or by points where that says nothing."""
    before, after = best.win_chance, played.win_chance
    if before is None or after is None or before <= _DECIDED or after >= 1 - _DECIDED:
        return _by_size(cost, *_POINTS)
    return _by_size(round(before - after, 9), *_CHANCES)


def _by_size(lost: float, mistake: float, blunder: float) -> Grade:
    return "blunder" if lost >= blunder else "mistake" if lost >= mistake else "inaccuracy"
