"""The JSON form of my progress. Add to these keys, but change none."""

from collections.abc import Iterable
from typing import TypedDict

from feudbot.coach.progress import Curve, KindOfMistake, Progress, Record
from feudbot.coach.trend import Mean, Trend
from feudbot.render.json.advice import NoteJson, note_json
from feudbot.render.sentences import progress as says
from feudbot.render.sentences.analysis import mistake_name
from feudbot.review.mistake_kinds import MistakeKind


class MeanJson(TypedDict):
    """`margin` is half of the 95% interval."""

    turns: int
    cost_per_turn: float | None
    margin: float | None


class WeekJson(MeanJson):
    week: str  # its Monday


class CourseJson(TypedDict):
    weeks: list[WeekJson]
    trend: Trend


class KindTotalJson(MeanJson):
    kind: MistakeKind
    name: str
    mistakes: int
    text: str


class KindJson(KindTotalJson, CourseJson):
    pass


class SevensJson(TypedDict):
    found: int
    offered: int
    text: str | None


class RecordJson(TypedDict):
    name: str
    won: int
    lost: int
    drawn: int
    text: str


class SummaryJson(MeanJson):
    games: int
    headline: NoteJson
    work_on: MistakeKind | None
    work_on_text: str | None
    sevens: SevensJson


class TotalsJson(SummaryJson):
    kinds: list[KindTotalJson]


class ProgressJson(SummaryJson, CourseJson):
    trend_text: str | None
    kinds: list[KindJson]
    opponents: list[RecordJson]
    waiting: int


def progress_json(progress: Progress, records: Iterable[Record], waiting: int) -> ProgressJson:
    return {
        **_summary(progress),
        **_course(progress.curve),
        "trend_text": says.trend(progress),
        "kinds": [{**_kind(kind), **_course(kind.curve)} for kind in progress.kinds],
        "opponents": [
            {"name": r.name, "won": r.won, "lost": r.lost, "drawn": r.drawn, "text": says.record(r)}
            for r in records
        ],
        "waiting": waiting,
    }


def totals_json(totals: Progress) -> TotalsJson:
    return {**_summary(totals), "kinds": [_kind(kind) for kind in totals.kinds]}


def _summary(progress: Progress) -> SummaryJson:
    found, offered = progress.sevens
    return {
        "games": progress.games,
        **_mean(progress.curve and progress.curve.mean),
        "headline": note_json(says.headline(progress)),
        "work_on": progress.work_on,
        "work_on_text": says.work_on(progress),
        "sevens": {"found": found, "offered": offered, "text": says.sevens(progress)},
    }


def _kind(kind: KindOfMistake) -> KindTotalJson:
    return {
        "kind": kind.kind,
        "name": mistake_name(kind.kind),
        "mistakes": kind.mistakes,
        **_mean(kind.curve.mean),
        "text": says.kind_figures(kind),
    }


def _course(curve: Curve | None) -> CourseJson:
    if curve is None:
        return {"weeks": [], "trend": "too_few"}
    weeks: list[WeekJson] = [{"week": str(monday), **_mean(mean)} for monday, mean in curve.weeks]
    return {"weeks": weeks, "trend": curve.trend}


def _mean(mean: Mean | None) -> MeanJson:
    if mean is None:
        return {"turns": 0, "cost_per_turn": None, "margin": None}
    margin = None if mean.margin is None else round(mean.margin, 2)
    return {"turns": mean.turns, "cost_per_turn": round(mean.points, 2), "margin": margin}
