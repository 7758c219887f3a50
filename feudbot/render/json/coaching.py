"""What the coach says, as JSON."""

from typing import TypedDict

from feudbot.render.json.advice import (
    MoveJson,
    NoteJson,
    ReadingJson,
    coded,
    move_json,
    reading_json,
)
from feudbot.render.sentences.coaching import hints, try_lines
from feudbot.review.grades import Grade
from feudbot.review.report import Report
from feudbot.review.tries import assessed_try, unlisted_in
from feudbot.strategy.advice import Candidate


class TryJson(TypedDict):
    """How good a move is, without the answer. One with an unlisted word has no grade or cost."""

    unlisted: list[str]
    grade: Grade | None
    cost: float | None
    coaching: list[NoteJson]


class TriedMoveJson(MoveJson, TryJson):
    pass


class CoachingJson(ReadingJson):
    game: str | None
    coached: bool
    yours: list[TriedMoveJson]
    hints: list[NoteJson]


def try_json(report: Report, mine: Candidate) -> TryJson:
    assessed = assessed_try(report, mine)
    return {
        "unlisted": unlisted_in(report, mine),
        "grade": assessed.grade if assessed else None,
        "cost": round(assessed.cost or 0, 1) if assessed else None,
        "coaching": coded(try_lines(report, mine)),
    }


def coaching_json(report: Report, hints_taken: int) -> CoachingJson:
    """What `best --json` writes while the answer is hidden."""
    advice, notes = report.advice, (*report.history, *report.side_notes)
    return {
        **reading_json(report.reading),
        "game": report.game,
        "coached": True,
        "notes": list(notes),
        "coded_notes": coded(notes),
        "yours": [{**move_json(mine.move), **try_json(report, mine)} for mine in advice.yours],
        "hints": coded(hints(advice.candidates[0].move)[:hints_taken]),
    }
