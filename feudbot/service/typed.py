"""Tiles that the player types to correct a position: a rack, or a word from a square."""

import re
from typing import Any, Literal, TypedDict

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import Placement, Position, bracket_pairs
from feudbot.rules.parsing import parse_rack, split_tiles
from feudbot.service.readings import GivenSquare
from feudbot.service.request import Request


class TypedTiles(Request):
    position: dict[str, Any]
    text: str
    square: GivenSquare | None = None
    direction: Literal["across", "down"] = "across"


class TypedJson(TypedDict):
    tiles: list[str]
    placements: list[Placement]


def typed_tiles(asked: TypedTiles) -> TypedJson:
    """A rack's `tiles`, or with a `square` a word's `placements`. CH is one tile if it can be."""
    position, text = Position.from_dict(asked.position), re.sub(r"[][,]", "", asked.text.upper())
    text = bracket_pairs(text, position.tiles.pairs)
    if asked.square is None:
        return {"tiles": list(parse_rack(text, position.tiles)), "placements": []}
    (row, column), placements = asked.square, []
    for tile in (tiles := split_tiles(text)):
        if tile not in position.tiles:
            raise FeudbotError(
                Message("not_a_letter", text=repr(tile), language=position.tiles.name)
            )
        if max(row, column) >= position.rules.size:
            raise FeudbotError(Message("word_off_board"))
        there = position.board[row][column]  # a blank that the word runs through stays a blank
        placements.append((row, column, there if there.upper() == tile else tile))
        row, column = (row, column + 1) if asked.direction == "across" else (row + 1, column)
    return {"tiles": tiles, "placements": placements}
