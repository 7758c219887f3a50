"""A position as it was read, from a picture or from text, with what is unsure about it."""

from dataclasses import dataclass

from feudbot.rules import Position, Square


@dataclass(frozen=True)
class Doubt:
    """Something that the player should check against the screen.

    `kind` is `letter`, `square`, `rack`, `language`, `last move`, `picture` or `impossible`.
    `read` and `alternatives` are spelled as in a position: tiles, bonuses (for `square`) or
    language codes.
    """

    kind: str
    message: str
    square: Square | None = None
    rack_slot: int | None = None  # an index into `position.rack`
    read: str | None = None
    alternatives: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    """`doubts` is empty when every square is sure."""

    position: Position
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()  # worth telling, but nothing to check
    language_guessed: bool = False  # the picture fits another language equally well
    board_box: tuple[int, int, int, int] = (0, 0, 0, 0)  # left, top, right, bottom in any picture
    unplayed: tuple[Square, ...] = ()  # held tiles that were counted as in the rack
