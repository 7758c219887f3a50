"""What the coach says of a position. None of it gives the best move away."""

from collections.abc import Iterator

from feudbot.messages import Message
from feudbot.render.sentences.moves import describe
from feudbot.render.sentences.trade import VISIBLE_GAP, hint_why_better, whole_points
from feudbot.review.game_report import Assessment
from feudbot.review.report import Report
from feudbot.review.tries import assessed_try, unlisted_in
from feudbot.rules import Move, square_name
from feudbot.strategy.advice import Candidate

HINTS = 2  # before the answer


def try_title(report: Report, mine: Candidate) -> Message:
    """Name the move, with its grade if it has one."""
    move, assessed = describe(report.reading.position, mine.move), assessed_try(report, mine)
    if assessed is None:
        return Message("your_move", move=move)
    return Message("try_graded", move=move, grade=Message(f"grade_{assessed.grade}"))


def try_lines(report: Report, mine: Candidate) -> Iterator[Message]:
    """Say how much a try gives up, and in what way, or why it does not count."""
    assessed = assessed_try(report, mine)
    if assessed is None:
        yield Message("try_unlisted", words=unlisted_in(report, mine))
        return
    yield from _standing(report, assessed, mine)
    if mine.unsure:
        yield Message("may_reject", words=mine.unsure)


def _standing(report: Report, assessed: Assessment, mine: Candidate) -> Iterator[Message]:
    first, behind = report.advice.candidates[0], float(assessed.behind or 0)
    if mine.move == first.move:
        yield Message("is_best")
    elif assessed.found_best:
        is_doubtful = first.unsure and report.advice.best_sure
        yield Message("try_best_sure" if is_doubtful else "close_to_best")
    else:
        if behind >= VISIBLE_GAP:
            yield Message("try_gives_up", points=whole_points(behind))
        else:
            yield Message("wins_less")
        yield from filter(None, [hint_why_better(assessed.best, mine)])


def hints(best: Move) -> list[Message]:
    """Each reveals more: a square, and then the size and the score."""
    if best.kind == "pass":
        return [Message("coach_hint_no_play"), Message("coach_hint_keeps_all")]
    if best.kind == "swap":
        return [Message("coach_hint_no_play"), Message("coach_hint_swap", count=len(best.tiles))]
    return [
        Message("coach_hint_square", at=square_name(best.placements[0][:2])),
        Message("coach_hint_size", count=len(best.tiles), points=best.score),
    ]
