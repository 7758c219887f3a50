"""The answer to "how good is my move?", and the best swap's figure."""

from collections.abc import Iterator

from feudbot.messages import Message
from feudbot.render.sentences.moves import describe
from feudbot.render.sentences.trade import VISIBLE_GAP, hint_why_better, whole_points, why_behind
from feudbot.review.report import Report
from feudbot.rules import spell
from feudbot.strategy.advice import Candidate
from feudbot.strategy.trade import is_as_good

_FAR_BEHIND = 20  # points: nobody wonders about such a swap


def verdict(report: Report, mine: Candidate, *, spoil: bool = True) -> Iterator[Message]:
    """Say how good my move is, and why. Only with `spoil` is the best move given away."""
    position, best = report.reading.position, report.advice.candidates[0]
    yield Message("your_move", move=describe(position, mine.move))
    lacking = [word for word in mine.move.words if word in report.unlisted_words]
    if lacking:
        yield Message("your_words_unlisted", words=lacking)
    if unsure := [word for word in mine.unsure if word not in lacking]:
        yield Message("may_reject", words=unsure)
    elif mine.move.words and not lacking:
        yield Message("your_words_sure", words=mine.move.words)
    standing = standing_of(best, mine, bool(lacking or unsure))
    yield standing
    if standing.code in ("behind_best", "wins_less"):
        if spoil:
            yield from why_behind(position, best, mine, mine.move in report.too_slow)
        else:
            yield from filter(None, [hint_why_better(best, mine)])


def standing_of(best: Candidate, mine: Candidate, is_doubtful: bool) -> Message:
    """Say whether my move is the best, close to it, behind it or even ahead."""
    behind = float(best.value - mine.value)
    if mine.move == best.move:
        return Message("is_best")
    if not is_as_good(best, mine):
        if behind >= VISIBLE_GAP:
            return Message("behind_best", points=whole_points(behind))
        return Message("wins_less")
    if -behind > max(1, mine.noise or 0) and (mine.win_chance or 0) >= (best.win_chance or 0):
        return Message(
            "ahead_if_accepted" if is_doubtful else "ahead_of_best", points=whole_points(-behind)
        )
    return Message("close_to_best")


def swap_line(report: Report) -> Iterator[Message]:
    """Say how good the best swap is, unless it is the advice itself or out of the question."""
    best, swap = report.advice.candidates[0], report.advice.best_swap
    if report.reading.position.ends_game(best.move):
        return
    if swap and swap.move != best.move and best.value - swap.value <= _FAR_BEHIND:
        behind, tiles = float(best.value - swap.value), spell(swap.move.tiles)
        if behind >= VISIBLE_GAP:
            yield Message("best_swap", tiles=tiles, points=whole_points(behind))
        elif -behind > max(1, swap.noise or 0):
            yield Message("best_swap_ahead", tiles=tiles, points=whole_points(-behind))
        else:
            yield Message("best_swap_level", tiles=tiles)
