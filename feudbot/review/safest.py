"""Which of the advice's moves is the safest."""

from feudbot.rules import Position
from feudbot.strategy.advice import Advice, Candidate

SAFER = 2.0  # points off the opponent's reply: less would not be felt
_MOST_POINTS, _MOST_CHANCE = 10.0, 0.05  # that safety may cost


def safest(position: Position, advice: Advice) -> Candidate | None:
    """Return the move with only sure words that gives the opponent least, without being silly.

    The starting point is the best move that has only sure words. Another sure play that was
    weighed takes its place if the opponent's reply to it averages at least 2 points less, and it
    costs at most 10 points of value and 5 in a hundred of the chance to win. Of several, the one
    with the lowest reply is chosen. A proven win is never given up, and with an empty bag nothing
    is traded, since the search already knows the opponent's tiles.

    Moves that the player asked about play no part. A draft has no safest move.
    """
    if advice.top_scorer is None:
        return None
    weighed = filter(None, [*advice.candidates, advice.best_sure, advice.top_scorer])
    sure = [candidate for candidate in weighed if not candidate.unsure]
    if not sure or not position.in_bag:
        return next(iter(sure), None)
    safer = [other for other in sure if _is_safer(other, sure[0]) and _is_sound(other, sure[0])]
    return min(safer, key=lambda candidate: candidate.expected_reply or 0, default=sure[0])


def _is_safer(other: Candidate, best: Candidate) -> bool:
    return other.move.kind == "play" and other.parts.reply - best.parts.reply >= SAFER


def _is_sound(other: Candidate, best: Candidate) -> bool:
    chance_lost = (best.win_chance or 0) - (other.win_chance or 0)
    affordable = 0 if best.win_chance == 1 else _MOST_CHANCE
    return best.value - other.value <= _MOST_POINTS and chance_lost <= affordable
