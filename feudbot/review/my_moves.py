"""The moves that a player asks about: typed, laid square by square, or pending in a screenshot."""

import re
from collections.abc import Sequence

from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Move, Placement, Position, judge, parse_square
from feudbot.rules.reading import Reading
from feudbot.words.notation import is_play, parse_play, parse_swap

MOST_MOVES = 10
_LONGEST = 100  # characters
_SWAP, _PASS = ("swap", "byt"), ("pass", "pas")
_LAID = re.compile(r"\s*(\w+)\s*=\s*\[?(\w{1,2})\]?\s*")


def my_moves(reading: Reading, typed: Sequence[str]) -> tuple[tuple[Move, ...], tuple[str, ...]]:
    """Return the moves to rate, and a note if the pending tiles make none."""
    if len(typed) > MOST_MOVES:
        raise FeudbotError(Message("too_many_moves", most=MOST_MOVES))
    moves, notes = [parse_move(text, reading.position) for text in typed], []
    if reading.pending:
        try:
            moves.append(judge(reading.position.without_stacking(), reading.pending))
        except IllegalMoveError as error:
            notes.append(Message("pending_no_move", why=error.message))
    return tuple(dict.fromkeys(moves)), tuple(notes)


def parse_move(text: str, position: Position) -> Move:
    """Parse `L6 across SÆBE`, `L6=S,M6=Æ`, `swap ABC` or `pass`. Any word will do."""
    if len(text) > _LONGEST:
        raise IllegalMoveError(Message("move_too_long", most=_LONGEST))
    try:
        return _parsed(text, position.without_stacking())
    except FeudbotError as error:
        if "=" in text:  # laid on a board, where the player can see which move is meant
            raise
        raise IllegalMoveError(
            Message("move_refused", move=repr(text), why=error.message)
        ) from None


def parse_laid(text: str, position: Position) -> tuple[Placement, ...]:
    """Parse tiles such as `L6=S,M6=æ`, where lower case is a blank."""
    return tuple(_placement(part, position) for part in text.split(",", RACK_SIZE))


def _parsed(text: str, position: Position) -> Move:
    if "=" in text:
        return judge(position, parse_laid(text, position))
    command, *rest = text.split() or [""]
    if is_play(text) or command.lower() not in (*_SWAP, *_PASS):
        return judge(position, parse_play(text, position))
    if command.lower() in _PASS and not rest:
        return Move.passing()
    if command.lower() in _PASS or not rest:
        raise IllegalMoveError(Message("swap_malformed"))
    if not position.can_swap:
        raise IllegalMoveError(Message("bag_too_small_to_swap", least=RACK_SIZE))
    tiles = parse_swap(" ".join(rest), position)
    position.check_rack_holds(tiles)
    if not tiles:
        raise IllegalMoveError(Message("swap_malformed"))
    return Move.swap(tiles)


def _placement(text: str, position: Position) -> Placement:
    if not (found := _LAID.fullmatch(text)):
        raise IllegalMoveError(Message("laid_malformed"))
    return (*parse_square(found[1], position.rules.size), found[2])
