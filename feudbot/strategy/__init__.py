"""Choosing a move, and comparing the ways of choosing."""

from typing import TYPE_CHECKING, Any

from feudbot.strategy.advice import Advice, Candidate, Endgame, Risk

if TYPE_CHECKING:
    from feudbot.strategy.advising import advise

__all__ = ["Advice", "Candidate", "Endgame", "Risk", "advise"]


def __getattr__(name: str) -> Any:
    # On first use, so that the names and types above do not load numba.
    if name == "advise":
        from feudbot.strategy.advising import advise

        return advise
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
