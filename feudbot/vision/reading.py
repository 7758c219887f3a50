"""What the reader hands on."""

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
    """A position read from a picture. `doubts` is empty when every square is sure."""

    position: Position
    doubts: tuple[Doubt, ...]
    notes: tuple[str, ...]  # worth telling, but nothing to check
    language_guessed: bool  # the picture fits another language equally well
    board_box: tuple[int, int, int, int]  # left, top, right, bottom in the upright picture
    unplayed: tuple[Square, ...] = ()  # held tiles that were counted as in the rack
