"""Many positions at once: sorting them into games, and analysing those."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct

from feudbot.errors import FeudbotError
from feudbot.games.names import LONGEST_NAME
from feudbot.games.record import Shot
from feudbot.games.sorting import games_with_twins
from feudbot.games.stored_readings import restored
from feudbot.messages import Message
from feudbot.render.json.analysis import AnalysisJson, analysis_json
from feudbot.review.analysis import BRIEF, analysis_steps
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Analysis, with_names
from feudbot.service.readings import KeptReading
from feudbot.service.request import Request
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

MOST_POSITIONS = 100


class NamedReading(KeptReading):
    file: Annotated[str, Meta(max_length=255)]
    game_name: Annotated[str, Meta(max_length=LONGEST_NAME)] | None = None

    def shot(self) -> Shot:
        try:
            return Shot(self.file, self.reading())
        except FeudbotError as error:
            raise FeudbotError(Message("about_file", file=self.file, what=error.message)) from None


class Readings(Request):
    readings: Annotated[tuple[NamedReading, ...], Meta(min_length=1, max_length=MOST_POSITIONS)]

    def name_of(self, game: Sequence[Shot], twins: Sequence[tuple[str, str]] = ()) -> str | None:
        """The latest position that has a name gives it. `twins` were left out as duplicates."""
        names = {each.file: each.game_name for each in self.readings if each.game_name}
        names = {kept: names[twin] for twin, kept in twins if twin in names} | names
        return next((names[shot.name] for shot in reversed(game) if shot.name in names), None)


class UnreadFile(Request):
    """A file with the refusal that it got, to be said again in this request's language."""

    file: Annotated[str, Meta(max_length=255)]
    error: str
    cause: str | None = None
    params: dict[str, Any] | None = None

    def said_again(self) -> tuple[str, str]:
        return self.file, restored(self.cause, self.params or {}) or self.error


class ReadingsToAnalyse(Readings):
    unread: Annotated[tuple[UnreadFile, ...], Meta(max_length=MOST_POSITIONS)] = ()
    common: Annotated[bool, Meta(description="Compare only with everyday words.")] = BRIEF.common
    sure: Annotated[bool, Meta(description="Compare only with sure words.")] = BRIEF.sure


class SortedGame(Struct, omit_defaults=True):
    files: list[str]
    name: str | None = None


class GamesJson(TypedDict):
    games: list[SortedGame]


def analysis(asked: ReadingsToAnalyse) -> Steps[AnalysisJson]:
    """The games turn by turn, as `feudbot analyze --json` gives them."""
    shots = [reading.shot() for reading in asked.readings]
    thinking = replace(BRIEF, common=asked.common, sure=asked.sure)
    errors = tuple(file.said_again() for file in asked.unread)
    steps = analysis_steps(shots, WordChoice(), thinking)

    def as_json(found: Analysis) -> AnalysisJson:
        named = with_names(found, lambda game: asked.name_of(game, found.duplicates))
        return analysis_json(replace(named, errors=errors))

    return mapped(steps, as_json)


def sort_into_games(asked: Readings) -> Steps[GamesJson]:
    """Only which `files` make a game, each game in the order of play, and any `name`."""

    def as_json(game: list[Shot]) -> SortedGame:
        return SortedGame([shot.name for shot in game], asked.name_of(game))

    steps = games_with_twins([reading.shot() for reading in asked.readings], cache(Lexicon.load))
    return mapped(steps, lambda games: {"games": [as_json(game) for game in games]})
