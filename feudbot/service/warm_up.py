"""Doing at the start what would else slow the first request."""

import gc
from importlib import import_module

from feudbot.review.consult import Thinking, consult
from feudbot.rules import Position, Rules, TileSet
from feudbot.rules.reading import Reading
from feudbot.service import settings

_SLOW_TO_IMPORT = ("feudbot.vision.reader", "feudbot.strategy.endgame")
_USUAL_THRESHOLD = 700


def warm_up() -> None:
    """Compile or load the engine, and open the word list that is likeliest to be wanted."""
    for module in _SLOW_TO_IMPORT:
        import_module(module)
    rules = Rules(TileSet.of(settings.last_language() or "da"))
    opening = Position(rules, rules.empty_board(), tuple("AEINRST"))
    consult(Reading(opening, (), (), False, (0, 0, 0, 0)), thinking=Thinking(n=10, effort=0.02))
    # A command puts off collecting garbage, as it soon ends. A server must not.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_USUAL_THRESHOLD)
