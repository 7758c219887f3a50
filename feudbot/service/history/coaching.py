"""Noting the help that a player had on a position, so that their progress counts only their own."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as changed
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.filed import FiledGame, FiledPosition
from feudbot.render.json.advice import MoveJson, move_json
from feudbot.review.game_report import Analysis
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
    note_hint(asked.who, asked.id)
    return HintTaken(asked.id)


def note_advised(owner: str, position: str, move: Move, read: Shelf | None = None) -> None:
    """Looking back at a turn that has been played takes nothing from what the player did alone."""

    def change(place: Filing) -> FiledPosition:
        kept = place.position
        hindsight = kept.hindsight if kept.advised else _is_played(place)
        return replace(kept, hindsight=hindsight).with_advised([move])

    _note(owner, position, change, read)


def note_hint(owner: str, position: str) -> None:
    """`position` is its id, or the mark of its file."""

    def change(place: Filing) -> FiledPosition:
        is_news = not (place.position.advised or _is_played(place))
        return replace(place.position, hinted=True) if is_news else place.position

    _note(owner, position, change)


def note_try(owner: str, position: str, move: Move, read: Shelf | None = None) -> None:
    """Only a first try without help shows what the player can do alone.

    A word that the list lacks is no try, as Wordfeud too would let the player go on.
    """

    def change(place: Filing) -> FiledPosition:
        words = lexicon_of(place.game)
        is_valid = all(word in words for word in move.words)
        turn = (each for each in place.game.positions if _is_same_turn(each, place.position))
        is_first = not any(each.standing_try or each.hinted or each.advised for each in turn)
        counts = is_valid and is_first and not _is_played(place)
        return replace(place.position, first_try=move) if counts else place.position

    _note(owner, position, change, read)


def review_as_shown(owner: str, game: FiledGame, analysis: Analysis) -> Analysis:
    """The review of a lone position has the move to play, which is hidden or else noted as seen."""
    [report] = analysis.games
    if not (report.study and report.study.report):
        return analysis
    if not game.coached:
        note_advised(owner, game.positions[0].id, report.study.report.advice.candidates[0].move)
        return analysis
    study = changed(report.study, report=None)
    return changed(analysis, games=(changed(report, study=study),))


def _is_played(place: Filing) -> bool:
    later = place.game.positions[place.index + 1 :]
    return not all(_is_same_turn(each, place.position) for each in later)


def _is_same_turn(first: FiledPosition, second: FiledPosition) -> bool:
    one, other = first.reading.position, second.reading.position
    return one.board == other.board and sorted(one.rack) == sorted(other.rack)


def _parsed(asked: MoveOnPosition, shelf: Shelf) -> Move:
    place = Filing(shelf.game_with(asked.id), asked.id)
    return parse_move(asked.move, place.position.reading.position)


def _note(
    owner: str, position: str, change: Callable[[Filing], FiledPosition], read: Shelf | None = None
) -> None:
    """`read` is the owner's shelf, if it is at hand."""

    def work(shelf: Shelf) -> None:
        place = Filing(shelf.game_with(position), position)
        if (after := change(place)) != place.position:
            shelf.put(place.game.with_position(after))

    with suppress(FeudbotError, OSError):  # the advice stands without it
        changing_from(read or Shelf(owner), work, dispensable=True)
