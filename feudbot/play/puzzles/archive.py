"""What a player's puzzles came to, and for how many days in a row they have won."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal, NamedTuple

from feudbot.play.puzzles.three_plays import ThreePlays

# Only `won` counts in a streak. `helped` is over par, but with hints.
Result = Literal["begun", "lost", "unjudged", "helped", "won"]
_DAY = timedelta(days=1)


def is_unjudged(game: ThreePlays, today: ThreePlays) -> bool:
    """Whether a game that was stored without its par may have won, though it is not over today's.

    `today` is the computer's game with today's words, which may score more than it did then.
    """
    return not game.plays_left and 0 < game.score <= game.deal.par(today.score)


def result_of(game: ThreePlays, computer: ThreePlays, hints: int, *, has_own_par: bool) -> Result:
    if game.plays_left:
        return "begun"
    if not has_own_par and is_unjudged(game, computer):
        return "unjudged"
    if game.score <= game.deal.par(computer.score):
        return "lost"
    return "helped" if hints else "won"


class Streak(NamedTuple):
    current: int
    longest: int


def streak(won: Iterable[date], today: date) -> Streak:
    """Today cannot break it before it is over, and later days do not count yet."""
    runs: dict[int, int] = {}  # by the number of their last day
    for day in sorted({day.toordinal() for day in won if day <= today}):
        runs[day] = runs.pop(day - 1, 0) + 1
    current = runs.get(today.toordinal()) or runs.get((today - _DAY).toordinal(), 0)
    return Streak(current, max(runs.values(), default=0))
