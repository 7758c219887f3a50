"""Noting the help that a player had on a position, so that their progress counts only their own."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledPosition
from feudbot.render.json.advice import MoveJson, move_json
from feudbot.review.my_moves import parse_move
from feudbot.rules import Move
from feudbot.service.history.filing import Filing, lexicon_of
from feudbot.service.history.positions import Key
from feudbot.service.history.shelf import Shelf, changing_from
from feudbot.service.owners import Whose


class WhichPosition(Whose):
    id: Key


class MoveOnPosition(WhichPosition):
    move: Annotated[str, Meta(description="Written as `move` or `laid` of `best`.")]


class HintTaken(Struct):
    id: str


def advised(asked: MoveOnPosition) -> MoveJson:
    """Note that the answer was shown. The review never calls that move a mistake."""
    shelf = Shelf(asked.who)
    note_advised(asked.who, asked.id, move := _parsed(asked, shelf), shelf)
    return move_json(move)


def tried(asked: MoveOnPosition) -> MoveJson:
    """Note a move that the player laid. The first before any help stands for the turn."""
    shelf = Shelf(asked.who)
    note_try(asked.who, asked.id, move := _parsed(asked, shelf), shelf)
    return move_json(move)


def hinted(asked: WhichPosition) -> HintTaken:
    """Note that the player took a hint."""
    _note(asked.who, asked.id, lambda place: replace(place.position, hinted=True))
    return HintTaken(asked.id)


def note_advised(owner: str, position: str, move: Move, read: Shelf | None = None) -> None:
    _note(owner, position, lambda place: place.position.with_advised([move]), read)


def note_try(owner: str, position: str, move: Move, read: Shelf | None = None) -> None:
    """A word that the list lacks is no try, as Wordfeud too would let the player go on."""

    def change(place: Filing) -> FiledPosition:
        words = lexicon_of(place.game)
        is_valid = all(word in words for word in move.words)
        return place.position.with_try(move) if is_valid else place.position

    _note(owner, position, change, read)


def _parsed(asked: MoveOnPosition, shelf: Shelf) -> Move:
    place = Filing(shelf.game_with(asked.id), asked.id)
    return parse_move(asked.move, place.position.reading.position)


def _note(
    owner: str, position: str, change: Callable[[Filing], FiledPosition], read: Shelf | None = None
) -> None:
    """`read` is the owner's shelf, if it is at hand."""

    def work(shelf: Shelf) -> None:
        place = Filing(shelf.game_with(position), position)
        if (changed := change(place)) != place.position:
            shelf.put(place.game.with_position(changed))

    with suppress(FeudbotError, OSError):  # the advice stands without it
        changing_from(read or Shelf(owner), work, dispensable=True)
