"""The practice game. A route that changes it answers as `feudbot play --show --json` does."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from feudbot.errors import IllegalMoveError
from feudbot.play import current, statistics, turns
from feudbot.play.analysis import analysis_of
from feudbot.play.practice import Practice, new_game
from feudbot.play.settings import CHOICES, Settings
from feudbot.play.storage import UnreadableError
from feudbot.render.json.advice import Json, move_json
from feudbot.render.json.analysis import analysis_json
from feudbot.render.json.practice import game_json, square_json
from feudbot.rules import RACK_SIZE, Placement, Position, parse_square
from feudbot.service import settings
from feudbot.web.queues import searches
from feudbot.web.refusals import Refusal

router = APIRouter(prefix="/api/play", tags=["practice"])
_Text = Annotated[str, Field(max_length=40)]


class NewGame(BaseModel):
    settings: dict[str, Any] = Field({}, description="What is left out gets its default.")
    seed: int | None = None
    position: dict[str, Any] | None = Field(None, description="To start from, at your turn.")


class Step(BaseModel):
    stage: _Text = Field(description="The game's `stage`. Once it has moved on, the answer is 409.")
    seconds: float = Field(0, ge=0, allow_inf_nan=False, description="Used on this turn so far.")


class Laid(Step):
    placements: list[tuple[int, int, _Text]] = Field([], max_length=RACK_SIZE)

    @property
    def laid(self) -> list[Placement]:
        # A mixed-case pair such as Ch would count as a blank without looking like one.
        return [(r, c, tile if tile.isupper() else tile.lower()) for r, c, tile in self.placements]


class Action(Laid):
    kind: Literal["play", "swap", "pass", "resign"]
    tiles: list[_Text] = Field([], max_length=RACK_SIZE, description="To swap.")


class Words(Step):
    words: list[_Text] = Field(min_length=1, max_length=RACK_SIZE + 1)


class Word(Step):
    word: _Text


@router.get("")
def saved() -> Json:
    """The saved `game`, or null."""
    with _coded():
        practice = current.load()
    return {"game": practice and game_json(practice)}


@router.get("/options")
def options() -> Json:
    """The `choices` for a new game's settings, and their `defaults`."""
    defaults = Settings(language=settings.last_language() or Settings.language)
    return {"choices": CHOICES, "defaults": defaults.to_dict()}


@router.post("/new")
def new(asked: NewGame) -> Json:
    """Replace the saved game. One that cannot be read is kept, at the path `set_aside`."""
    position = None if asked.position is None else Position.from_dict(asked.position)
    practice = new_game(Settings.from_dict(asked.settings), asked.seed, position)
    aside = current.begin(practice)
    settings.remember_language(practice.settings.language)
    return game_json(practice) | {"set_aside": aside and str(aside)}


@router.post("/preview")
def preview(asked: Laid) -> Json:
    """The `move` that these tiles make and its `unknown` words, or the `problem` with them."""
    with _coded():
        practice = current.loaded(asked.stage)
    try:
        tried = turns.preview(practice, asked.laid)
    except IllegalMoveError as error:
        return {"move": None, "unknown": [], "problem": str(error)}
    return {"move": move_json(tried.move), "unknown": list(tried.unknown), "problem": None}


@router.post("/turn")
def turn(asked: Action) -> Json:
    """Take a turn. `/reply` is due after it."""
    steps: dict[str, current.Change] = {
        "play": partial(turns.play, placements=asked.laid),
        "swap": partial(turns.swap, tiles=asked.tiles),
        "pass": turns.pass_turn,
        "resign": turns.resign,
    }
    return _changed(asked, steps[asked.kind])


@router.post("/reply")
async def reply(request: Request, asked: Step) -> Json:
    """The teacher's lesson and the computer's move, where they are due."""

    def answer(practice: Practice) -> Practice:
        from feudbot.play import computer  # the engine is slow to load

        return computer.reply(computer.teach(practice))

    return await searches.run(request, lambda _: _changed(asked, answer))


@router.post("/hint")
async def hint(request: Request, asked: Step) -> Json:
    """The next hint of this turn."""

    def answer(practice: Practice) -> Practice:
        from feudbot.play import computer

        return computer.hint(practice)

    return await searches.run(request, lambda _: _changed(asked, answer))


@router.post("/clock")
def clock(asked: Step) -> Json:
    """Report the time used. The timer stands still unless it is told."""
    return _changed(asked, lambda practice: practice)


@router.post("/allow")
def allow(asked: Words) -> Json:
    """Count these words in this game."""
    return _changed(asked, partial(turns.allow, words=asked.words))


@router.post("/strike")
def strike(asked: Word) -> Json:
    """Take back the computer's move, and ban this word of it. `/reply` is due after it."""
    return _changed(asked, partial(turns.strike, word=asked.word))


@router.get("/square")
def square(at: str) -> Json:
    """A square's bonus and tiles, and what the words through it mean."""
    with _coded():
        practice = current.loaded()
    return square_json(practice, parse_square(at, practice.game.rules.size))


@router.get("/analysis")
async def analysis(request: Request, player: Annotated[int, Query(ge=0, le=1)] = 0) -> Json:
    """The finished game from one player's side, as `feudbot analyze --json` gives it."""
    with _coded():
        return await searches.run(
            request, lambda stop: analysis_json(analysis_of(current.loaded(), player))
        )


@router.get("/statistics")
def records() -> Json:
    with _coded():
        return {"players": [asdict(record) for record in statistics.records()]}


@router.delete("/statistics")
def reset() -> Json:
    statistics.reset()
    return records()


def _changed(asked: Step, step: current.Change) -> Json:
    with _coded():
        timed = partial(turns.clocked, seconds=asked.seconds)
        return game_json(current.change(lambda practice: step(timed(practice)), asked.stage))


@contextmanager
def _coded() -> Iterator[None]:
    """The refusals that the page acts on."""
    try:
        yield
    except current.StaleError as error:
        raise Refusal(HTTPStatus.CONFLICT, "stale", str(error)) from None
    except UnreadableError as error:
        raise Refusal(HTTPStatus.CONFLICT, "unreadable", str(error)) from None
