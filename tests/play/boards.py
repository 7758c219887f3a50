"""Small positions for the tests."""

from dataclasses import replace

from feudbot.rules import Position, Rules, TileSet
from feudbot.rules.parsing import parse_rack


def position_with(rack, *words, language="en"):
    """Each word is (row, column, "across" or "down", its letters)."""
    rules = Rules(TileSet.of(language))
    position = Position(rules, rules.empty_board(), parse_rack(rack, rules.tiles), (0, 0))
    for row, column, way, word in words:
        down = way == "down"
        laid = [(row + at * down, column + at * (not down), t) for at, t in enumerate(word)]
        position = replace(position, board=position.board_with(laid))
    return position
