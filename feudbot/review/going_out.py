"""Which of an endgame's moves fall short because the opponent then goes out first."""

from collections.abc import Generator, Iterable
from dataclasses import replace

from feudbot.rules import Move, Position
from feudbot.steps import unshown
from feudbot.strategy.advice import Advice, Candidate, Endgame
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

_EFFORT = 0.025  # of the advice's: what a runner-up gets in the endgame's own search
_ALIKE = 2  # points, between two searches that prove nothing
_MOST = 0.5  # of the gap to the best move


def too_slow(
    position: Position,
    advice: Advice,
    others: Iterable[Candidate],
    lexicon: Lexicon,
    thinking: Thinking,
) -> Generator[None, None, tuple[Move, ...]]:
    """Return those of `others` that fall short mostly because the opponent then goes out."""
    from feudbot.strategy.advising import advice_steps  # which is slow to load

    best = advice.candidates[0]
    if (gained := _going_out_gain(position, advice.endgame)) is None:
        return ()
    brief, slow = Thinking("strong", k=1, threads=1, effort=thinking.effort * _EFFORT), []
    # A move that is behind by no more than its lower score needs no other explanation.
    losing = (c for c in others if best.value - c.value > max(0, best.move.score - c.move.score))
    for other in {candidate.move: candidate for candidate in losing}.values():
        if position.ends_game(move := other.move):
            continue
        passes = 0 if move.kind == "play" else position.passes + 1
        board = position.board_with(move.placements)
        theirs = replace(position, board=board, rack=position.unseen, scores=None, passes=passes)
        if sorted(theirs.unseen) != sorted(other.kept):  # a board with too many of a tile
            continue
        answer = (yield from unshown(advice_steps(theirs, lexicon, brief))).endgame
        # The line explains the move's value only if it comes to about that value.
        if answer and abs(move.score - answer.spread - other.value) <= _ALIKE:
            lost = _going_out_gain(theirs, answer)
            if lost is not None and gained + lost >= _MOST * (best.value - other.value):
                slow.append(move)
    return tuple(slow)


def _going_out_gain(position: Position, endgame: Endgame | None) -> int | None:
    """What the leftovers give the player to move, if the line has that player go out."""
    if endgame is None:
        return None
    own, other = endgame.line[::2], endgame.line[1::2]
    if sum(len(move.tiles) for move in own) < len(position.rack):
        return None
    return endgame.spread - sum(move.score for move in own) + sum(move.score for move in other)
