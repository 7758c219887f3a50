"""Notes, readings, moves and candidates as JSON. A front translates the messages in them."""

from collections.abc import Iterable
from typing import Any, TypedDict, cast

from feudbot.messages import Message
from feudbot.rules import Move, Position, Square, square_name
from feudbot.rules.reading import Doubt, Reading
from feudbot.strategy.advice import Candidate, Risk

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
    worsened: bool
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


def coded(notes: Iterable[str]) -> list[NoteJson]:
    return [note_json(note) for note in notes]


def reading_json(reading: Reading) -> ReadingJson:
    position = reading.position
    return {
        "position": position.to_dict(),
        "doubts": [doubt_json(doubt) for doubt in reading.doubts],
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
        "notice": note_json(reading.notice) if reading.notice else None,
    }


def moves_json(reading: Reading, moves: Iterable[tuple[Move, tuple[str, ...]]]) -> Json:
    """Each move comes with its unsure words."""
    listed = [{**move_json(move), "unsure": list(unsure)} for move, unsure in moves]
    return {**reading_json(reading), "moves": listed}


def move_json(move: Move) -> MoveJson:
    return {
        "kind": move.kind,
        "word": move.word,
        "words": list(move.words),
        "score": move.score,
        **place_json(move.start),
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
        "parts": cast(PartsJson, candidate.parts._asdict()),
        "shown_parts": cast(PartsJson, candidate.parts.rounded()._asdict()),
        "noise": candidate.noise,
        "final_lead": candidate.final_lead(position) if position else None,
    }


def note_json(note: str) -> NoteJson:
    """A program's own sentence has no code."""
    if not isinstance(note, Message):
        return {"code": None, "message": note, "params": {}}
    return {"code": note.code, "message": note, "params": note.to_dict()["params"]}


def place_json(square: Square | None) -> PlaceJson:
    return {"square": list(square) if square else None, "at": square and square_name(square)}


def doubt_json(doubt: Doubt) -> DoubtJson:
    return {
        "kind": doubt.kind,
        **note_json(doubt.message),
        **place_json(doubt.square),
        "rack_slot": doubt.rack_slot,
        "read": doubt.read,
        "alternatives": list(doubt.alternatives),
    }


def _risk(risk: Risk) -> RiskJson:
    return {
        **place_json(risk.square),
        "bonus": risk.bonus,
        "opened": risk.opened,
        "worsened": risk.worsened,
        "share": risk.share,
        "points": risk.points,
        "example": move_json(risk.example) if risk.example else None,
    }
