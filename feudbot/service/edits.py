"""The corrections to a position that take more than writing down what the player said."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.render.json.advice import Json
from feudbot.rules import Position, square_name
from feudbot.rules.board import parse_square
from feudbot.rules.hidden_bonus import bonus_under
from feudbot.rules.language_change import Rereading, in_language, way_back
from feudbot.rules.reading import Reading
from feudbot.service.readings import GivenSquare, KeptReading
from feudbot.service.request import Request

_MOST_OTHERS = 200
_MOST_REREADINGS = 20


class OtherReading(KeptReading):
    unplayed: tuple[GivenSquare, ...] = ()


class UncoveredSquare(Request):
    position: dict[str, Any]
    square: GivenSquare
    others: Annotated[
        tuple[OtherReading, ...], Meta(max_length=_MOST_OTHERS, description="Of any games.")
    ] = ()


class KeptRereading(Request):
    before: dict[str, Any]
    after: dict[str, Any]


class LanguageChange(Request):
    position: dict[str, Any]
    language: str
    trail: Annotated[
        tuple[KeptRereading, ...],
        Meta(
            max_length=_MOST_REREADINGS,
            description="The position around each rereading of its screenshot in another language.",
        ),
    ] = ()


class BonusJson(TypedDict):
    bonus: str | None


class InLanguageJson(TypedDict):
    position: Json
    back_to: int | None


def bonus(asked: UncoveredSquare) -> BonusJson:
    """The `bonus` where a tile was taken away, or null if no position on that layout shows it."""
    position = Position.from_dict(asked.position)
    square = parse_square(square_name(asked.square), position.rules.size)
    return {"bonus": bonus_under(position, square, _readable(asked.others))}


def language(asked: LanguageChange) -> InLanguageJson:
    """The `position` in that language, and which step of the `trail` it went `back_to`, if any."""
    trail = [Rereading(*map(Position.from_dict, (s.before, s.after))) for s in asked.trail]
    position = in_language(Position.from_dict(asked.position), asked.language, trail)
    return {"position": position.to_dict(), "back_to": way_back(trail, position.language)}


def _readable(others: tuple[OtherReading, ...]) -> Iterator[Reading]:
    for other in others:
        with suppress(FeudbotError):  # a damaged position of another game is no reason to refuse
            yield replace(other.reading(), unplayed=other.unplayed)
