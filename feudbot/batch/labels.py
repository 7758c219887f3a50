"""Comparing a reading with its label: the position in the JSON file beside the picture."""

from pathlib import Path

from feudbot.batch.files import read_file
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import EMPTY, Position, square_name
from feudbot.rules.typed import parse_typed


def label_of(picture: Path) -> Position | None:
    path = picture.with_suffix(".json")
    if path == picture or not path.is_file():
        return None
    try:
        return Position.from_dict(parse_typed(read_file(path)).fields)
    except FeudbotError as error:
        raise FeudbotError(Message("label_unusable", file=path.name, why=error.message)) from None


def misreadings(read: Position, label: Position) -> list[str]:
    """Name the squares and parts that differ. Hidden bonuses and unread scores do not count."""
    if read.rules.size != label.rules.size:
        return ["board"]
    squares = [
        square_name((row, column))
        for row, line in enumerate(label.board)
        for column, tile in enumerate(line)
        if read.board[row][column] != tile
        or (tile == EMPTY and read.bonuses[row][column] != label.bonuses[row][column])
    ]
    parts = {
        "rack": sorted(read.rack) != sorted(label.rack),
        "language": read.language != label.language,
        "scores": None not in (read.scores, label.scores) and read.scores != label.scores,
        "last_move": bool(label.last_move) and sorted(read.last_move) != sorted(label.last_move),
    }
    return squares + [part for part, differs in parts.items() if differs]
