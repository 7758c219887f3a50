"""Which of the advice's moves is the safest."""

from feudbot.rules import Position
from feudbot.strategy.advice import Advice, Candidate

SAFER = 2.0  # points off the opponent's reply: less would not be felt
_MOST_VALUE, _MOST_SCORE, _MOST_CHANCE = 10.0, 20, 0.05  # that safety may cost
_DEAREST = 3  # points of value, for each point off the reply


def safest(position: Position, advice: Advice) -> Candidate | None:
    """Return the move with only sure words that gives the opponent least, without being silly.

    The starting point is the best move that has only sure words. Another sure play that was
    weighed takes its place if the opponent's reply to it averages at least 2 points less, and the
    price is fair: at most 3 points of value for each point off the reply, and in all at most 10
    points of value, 20 of score and 5 in a hundred of the chance to win. Of several, the one with
    the lowest reply is chosen. A proven win is never given up, and with an empty bag nothing is
    traded, since the search already knows the opponent's tiles.

    Moves that the player asked about play no part. A draft has no safest move.
    """
    if advice.top_scorer is None:
        return None
    weighed = filter(None, [*advice.candidates, advice.best_sure, advice.top_scorer])
    sure = [candidate for candidate in weighed if not candidate.unsure]
    if not sure or not position.in_bag:
        return next(iter(sure), None)
    safer = [other for other in sure if _is_fairly_safer(other, sure[0])]
    return min(safer, key=lambda candidate: candidate.expected_reply or 0, default=sure[0])


def _is_fairly_safer(other: Candidate, best: Candidate) -> bool:
    spared = other.parts.reply - best.parts.reply
    chance_lost = (best.win_chance or 0) - (other.win_chance or 0)
    return (
        other.move.kind == "play"
        and spared >= SAFER
        and best.value - other.value <= min(_MOST_VALUE, _DEAREST * spared)
        and best.move.score - other.move.score <= _MOST_SCORE
        and chance_lost <= (0 if best.win_chance == 1 else _MOST_CHANCE)
    )
