"""Grading a move that the player tries before they have seen the answer."""

from dataclasses import replace

from feudbot.review.game_report import Assessment
from feudbot.review.grades import LEAST_COST, is_mistake
from feudbot.review.report import Report
from feudbot.strategy.advice import Candidate


def assessed_try(report: Report, mine: Candidate) -> Assessment | None:
    """Judge it as the review would, against the best sure move. An unlisted word gives None."""
    if unlisted_in(report, mine):
        return None
    first = report.advice.candidates[0]
    best = first if mine.move == first.move else report.advice.best_sure or first
    if mine.move == best.move:
        return Assessment(mine, None, 0.0, True, mine)
    if report.advice.is_lost:  # the review counts on no mistake of the opponent's
        best, mine = replace(best, win_chance=0.0), replace(mine, win_chance=0.0)
    if not is_mistake(best, mine):
        return Assessment(best, None, 0.0, True, mine)
    return Assessment(best, None, max(LEAST_COST, float(best.value - mine.value)), False, mine)


def unlisted_in(report: Report, mine: Candidate) -> list[str]:
    return [word for word in mine.move.words if word in report.unlisted_words]
