"""The JSON forms. Scripts rely on these keys: add to them, but change none."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from feudbot.render.sentences.advice import warnings
from feudbot.review.report import Report
from feudbot.rules import Move, Square, square_name

if TYPE_CHECKING:
    from feudbot.rules.reading import Doubt, Reading
    from feudbot.strategy.advice import Candidate, Endgame, Risk

Json = dict[str, Any]


def reading_json(reading: "Reading") -> Json:
    position = reading.position
    return {
        "position": position.to_dict(),
        "doubts": [_doubt(doubt) for doubt in reading.doubts],
        "notes": list(reading.notes),
        "language_guessed": reading.language_guessed,
        "unplayed": [list(square) for square in reading.unplayed],
        "unseen": list(position.unseen),
        "in_bag": position.in_bag,
    }


def moves_json(reading: "Reading", moves: Iterable[tuple[Move, tuple[str, ...]]]) -> Json:
    """Each move comes with its unsure words."""
    listed = [move_json(move) | {"unsure": list(unsure)} for move, unsure in moves]
    return reading_json(reading) | {"moves": listed}


def report_json(report: Report) -> Json:
    advice = report.advice
    return reading_json(report.reading) | {
        "notes": list(report.notes),
        "warnings": list(warnings(report)),
        "hint": report.hint,
        "unknown_words": list(report.unknown_words),
        "strategy": advice.strategy,
        "candidates": [candidate_json(candidate) for candidate in advice.candidates],
        "best_sure": advice.best_sure and candidate_json(advice.best_sure),
        "endgame": advice.endgame and _endgame(advice.endgame),
    }


def move_json(move: Move) -> Json:
    return {
        "kind": move.kind,
        "word": move.word,
        "words": list(move.words),
        "score": move.score,
        **_place(move.start),
        "direction": move.direction,
        "placements": [list(placement) for placement in move.placements],
        "tiles": list(move.tiles),
    }


def candidate_json(candidate: "Candidate") -> Json:
    return move_json(candidate.move) | {
        "unsure": list(candidate.unsure),
        "kept": list(candidate.kept),
        "value": candidate.value,
        "expected_reply": candidate.expected_reply,
        "leave_value": candidate.leave_value,
        "win_chance": candidate.win_chance,
        "close_to_next": candidate.close_to_next,
        "risk": candidate.risk and _risk(candidate.risk),
        "landings": [[*square, share] for square, share in candidate.landings],
    }


def _place(square: Square | None) -> Json:
    """A square for programs, and as people say it."""
    return {"square": square and list(square), "at": square and square_name(square)}


def _doubt(doubt: "Doubt") -> Json:
    return {
        "kind": doubt.kind,
        "message": doubt.message,
        **_place(doubt.square),
        "rack_slot": doubt.rack_slot,
        "read": doubt.read,
        "alternatives": list(doubt.alternatives),
    }


def _risk(risk: "Risk") -> Json:
    return {
        **_place(risk.square),
        "bonus": risk.bonus,
        "opened": risk.opened,
        "share": risk.share,
        "points": risk.points,
    }


def _endgame(endgame: "Endgame") -> Json:
    return {
        "spread": endgame.spread,
        "exact": endgame.exact,
        "line": [move_json(move) for move in endgame.line],
        "opponent_rack": list(endgame.opponent_rack),
        "final_scores": endgame.final_scores and list(endgame.final_scores),
        "unsure": list(endgame.unsure),
    }
