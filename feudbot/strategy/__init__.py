"""Choosing a move, and comparing the ways of choosing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from feudbot.strategy.advice import Advice, Candidate, Endgame, Risk

if TYPE_CHECKING:
    from feudbot.strategy.advising import advise
    from feudbot.strategy.endgame import solve_endgame

__all__ = ["Advice", "Candidate", "Endgame", "Risk", "advise", "solve_endgame"]

# These load on first use, so that the types above and the strategies' names need no numpy.
_HOMES = {"advise": "advising", "solve_endgame": "endgame"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
