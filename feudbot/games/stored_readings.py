"""A reading in the form in which it is stored. Its sentences can be said again in any language."""

from contextlib import suppress
from typing import Annotated, Any, Self

from msgspec import Meta, Struct

from feudbot.messages import Message, translate
from feudbot.rules import Placement, Position, Square
from feudbot.rules.parsing import checked_squares
from feudbot.rules.reading import Doubt, Reading

# The other notes follow from the reading's fields, which the player may change.
LASTING_NOTES = ("lines_not_understood",)


def restored(code: str | None, params: dict[str, Any]) -> Message | None:
    """Return a message that was kept, unless the catalogue no longer has its like."""
    with suppress(LookupError, ValueError, TypeError, AttributeError, RecursionError):
        message = Message.from_dict({"code": code, "params": params})
        translate(message)  # whose parameters may fit only the English
        return message
    return None


class StoredMessage(Struct, frozen=True, omit_defaults=True):
    text: str  # in English, for a release that has lost its code
    code: str | None = None
    params: dict[str, Any] = {}

    @classmethod
    def of(cls, message: str) -> Self:
        return cls(str(message), **message.to_dict() if isinstance(message, Message) else {})

    @property
    def message(self) -> str:
        return restored(self.code, self.params) or self.text


class StoredDoubt(Struct, frozen=True, omit_defaults=True):
    kind: str
    said: StoredMessage
    square: Square | None = None
    rack_slot: int | None = None
    read: str | None = None
    alternatives: tuple[str, ...] = ()

    @classmethod
    def of(cls, doubt: Doubt) -> Self:
        found = doubt.square, doubt.rack_slot, doubt.read, doubt.alternatives
        return cls(doubt.kind, StoredMessage.of(doubt.message), *found)

    @property
    def doubt(self) -> Doubt:
        found = self.square, self.rack_slot, self.read, self.alternatives
        return Doubt(self.kind, self.said.message, *found)


class StoredReading(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields are those of `Reading`, less what is only about the picture."""

    position: dict[str, Any]
    doubts: tuple[StoredDoubt, ...] = ()
    notes: tuple[StoredMessage, ...] = ()
    language_guessed: bool = False
    unplayed: tuple[Square, ...] = ()
    pending: tuple[Placement, ...] = ()
    tiles_left: int | None = None
    my_turn: bool | None = None
    seen: tuple[str, ...] = ()
    unmarked: bool = False
    most_passes: Annotated[int, Meta(ge=0)] | None = None

    @classmethod
    def of(cls, reading: Reading) -> Self:
        notes = (StoredMessage.of(note) for note in reading.notes)
        return cls(
            position=reading.position.to_dict(),
            doubts=tuple(map(StoredDoubt.of, reading.doubts)),
            notes=tuple(note for note in notes if note.code in LASTING_NOTES),
            **{name: getattr(reading, name) for name in _PLAIN_FIELDS},
        )

    def restore(self) -> Reading:
        position = Position.from_dict(self.position)
        squares = [*(d.square for d in self.doubts), *self.unplayed, *(p[:2] for p in self.pending)]
        checked_squares([*filter(None, squares)], "square", position.rules.size)
        return Reading(
            position,
            tuple(doubt.doubt for doubt in self.doubts),
            tuple(note.message for note in self.notes),
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        )


_PLAIN_FIELDS = set(StoredReading.__struct_fields__) - {"position", "doubts", "notes"}
