"""A reading and its advice as JSON. Sentences are still messages: a front translates them."""

from collections.abc import Iterable
from typing import Any, TypedDict

from feudbot.messages import Message
from feudbot.render.sentences import advice as says
from feudbot.render.sentences.verdict import swap_line, verdict
from feudbot.review.report import Report
from feudbot.rules import Move, Position, Square, square_name
from feudbot.rules.reading import Doubt, Reading
from feudbot.strategy.advice import Candidate, Endgame, Parts, Risk

Json = dict[str, Any]


class NoteJson(TypedDict):
    """A sentence, with the code and the parameters that it was made from."""

    code: str | None
    message: str
    params: Json


class PlaceJson(TypedDict):
    """A square for programs, and as people say it."""

    square: list[int] | None
    at: str | None


class DoubtJson(NoteJson, PlaceJson):
    kind: str
    rack_slot: int | None
    read: str | None
    alternatives: list[str]


class ReadingJson(TypedDict):
    position: Json
    doubts: list[DoubtJson]
    notes: list[str]
    coded_notes: list[NoteJson]
    language_guessed: bool
    unplayed: list[list[int]]
    pending: list[list[int | str]]
    unseen: list[str]
    in_bag: int
    tiles_left: int | None
    my_turn: bool | None
    seen_words: list[str]
    game_over: bool
    notice: NoteJson | None


class MoveJson(PlaceJson):
    kind: str
    word: str
    words: list[str]
    score: int
    direction: str | None
    placements: list[list[int | str]]
    tiles: list[str]


class RiskJson(PlaceJson):
    bonus: str
    opened: bool
    share: float
    points: int
    example: MoveJson | None


class PartsJson(TypedDict):
    points: float
    kept: float
    reply: float
    later: float


class CandidateJson(MoveJson):
    unsure: list[str]
    kept: list[str]
    value: float
    expected_reply: float | None
    leave_value: float | None
    win_chance: float | None
    close_to_next: bool | None
    risk: RiskJson | None
    landings: list[list[float]]
    instead_of: MoveJson | None
    parts: PartsJson
    shown_parts: PartsJson
    noise: float | None
    final_lead: float | None


class ExplainedJson(CandidateJson):
    """A candidate with what is said about it."""

    directions: list[NoteJson]
    reasons: list[NoteJson]
    comparison: list[NoteJson]
    warnings: list[NoteJson]


class BehindJson(ExplainedJson):
    behind: float


class YoursJson(BehindJson):
    """A move that the player asked about."""

    unlisted: list[str]
    verdict: list[NoteJson]
    spoiler_free_verdict: list[NoteJson]


class EndgameJson(TypedDict):
    spread: int
    exact: bool
    decided: bool
    line: list[MoveJson]
    opponent_rack: list[str]
    final_scores: list[int] | None
    unsure: list[str]
    opening: list[str]
    turns: list[str]
    outcome: str


class HoldingJson(TypedDict):
    """The chance that the opponent holds a tile, by their last move and without it."""

    tile: str
    chance: float
    usual: float


class ReportJson(ReadingJson):
    warnings: list[str]
    hint: str | None
    unknown_words: list[str]
    unknown_words_note: NoteJson | None
    proven_words: list[str]
    proven_words_note: NoteJson | None
    strategy: str
    candidates: list[ExplainedJson]
    best_sure: ExplainedJson | None
    endgame: EndgameJson | None
    yours: list[YoursJson]
    best_swap: BehindJson | None
    best_swap_note: NoteJson | None
    holdings: list[HoldingJson]
    holdings_note: NoteJson | None
    top_scorer: BehindJson | None
    order: str
    ordered_by: NoteJson


def coded(notes: Iterable[str]) -> list[NoteJson]:
    return [_note(note) for note in notes]


def reading_json(reading: Reading) -> ReadingJson:
    position = reading.position
    return {
        "position": position.to_dict(),
        "doubts": [_doubt(doubt) for doubt in reading.doubts],
        "notes": list(reading.notes),
        "coded_notes": coded(reading.notes),
        "language_guessed": reading.language_guessed,
        "unplayed": [list(square) for square in reading.unplayed],
        "pending": [list(placement) for placement in reading.pending],
        "unseen": position.tiles.alphabetical(position.unseen),
        "in_bag": position.in_bag,
        "tiles_left": reading.tiles_left,
        "my_turn": reading.my_turn,
        "seen_words": reading.seen_words,
        "game_over": reading.game_over,
        "notice": _note(reading.notice) if reading.notice else None,
    }


def moves_json(reading: Reading, moves: Iterable[tuple[Move, tuple[str, ...]]]) -> Json:
    """Each move comes with its unsure words."""
    listed = [{**move_json(move), "unsure": list(unsure)} for move, unsure in moves]
    return {**reading_json(reading), "moves": listed}


def report_json(report: Report) -> ReportJson:
    advice, position = report.advice, report.reading.position
    return {
        **reading_json(report.reading),
        "notes": list(report.notes),
        "coded_notes": coded(report.notes),
        "warnings": list(says.warnings(report)),
        "hint": report.hint,
        "unknown_words": list(report.unknown_words),
        "unknown_words_note": next(map(_note, says.unknown_words(report, False)), None),
        "proven_words": list(report.proven_words),
        "proven_words_note": next(map(_note, says.proven_words(report)), None),
        "strategy": advice.strategy,
        "candidates": [_explained(report, candidate) for candidate in advice.candidates],
        "best_sure": _explained(report, advice.best_sure) if advice.best_sure else None,
        "endgame": _endgame(position, advice.endgame) if advice.endgame else None,
        "yours": [_yours(report, candidate) for candidate in advice.yours],
        "best_swap": _behind(report, advice.best_swap) if advice.best_swap else None,
        "best_swap_note": next(map(_note, swap_line(report)), None),
        "holdings": [
            {"tile": h.tile, "chance": h.chance, "usual": h.usual} for h in advice.holdings
        ],
        "holdings_note": next(map(_note, says.holdings(advice)), None),
        "top_scorer": _behind(report, advice.top_scorer) if advice.top_scorer else None,
        "order": advice.order,
        "ordered_by": _note(says.ordered_by(position, advice.candidates)),
    }


def move_json(move: Move) -> MoveJson:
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


def candidate_json(candidate: Candidate, position: Position | None = None) -> CandidateJson:
    """`final_lead` needs the position."""
    return {
        **move_json(candidate.move),
        "unsure": list(candidate.unsure),
        "kept": list(candidate.kept),
        "value": candidate.value,
        "expected_reply": candidate.expected_reply,
        "leave_value": candidate.leave_value,
        "win_chance": candidate.win_chance,
        "close_to_next": candidate.close_to_next,
        "risk": _risk(candidate.risk) if candidate.risk else None,
        "landings": [[*square, share] for square, share in candidate.landings],
        "instead_of": move_json(candidate.instead_of.move) if candidate.instead_of else None,
        "parts": _parts(candidate.parts),
        "shown_parts": _parts(candidate.parts.rounded()),
        "noise": candidate.noise,
        "final_lead": candidate.final_lead(position) if position else None,
    }


def _explained(report: Report, candidate: Candidate) -> ExplainedJson:
    position, advice = report.reading.position, report.advice
    return {
        **candidate_json(candidate, position),
        "directions": coded(says.directions(candidate.move)),
        "reasons": coded(
            [*says.figures(position, advice, candidate), *says.risks(position, candidate)]
        ),
        "comparison": coded(says.comparison(position, advice, candidate, report.too_slow)),
        "warnings": coded(says.warnings(report, candidate)),
    }


def _behind(report: Report, candidate: Candidate) -> BehindJson:
    behind = report.advice.candidates[0].value - candidate.value
    return {**_explained(report, candidate), "behind": behind}


def _yours(report: Report, candidate: Candidate) -> YoursJson:
    return {
        **_behind(report, candidate),
        "unlisted": [word for word in candidate.move.words if word in report.unlisted_words],
        "verdict": coded(verdict(report, candidate)),
        "spoiler_free_verdict": coded(verdict(report, candidate, spoil=False)),
    }


def _parts(parts: Parts) -> PartsJson:
    return {"points": parts.points, "kept": parts.kept, "reply": parts.reply, "later": parts.later}


def _note(note: str) -> NoteJson:
    """A program's own sentence has no code."""
    if not isinstance(note, Message):
        return {"code": None, "message": note, "params": {}}
    return {"code": note.code, "message": note, "params": note.to_dict()["params"]}


def _place(square: Square | None) -> PlaceJson:
    return {"square": list(square) if square else None, "at": square and square_name(square)}


def _doubt(doubt: Doubt) -> DoubtJson:
    return {
        "kind": doubt.kind,
        **_note(doubt.message),
        **_place(doubt.square),
        "rack_slot": doubt.rack_slot,
        "read": doubt.read,
        "alternatives": list(doubt.alternatives),
    }


def _risk(risk: Risk) -> RiskJson:
    return {
        **_place(risk.square),
        "bonus": risk.bonus,
        "opened": risk.opened,
        "share": risk.share,
        "points": risk.points,
        "example": move_json(risk.example) if risk.example else None,
    }


def _endgame(position: Position, endgame: Endgame) -> EndgameJson:
    return {
        "spread": endgame.spread,
        "exact": endgame.exact,
        "decided": endgame.decided,
        "line": [move_json(move) for move in endgame.line],
        "opponent_rack": list(endgame.opponent_rack),
        "final_scores": list(endgame.final_scores) if endgame.final_scores else None,
        "unsure": list(endgame.unsure),
        "opening": list(says.endgame_opening(endgame)),
        "turns": list(says.endgame_turns(position, endgame)),
        "outcome": says.endgame_outcome(endgame),
    }
