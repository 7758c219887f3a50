"""The game itself, in plain Python: tiles, boards, positions, moves and turns."""

from feudbot.rules.board import (
    EMPTY,
    STANDARD_BONUSES,
    Board,
    Rules,
    Square,
    parse_square,
    square_name,
)
from feudbot.rules.game import Game
from feudbot.rules.judge import judge, words_on
from feudbot.rules.move import Move, Placement
from feudbot.rules.position import Position
from feudbot.rules.tiles import BLANK, LANGUAGES, RACK_SIZE, TileSet, bracket_pairs, spell

__all__ = [
    "BLANK",
    "EMPTY",
    "LANGUAGES",
    "RACK_SIZE",
    "STANDARD_BONUSES",
    "Board",
    "Game",
    "Move",
    "Placement",
    "Position",
    "Rules",
    "Square",
    "TileSet",
    "bracket_pairs",
    "judge",
    "parse_square",
    "spell",
    "square_name",
    "words_on",
]
