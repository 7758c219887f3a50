"""Readings that a client has kept and hands back, since no picture is kept here."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Meta

from feudbot.games.stored_readings import restored
from feudbot.messages import Message, current_voice
from feudbot.rules import Position, square_name
from feudbot.rules.board import LARGEST_BOARD
from feudbot.rules.reading import Doubt, Reading, any_of, describe_bonus, describe_tile
from feudbot.service.request import Request
from feudbot.vision.checksum import checked

_Line = Annotated[int, Meta(ge=0, le=LARGEST_BOARD - 1)]
GivenSquare = tuple[_Line, _Line]
SeenWords = Annotated[tuple[str, ...], Meta(max_length=LARGEST_BOARD**2)]


class KeptDoubt(Request):
    kind: str
    message: str
    code: str | None = None
    params: dict[str, Any] | None = None
    square: GivenSquare | None = None
    rack_slot: int | None = None
    read: str | None = None
    alternatives: tuple[str, ...] = ()

    def doubt(self) -> Doubt:
        found = self.square, self.rack_slot, self.read, self.alternatives
        return Doubt(self.kind, self._said_again(), *found)

    def _said_again(self) -> str:
        if message := restored(self.code, self._params()):
            return message
        # The first release kept only its English sentence.
        with suppress(LookupError):
            if current_voice().language != "en":
                return self._from_fields()
        return self.message

    def _from_fields(self) -> Message:
        slot, square = self.rack_slot, self.square
        at = square_name(square) if square else None
        at = at if slot is None else Message("place_rack_tile", number=slot + 1)
        if at is None or self.read is None:
            return Message(f"doubt_left_{self.kind.replace(' ', '_')}", at=at)
        if self.kind == "square" or not self.alternatives:
            trouble = Message("may_be_other")
        else:
            trouble = Message("may_be", others=any_of(map(describe_tile, self.alternatives)))
        read = (describe_bonus if self.kind == "square" else describe_tile)(self.read)
        return Message("tile_unsure", at=at, read=read, trouble=trouble)

    def _params(self) -> dict[str, Any]:
        """A rack tile moves up when one before it is taken away."""
        if self.rack_slot is None or "at" not in (self.params or {}):
            return self.params or {}
        where = Message("place_rack_tile", number=self.rack_slot + 1)
        return (self.params or {}) | {"at": where.to_dict()}


class KeptReading(Request):
    """As `/api/read` or `/api/best` answered."""

    position: dict[str, Any]
    doubts: tuple[KeptDoubt, ...] = ()
    language_guessed: bool = False
    tiles_left: Annotated[int, Meta(ge=0, le=999)] | None = None
    my_turn: bool | None = None
    seen_words: SeenWords = ()

    def reading(self) -> Reading:
        doubts = tuple(doubt.doubt() for doubt in self.doubts)
        reading = Reading(Position.from_dict(self.position), doubts, (), self.language_guessed)
        return replace(
            reading, tiles_left=self.tiles_left, my_turn=self.my_turn, seen=self.seen_words
        )


def with_notes_anew(reading: Reading) -> Reading:
    """Add the notes that follow from a kept reading's fields, and what is impossible in it."""
    notes = []
    if reading.language_guessed:
        notes.append(Message("language_ambiguous", language=reading.position.tiles.name))
    if reading.unplayed:
        notes.append(Message("unplayed_in_rack", squares=[*map(square_name, reading.unplayed)]))
    return checked(replace(reading, notes=(*notes, *reading.notes)))
