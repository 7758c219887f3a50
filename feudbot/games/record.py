"""What is known of a game, before any of its turns is judged. Whatever is not known is None."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Literal, NamedTuple

from feudbot.rules import Move, Placement, Position
from feudbot.rules.reading import Ending, Reading

Player = Literal["me", "opponent"]
Kind = Literal["play", "swap", "pass", "pass_or_swap", "unknown"]
Scores = tuple[int, int]  # mine, theirs
Words = Callable[[str], Container[str]]  # a language's word list


class Shot(NamedTuple):
    """A shot is a screenshot or a typed position, with the name that the player knows it by."""

    name: str
    reading: Reading
    advised: tuple[Move, ...] = ()  # what feudbot has told the player to play here
    hinted: bool = False  # the player has taken a hint here
    first_try: Move | None = None  # what the player laid for the coach, before any help
    hindsight: bool = False  # the advice was first shown after the turn had been played

    @property
    def position(self) -> Position:
        return self.reading.position


@dataclass(frozen=True)
class RecordedTurn:
    """This is one player's turn, as far as the screenshots show it."""

    player: Player
    kind: Kind
    position: Position  # before the move, from my side; the rack is empty unless it is known
    move: Move | None  # None also for a swap of unknown tiles
    scores: Scores | None  # after the move
    file: str | None = None  # the screenshot that shows my rack

    @property
    def score(self) -> int | None:
        return self.move.score if self.move else None if self.kind == "unknown" else 0


@dataclass(frozen=True)
class Gap:
    """A gap holds tiles that reached the board in turns that cannot be told apart."""

    after_turn: int  # how many of the game's turns come before it
    placements: tuple[Placement, ...]
    scores: Scores | None  # after it
    last_move: Move | None = None  # if it was highlighted; whose it was is not known


@dataclass(frozen=True)
class GameRecord:
    """A record holds a game's turns in order, with gaps where they could not be worked out."""

    position: Position  # the latest
    turns: tuple[RecordedTurn, ...]
    gaps: tuple[Gap, ...] = ()
    shots: tuple[Shot, ...] = ()  # in the order of play
    notes: tuple[str, ...] = ()
    ending: Ending | None = None  # if the shots show that the game is over
