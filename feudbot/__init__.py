"""A Wordfeud assistant: a screenshot in, the best move out."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from feudbot.errors import FeudbotError
from feudbot.rules import Move, Position
from feudbot.rules.reading import Doubt, Reading

if TYPE_CHECKING:
    from feudbot import words
    from feudbot.engine import legal_moves
    from feudbot.strategy.advice import Advice, Candidate, Endgame
    from feudbot.strategy.advising import advise
    from feudbot.strategy.endgame.solving import solve_endgame
    from feudbot.strategy.opponent.model import Opponent
    from feudbot.strategy.opponent.rating import rate_opponent
    from feudbot.vision import read_screenshot
    from feudbot.words import Lexicon

__all__ = [
    "Advice",
    "Candidate",
    "Doubt",
    "Endgame",
    "FeudbotError",
    "Lexicon",
    "Move",
    "Opponent",
    "Position",
    "Reading",
    "advise",
    "legal_moves",
    "rate_opponent",
    "read_screenshot",
    "solve_endgame",
    "words",
]

# These load on first use, because numpy, numba and OpenCV take a while to import.
_HOMES = {
    "Advice": "strategy.advice",
    "Candidate": "strategy.advice",
    "Endgame": "strategy.advice",
    "Lexicon": "words",
    "Opponent": "strategy.opponent.model",
    "advise": "strategy.advising",
    "legal_moves": "engine",
    "rate_opponent": "strategy.opponent.rating",
    "read_screenshot": "vision",
    "solve_endgame": "strategy.endgame.solving",
}


def __getattr__(name: str) -> Any:
    if name == "words":
        return import_module("feudbot.words")
    if name not in _HOMES:
        raise AttributeError(f"module 'feudbot' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"feudbot.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
