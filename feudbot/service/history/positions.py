"""The page's position: filing it, opening it and correcting it.

Each answer has the position as a `draft`, which the page hands back. So the player can go on
while the store is full, damaged or locked, and the position is filed once it works again.
"""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.games.corrections import Correction, with_hidden_bonuses
from feudbot.games.filed import LONGEST_FILE_NAME, FiledGame, FiledPosition
from feudbot.messages import Message
from feudbot.render.json.advice import NoteJson, ReadingJson, coded, note_json, reading_json
from feudbot.rules import Position, Rules, TileSet
from feudbot.rules.reading import Reading
from feudbot.service.advice import FileToRead
from feudbot.service.history import filing
from feudbot.service.history.context import context_of
from feudbot.service.history.filing import Filing
from feudbot.service.history.shelf import Shelf
from feudbot.service.owners import OwnerId
from feudbot.service.readings import with_notes_anew
from feudbot.service.request import Request
from feudbot.store import require
from feudbot.strategy.opponent.model import Level

Key = Annotated[str, Meta(pattern="^[0-9a-zA-Z]{1,60}$")]
_MOST_STEPS = 20
_Keep = Annotated[bool, Meta(description="False to store nothing, where there is no room.")]
_Coached = Annotated[bool, Meta(description="True to be coached, if this begins a game.")]


class NewPosition(FileToRead):
    owner: OwnerId
    file: Annotated[str, Meta(max_length=LONGEST_FILE_NAME, description="Its name.")] = ""
    keep: _Keep = True
    coached: _Coached = False


class EmptyBoard(Request):
    owner: OwnerId
    language: str
    keep: _Keep = True
    coached: _Coached = False


class OnePosition(Request):
    owner: OwnerId
    id: Key
    draft: Annotated[dict[str, Any] | None, Meta(description="As last answered.")] = None
    saved: Annotated[bool, Meta(description="As last answered.")] = True
    keep: _Keep = True
    coached: _Coached = False

    def drafted(self) -> FiledPosition:
        """Call it only where the store has failed, or has not got the draft."""
        try:
            position = msgspec.convert(self.draft, FiledPosition)
            require(position.id == self.id)
            FiledGame(id="draft", positions=(position,)).check()
        except (msgspec.ValidationError, FeudbotError):
            raise FeudbotError(Message("position_unavailable")) from None
        return position


class CorrectedPosition(OnePosition):
    correction: Correction = msgspec.field(default_factory=Correction)
    undo: Annotated[bool, Meta(description="Take the last correction back.")] = False
    as_read: Annotated[bool, Meta(description="Drop the corrections. Undo restores them.")] = False
    step: Annotated[Key | None, Meta(description="An id, so that it is safe to send twice.")] = None


class PositionJson(ReadingJson):
    """A filed position, with what its game says of it."""

    id: str
    file: str | None
    game: str | None
    game_name: str | None
    coached: bool
    saw_answer: bool
    opponent: Level | None  # if the player has said it
    portrait: str | None
    latest: str | None
    dictionary: str | None
    most_passes: int | None
    own_last_move: bool
    history: list[NoteJson]
    corrected: bool
    can_undo: bool
    one_score: tuple[int | None, int | None] | None
    saved: bool
    problem: NoteJson | None
    draft: dict[str, Any]


def add(asked: NewPosition) -> PositionJson:
    """Read a screenshot or a typed position, and file it in its game."""
    new = filing.new_position(asked.reading(), asked.data, asked.file)
    told = asked.language is not None
    place = filing.file_position(
        asked.owner, new, is_language_told=told, keep=asked.keep, coached=asked.coached
    )
    return _position_json(place, asked.keep)


def start(asked: EmptyBoard) -> PositionJson:
    """An empty board to fill in by hand. It is a game of its own, which nothing else joins."""
    rules = Rules(TileSet.of(asked.language))
    new = filing.new_position(Reading(Position(rules, rules.empty_board(), ())))
    place = filing.file_position(asked.owner, new, keep=asked.keep, coached=asked.coached)
    return _position_json(place, asked.keep)


def opened(asked: OnePosition) -> PositionJson:
    """A filed position as it stands."""
    return _changed(asked, lambda place: place.position)


def correct(asked: CorrectedPosition) -> PositionJson:
    """Correct a position, or take its last correction back."""

    def once(place: Filing) -> FiledPosition:
        steps = place.position.steps
        if asked.step is None:
            return change(place)
        if asked.step in steps:
            return place.position
        return msgspec.structs.replace(change(place), steps=(*steps, asked.step)[-_MOST_STEPS:])

    def change(place: Filing) -> FiledPosition:
        position = place.position
        if asked.undo:
            return position.with_corrections(position.corrections[:-1])
        if asked.as_read:
            return position.corrected(Correction(reading=position.as_read))
        others = [each.reading for each in place.game.positions]
        others += [position.as_read.restore()] if position.as_read else []
        correction = with_hidden_bonuses(asked.correction, position.reading.position, others)
        return position.corrected(correction)

    return _changed(asked, once)


def _changed(asked: OnePosition, change: Callable[[Filing], FiledPosition]) -> PositionJson:
    def work(shelf: Shelf) -> Filing:
        if asked.saved:
            place = Filing(shelf.game_with(asked.id), asked.id)
        elif shelf.holding(asked.id):
            place = filing.replaced(shelf, shelf.game_with(asked.id), asked.drafted())
        else:
            place = filing.filed(shelf, asked.drafted(), Correction())
            place = filing.starting_as(asked.coached, shelf, place)
        return filing.replaced(shelf, place.game, change(place))

    def by_itself() -> FiledPosition:
        return change(filing.alone(asked.drafted()))

    return _position_json(filing.attempted(asked.owner, work, by_itself, asked.keep), asked.keep)


def _position_json(place: Filing, keep: bool) -> PositionJson:
    context, position = context_of(place), place.position
    reading = with_notes_anew(context.reading)
    return {
        **reading_json(reading),
        "id": position.id,
        "file": position.file,
        "game": place.game_id,
        "game_name": place.game.name,
        "coached": place.game.coached,
        "opponent": place.game.opponent,
        "saw_answer": bool(position.advised),
        "portrait": place.game.portrait_address,
        "latest": place.game.positions[-1].id if place.is_filed else None,
        "dictionary": place.game.dictionary,
        "most_passes": reading.most_passes,
        "own_last_move": reading.own_last_move,
        "history": coded(context.notes),
        "corrected": position.is_corrected,
        "can_undo": bool(position.corrections),
        "one_score": position.one_score,
        "saved": keep and place.is_filed,
        "problem": note_json(place.problem) if place.problem else None,
        "draft": msgspec.to_builtins(position),
    }
