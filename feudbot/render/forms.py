"""A report as JSON: the advice, with all that is said about it."""

from dataclasses import asdict
from typing import TypedDict, cast

from feudbot.render.json.advice import (
    CandidateJson,
    MoveJson,
    NoteJson,
    ReadingJson,
    candidate_json,
    coded,
    move_json,
    note_json,
    reading_json,
)
from feudbot.render.json.coaching import TryJson, try_json
from feudbot.render.sentences import advice as says
from feudbot.render.sentences.coaching import hints
from feudbot.render.sentences.gist import gist, safest_note
from feudbot.render.sentences.verdict import swap_line, verdict
from feudbot.review.report import Report
from feudbot.review.safest import safest
from feudbot.rules import Position
from feudbot.strategy.advice import Candidate, Endgame
from feudbot.strategy.opponent.model import Level, Opponent


class ExplainedJson(CandidateJson):
    """A candidate with what is said about it."""

    gist: NoteJson
    directions: list[NoteJson]
    reasons: list[NoteJson]
    comparison: list[NoteJson]
    warnings: list[NoteJson]


class BehindJson(ExplainedJson):
    behind: float


class YoursJson(BehindJson, TryJson):
    """A move that the player asked about."""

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


class OpponentJson(TypedDict):
    """Whom the figures assume. `Opponent` explains the keys."""

    level: Level
    handicap: float
    doubt: float
    share: float
    rare_words: float


class ReportJson(ReadingJson):
    game: str | None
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
    safest: BehindJson | None
    safest_note: NoteJson | None
    hints: list[NoteJson]
    opponent: OpponentJson | None
    opponent_note: NoteJson | None
    order: str
    ordered_by: NoteJson


def report_json(report: Report) -> ReportJson:
    """What `best --json` writes, as plain dicts and lists. Each sentence is a `Message`."""
    advice, position = report.advice, report.reading.position
    safe = safest(position, advice)
    return {
        **reading_json(report.reading),
        "position": position.to_dict() | {"passes": position.passes},
        "game": report.game,
        "notes": list(report.notes),
        "coded_notes": coded(report.notes),
        "warnings": list(says.warnings(report)),
        "hint": report.hint,
        "unknown_words": list(report.unknown_words),
        "unknown_words_note": next(map(note_json, says.unknown_words(report, False)), None),
        "proven_words": list(report.proven_words),
        "proven_words_note": next(map(note_json, says.proven_words(report)), None),
        "strategy": advice.strategy,
        "candidates": [_explained(report, candidate) for candidate in advice.candidates],
        "best_sure": _explained(report, advice.best_sure) if advice.best_sure else None,
        "endgame": _endgame(position, advice.endgame) if advice.endgame else None,
        "yours": [_yours(report, candidate) for candidate in advice.yours],
        "best_swap": _behind(report, advice.best_swap) if advice.best_swap else None,
        "best_swap_note": next(map(note_json, swap_line(report)), None),
        "holdings": [cast(HoldingJson, asdict(holding)) for holding in advice.holdings],
        "holdings_note": next(map(note_json, says.holdings(advice)), None),
        "top_scorer": _behind(report, advice.top_scorer) if advice.top_scorer else None,
        "safest": _behind(report, safe) if safe else None,
        "safest_note": note_json(safest_note(report, safe)) if safe else None,
        "hints": coded(hints(advice.candidates[0].move)),
        "opponent": _opponent(report.opponent) if report.opponent else None,
        "opponent_note": next(map(note_json, says.assumed_opponent(report)), None),
        "order": advice.order,
        "ordered_by": note_json(says.ordered_by(position, advice.candidates)),
    }


def _opponent(opponent: Opponent) -> OpponentJson:
    return cast(OpponentJson, {"level": opponent.level, **asdict(opponent)})


def _explained(report: Report, candidate: Candidate) -> ExplainedJson:
    position, advice = report.reading.position, report.advice
    return {
        **candidate_json(candidate, position),
        "gist": note_json(gist(report, candidate)),
        "directions": coded(says.directions(candidate.move)),
        "reasons": coded(says.merits(position, advice, candidate)),
        "comparison": coded(says.comparison(position, advice, candidate, report.too_slow)),
        "warnings": coded(says.warnings(report, candidate)),
    }


def _behind(report: Report, candidate: Candidate) -> BehindJson:
    behind = report.advice.candidates[0].value - candidate.value
    return {**_explained(report, candidate), "behind": behind}


def _yours(report: Report, candidate: Candidate) -> YoursJson:
    return {
        **_behind(report, candidate),
        **try_json(report, candidate),
        "verdict": coded(verdict(report, candidate)),
        "spoiler_free_verdict": coded(verdict(report, candidate, spoil=False)),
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
