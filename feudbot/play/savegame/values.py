"""The small parts of a saved game, each checked as it is read."""

import math
from typing import Any, TypeVar

from feudbot.rules import Game, Move, judge, spell
from feudbot.rules.parsing import parse_rack

Json = dict[str, Any]
Value = TypeVar("Value")


def move_json(move: Move) -> Json:
    if move.kind == "play":
        return {"placements": [list(placement) for placement in move.placements]}
    return {"swap": spell(move.tiles)}  # a pass swaps nothing


def move_from(data: Json, game: Game) -> Move:
    """The words are not looked up again: the list may have changed since."""
    if "placements" in data:
        placements = [(row, column, typed(tile, str)) for row, column, tile in data["placements"]]
        return judge(game.position, placements)
    tiles = parse_rack(data["swap"], game.rules.tiles)
    return Move.swap(tiles) if tiles else Move.passing()


def words(value: object) -> tuple[str, ...]:
    return tuple(typed(word, str) for word in typed(value, list))


def number(value: Any) -> float:
    check(math.isfinite(value))
    return float(value)


def typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(f"not {kind.__name__}")
    return value


def check(holds: bool) -> None:
    if not holds:
        raise ValueError("no game can have been like this")
