"""The JSON form of an analysis. Scripts rely on these keys: add to them, but change none."""

from typing import Any, TypedDict

from msgspec.structs import asdict, replace

from feudbot.coach.progress import totals_of
from feudbot.errors import FeudbotError
from feudbot.games.record import Gap
from feudbot.messages import Message
from feudbot.render.forms import ReportJson, report_json
from feudbot.render.json import advice
from feudbot.render.json.progress import TotalsJson, totals_json
from feudbot.render.sentences import analysis as says
from feudbot.render.sentences import course
from feudbot.render.sentences.advice import headline, warnings
from feudbot.review.course import ChancePoint, Ledger, Swing, curve, ledger, swing
from feudbot.review.game_report import Analysis, GameReport, Incident, ReviewedTurn, Study
from feudbot.review.grades import Grade
from feudbot.review.mistake_kinds import MistakeKind
from feudbot.rules import Move

_NO_MOVE: Any = dict.fromkeys(advice.move_json(Move.passing()))


class CaptionedJson(TypedDict):
    caption: str
    text: str


class ShownMoveJson(CaptionedJson):
    role: says.Role  # "played" is the turn's own move, and the others are keys of the turn


class ReviewedTurnJson(advice.PlaceJson):
    """It has the keys of a move, which are null where the move is not known."""

    player: str
    kind: str
    word: str | None
    words: list[str] | None
    score: int | None
    direction: str | None
    placements: list[list[int | str]] | None
    tiles: list[str] | None
    scores: list[int] | None
    unknown_words: list[str]
    file: str | None
    position: advice.Json
    best: advice.CandidateJson | None
    top: advice.MoveJson | None
    best_score: int | None
    missed: int | None
    cost: float | None
    found_best: bool | None
    title: str
    verdict: str | None
    shown: list[ShownMoveJson]
    warnings: list[str]
    played: advice.CandidateJson | None
    behind: float | None
    mistake: bool | None
    luck: float | None
    cost_text: str
    reasons: list[str]
    grade: Grade | None
    grade_text: str | None
    mistake_kind: MistakeKind | None
    mistake_name: str | None
    saw_answer: bool


class GapJson(TypedDict):
    after_turn: int
    placements: list[list[int | str]]
    scores: list[int] | None
    last_move: advice.MoveJson | None
    text: str


class IncidentJson(CaptionedJson):
    after_turn: int
    player: str
    kind: str
    points: int
    scores: list[int]
    words: list[str]


class DangerJson(advice.PlaceJson):
    bonus: str
    share: float


class StudyJson(TypedDict):
    words: list[str]
    unknown_words: list[str]
    unseen: list[str]
    dangers: list[DangerJson]
    advice: ReportJson | None
    lines: list[str]
    board_lines: list[str]  # those that give no move away


class FileDoubtJson(advice.DoubtJson):
    file: str


class ShownLedger(Ledger, frozen=True):
    rows: list[CaptionedJson]
    key: str


class LeftoversJson(CaptionedJson):
    points: list[int]


class GameReportJson(TypedDict):
    name: str | None
    language: str
    files: list[str]
    position: advice.Json
    scores: list[int] | None
    turns: list[ReviewedTurnJson]
    gaps: list[GapJson]
    result: str | None
    headline: str
    costliest: list[int]
    judged: int
    found_best: int
    best_share: float | None
    missed: int
    doubts: list[FileDoubtJson]
    notes: list[str]
    coded_notes: list[advice.NoteJson]
    study: StudyJson | None
    figures: list[CaptionedJson]
    key: list[str]
    mistakes: list[int]
    cost: float
    curve: list[ChancePoint]
    swing: Swing | None
    curve_lines: list[str]
    ledger: ShownLedger | None
    leftovers: LeftoversJson | None
    incidents: list[IncidentJson]


class DuplicateJson(TypedDict):
    file: str
    same_as: str


class UnreadFileJson(TypedDict):
    file: str
    error: str
    code: str


class AnalysisJson(TypedDict):
    strategy: str
    games: list[GameReportJson]
    duplicates: list[DuplicateJson]
    errors: list[UnreadFileJson]
    totals: TotalsJson | None


def analysis_json(analysis: Analysis) -> AnalysisJson:
    return {
        "strategy": analysis.strategy,
        "games": [game_report_json(game, analysis.strategy) for game in analysis.games],
        "duplicates": [{"file": file, "same_as": twin} for file, twin in analysis.duplicates],
        "errors": [
            {"file": f, "error": e, "code": FeudbotError(e).code} for f, e in analysis.errors
        ],
        "totals": totals_json(totals) if (totals := totals_of(analysis.games)) else None,
    }


def game_report_json(game: GameReport, strategy: str) -> GameReportJson:
    judged, scores, points = game.judged, game.position.scores, curve(game)
    swung = None if game.waiting else swing(points)
    lines = course.swing_line(game), course.curve_note(game)
    return {
        "name": game.name,
        "language": game.position.language,
        "files": [shot.name for shot in game.shots],
        "position": game.position.to_dict(),
        "scores": list(scores) if scores else None,
        "turns": [_turn(number, turn) for number, turn in enumerate(game.turns, 1)],
        "gaps": [_gap(gap, game) for gap in game.gaps],
        "result": game.result,
        "headline": says.standing(game),
        "costliest": game.costliest,
        "judged": len(judged),
        "found_best": sum(judged),
        "best_share": sum(judged) / len(judged) if judged else None,
        "missed": game.missed,
        "doubts": [
            {"file": shot.name, **advice.doubt_json(doubt)}
            for shot in game.shots
            for doubt in shot.reading.doubts
        ],
        "notes": list(game.notes),
        "coded_notes": advice.coded(game.notes),
        "study": _study(game.study, game) if game.study else None,
        "figures": [{"caption": meaning, "text": text} for text, meaning in says.figures(game)],
        "key": list(says.key(game, strategy, marks=False)),
        "mistakes": game.mistakes,
        "cost": game.cost,
        "curve": [_rounded(point) for point in points],
        "swing": swung and Swing(swung.turn, _rounded(swung.before), _rounded(swung.after)),
        "curve_lines": [] if game.waiting else [line for line in lines if line],
        "ledger": _ledger(parts) if (parts := ledger(game)) else None,
        "leftovers": game.leftovers
        and {
            "points": list(game.leftovers),
            "caption": Message("turn_leftovers"),
            "text": says.leftover_points(game.leftovers),
        },
        "incidents": [_incident(incident) for incident in game.incidents],
    }


def _rounded(point: ChancePoint) -> ChancePoint:
    return replace(point, chance=round(point.chance, 4))


def _ledger(parts: Ledger) -> ShownLedger:
    return ShownLedger(
        **asdict(parts),
        rows=[{"caption": name, "text": points} for name, points in course.ledger_rows(parts)],
        key=Message("ledger_key"),
    )


def _turn(number: int, turn: ReviewedTurn) -> ReviewedTurnJson:
    verdict, unlisted = turn.verdict, turn.unknown_words
    behind = verdict.behind if verdict else None
    return {
        "player": turn.player,
        **(advice.move_json(turn.move) if turn.move else _NO_MOVE),
        "kind": turn.kind,
        "score": turn.score,
        "scores": list(turn.scores) if turn.scores else None,
        "unknown_words": list(unlisted),
        "file": turn.file,
        "position": turn.position.to_dict(),
        "best": advice.candidate_json(verdict.best) if verdict else None,
        "top": advice.move_json(verdict.top) if verdict and verdict.top else None,
        "best_score": verdict.best_score if verdict else None,
        "missed": turn.missed,
        "cost": turn.cost,
        "found_best": verdict.found_best if verdict else None,
        "title": says.turn_title(number, turn),
        "verdict": says.turn_cost(turn),
        "shown": [
            {"role": role, "caption": Message(f"shown_{role}"), "text": says.move_label(turn, move)}
            for role, move in says.shown_moves(turn).items()
        ],
        "warnings": [
            *says.turn_warnings(turn),
            *([Message("turn_unlisted", words=unlisted)] if unlisted else []),
        ],
        "played": advice.candidate_json(verdict.played) if verdict and verdict.played else None,
        "behind": None if behind is None else round(behind, 2),
        "mistake": None if not verdict or verdict.found_best is None else turn.is_mistake,
        "luck": turn.luck,
        "cost_text": says.cost_cell(turn),
        "reasons": list(says.reasons(turn)),
        "grade": turn.grade,
        "grade_text": says.grade_name(turn),
        "mistake_kind": turn.mistake_kind,
        "mistake_name": turn.mistake_kind and says.mistake_name(turn.mistake_kind),
        "saw_answer": turn.saw_answer,
    }


def _gap(gap: Gap, game: GameReport) -> GapJson:
    return {
        "after_turn": gap.after_turn,
        "placements": [list(placement) for placement in gap.placements],
        "scores": list(gap.scores) if gap.scores else None,
        "last_move": advice.move_json(gap.last_move) if gap.last_move else None,
        "text": says.gap_line(gap, game),
    }


def _incident(incident: Incident) -> IncidentJson:
    return {
        "after_turn": incident.after_turn,
        "player": incident.player,
        "kind": incident.kind,
        "points": incident.points,
        "scores": list(incident.scores),
        "words": list(incident.words),
        "caption": says.incident_name(incident),
        "text": says.incident_points(incident),
    }


def _study(study: Study, game: GameReport) -> StudyJson:
    report, lines = study.report, list(says.study_lines(study))
    if report:
        lines[:0] = headline(game.position, report.advice.candidates[0].move), *warnings(report)
    return {
        "words": list(study.words),
        "unknown_words": list(study.unknown_words),
        "unseen": game.position.tiles.alphabetical(game.position.unseen),
        "dangers": [
            {**advice.place_json(square), "bonus": bonus, "share": share}
            for square, bonus, share in study.dangers
        ],
        "advice": report_json(report) if report else None,
        "lines": [*lines],
        "board_lines": [*says.study_lines(study)],
    }
