"""Moves in words."""

from feudbot.messages import Message
from feudbot.rules import Move, Position, spell, square_name


def as_laid(position: Position, move: Move) -> str:
    """Return the main word, with the blanks that the move lays in lower case."""
    if move.start is None:
        return describe(position, move)
    new = {(row, column): tile for row, column, tile in move.placements}
    return "".join(
        new.get((row, column)) or position.board[row][column].upper()
        for row, column in position.word_squares(move)
    )


def describe(position: Position, move: Move) -> Message:
    """Describe a move, as in "HUSe at H8 across for 24 points"."""
    if move.start is None:
        return Message("move_swap" if move.tiles else "move_pass", tiles=spell(move.tiles))
    return describe_play(move, as_laid(position, move))


def describe_play(move: Move, word: str) -> Message:
    at, direction = square_name(move.start or (0, 0)), Message(f"direction_{move.direction}")
    return Message("move_play", word=word, at=at, direction=direction, points=move.score)


def named(position: Position, move: Move) -> Message:
    """Name a move as the subject of a sentence, as in "HUSe at H8"."""
    if move.start is None:
        return Message("named_swap" if move.tiles else "named_pass", tiles=spell(move.tiles))
    return Message("named_play", word=as_laid(position, move), at=square_name(move.start))
