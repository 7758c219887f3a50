"""Many positions at once: sorting them into games, and analysing those."""

from dataclasses import replace
from functools import cache
from threading import Event
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from feudbot.errors import FeudbotError
from feudbot.render.json.analysis import analysis_json
from feudbot.review.analysis import BRIEF, analyze
from feudbot.review.game_report import Shot
from feudbot.review.sorting import sorting_steps, without_duplicates
from feudbot.rules import Position
from feudbot.rules.board import LARGEST_BOARD
from feudbot.rules.reading import Doubt, Reading
from feudbot.steps import finish
from feudbot.strategy.budget import USUAL_SECONDS
from feudbot.web.advice import MOST_SECONDS
from feudbot.web.queues import readings, searches
from feudbot.words import Lexicon

MOST_POSITIONS = 100
Line = Annotated[int, Field(ge=0, lt=LARGEST_BOARD)]

router = APIRouter(prefix="/api", tags=["games"])


class GivenDoubt(BaseModel):
    kind: str
    message: str
    square: tuple[Line, Line] | None = None
    rack_slot: int | None = None
    read: str | None = None
    alternatives: tuple[str, ...] = ()


class GivenReading(BaseModel):
    """An answer from `/api/read` or `/api/best`, with a name added."""

    file: str = Field(max_length=255)
    position: dict[str, Any]
    doubts: list[GivenDoubt] = []
    language_guessed: bool = False

    def shot(self) -> Shot:
        try:
            position = Position.from_dict(self.position)
        except FeudbotError as error:
            raise FeudbotError(f"{self.file}: {error}") from None
        doubts = tuple(Doubt(**doubt.model_dump()) for doubt in self.doubts)
        return Shot(self.file, Reading(position, doubts, (), self.language_guessed, (0, 0, 0, 0)))


class Readings(BaseModel):
    readings: list[GivenReading] = Field(min_length=1, max_length=MOST_POSITIONS)

    def shots(self) -> list[Shot]:
        return [reading.shot() for reading in self.readings]


@router.post("/analyze")
async def analysis(
    request: Request,
    given: Readings,
    common: Annotated[bool, Query(description="Compare only with everyday words.")] = False,
) -> dict[str, Any]:
    """The games turn by turn, as `feudbot analyze --json` gives them."""
    shots = given.shots()
    effort = min(BRIEF.effort, MOST_SECONDS / USUAL_SECONDS / len(shots))
    thinking = replace(BRIEF, effort=effort, common=common)

    def answer(stop: Event) -> dict[str, Any]:
        return analysis_json(analyze(shots, thinking=thinking, stop=stop))

    return await searches.run(request, answer)


@router.post("/games")
async def games(request: Request, given: Readings) -> dict[str, Any]:
    """Only which files make a game, each game in the order of play."""
    return {"games": await readings.run(request, lambda _stop: _sorted(given.shots()))}


def _sorted(shots: list[Shot]) -> list[dict[str, list[str]]]:
    kept, duplicates = without_duplicates(shots)

    def with_twins(name: str) -> list[str]:
        return [name, *(file for file, twin in duplicates if twin == name)]

    return [
        {"files": [file for shot in game for file in with_twins(shot.name)]}
        for game in finish(sorting_steps(kept, cache(Lexicon.load), quick=True))
    ]
