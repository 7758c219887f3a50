"""The names that a player gives games, and finding a game's name without filing anything."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.games.sorting import are_of_one_game
from feudbot.messages import Message
from feudbot.rules import Position

LONGEST_NAME = 40


class NamedGame(NamedTuple):
    id: str
    name: str
    position: Position  # one of those to know the game by


def tidied(name: str) -> str:
    """Return the name on one line, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    is_text = all(unicodedata.category(letter) not in ("Cc", "Cs") for letter in name)
    if not (is_text and 0 < len(name) <= LONGEST_NAME):
        raise FeudbotError(Message("game_name_bad", most=LONGEST_NAME))
    return name


def name_of(named: Sequence[NamedGame], *game: Position) -> str | None:
    """Return the name of a game, given in the order of play. The latest match wins."""
    pairs = ((known, position) for position in reversed(game) for known in reversed(named))
    return next((known.name for known, at in pairs if are_of_one_game(known.position, at)), None)
