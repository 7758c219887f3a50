"""Many positions at once: sorting them into games, and analysing those."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Any, TypedDict

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.review.analysis import BRIEF, analysis_steps
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Shot
from feudbot.review.sorting import sorting_steps, without_duplicates
from feudbot.service.advice import MOST_SECONDS
from feudbot.service.readings import KeptReading, restored
from feudbot.service.request import Bounds, Request
from feudbot.steps import Steps, mapped
from feudbot.strategy.budget import USUAL_SECONDS
from feudbot.words import Lexicon

MOST_POSITIONS = 100


class NamedReading(KeptReading):
    file: Annotated[str, Bounds(most=255)]

    def shot(self) -> Shot:
        try:
            return Shot(self.file, self.reading())
        except FeudbotError as error:
            raise FeudbotError(Message("about_file", file=self.file, what=error.message)) from None


class Readings(Request):
    readings: Annotated[tuple[NamedReading, ...], Bounds(1, MOST_POSITIONS)]


class UnreadFile(Request):
    """A file with the refusal that it got, to be said again in this request's language."""

    file: Annotated[str, Bounds(most=255)]
    error: str
    cause: str | None = None
    params: dict[str, Any] | None = None


class ReadingsToAnalyse(Readings):
    unread: Annotated[tuple[UnreadFile, ...], Bounds(0, MOST_POSITIONS)] = ()
    common: Annotated[bool, "Compare only with everyday words."] = BRIEF.common
    sure: Annotated[bool, "Compare only with sure words."] = BRIEF.sure


class GamesJson(TypedDict):
    games: list[dict[str, list[str]]]


def analysis(asked: ReadingsToAnalyse) -> Steps[AnalysisJson]:
    """The games turn by turn, as `feudbot analyze --json` gives them."""
    shots = [reading.shot() for reading in asked.readings]
    effort = min(BRIEF.effort, MOST_SECONDS / USUAL_SECONDS / len(shots))
    thinking = replace(BRIEF, effort=effort, common=asked.common, sure=asked.sure)
    errors = tuple((f.file, restored(f.cause, f.params or {}) or f.error) for f in asked.unread)
    steps = analysis_steps(shots, WordChoice(), thinking)
    return mapped(steps, lambda found: analysis_json(replace(found, errors=errors)))


def sort_into_games(asked: Readings) -> Steps[GamesJson]:
    """Only which `files` make a game, each game in the order of play."""
    kept, duplicates = without_duplicates([reading.shot() for reading in asked.readings])

    def with_twins(name: str) -> list[str]:
        return [name, *(file for file, twin in duplicates if twin == name)]

    def as_json(games: list[list[Shot]]) -> GamesJson:
        return {
            "games": [{"files": [f for s in game for f in with_twins(s.name)]} for game in games]
        }

    return mapped(sorting_steps(kept, cache(Lexicon.load), quick=True), as_json)
