"""Doing at the start what would else slow the first answer."""

from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from feudbot.errors import FeudbotError
from feudbot.review.consult import WordChoice, consult
from feudbot.rules import RACK_SIZE, Position, Rules, TileSet
from feudbot.rules.reading import Reading
from feudbot.service import settings
from feudbot.strategy.thinking import Thinking


def warm_up(
    language: str | None = None, words: WordChoice | None = None, thinking: Thinking | None = None
) -> None:
    """Load the reader and the engine, and open the word list that is likeliest to be wanted."""
    import_module("feudbot.vision.reader")
    rules = Rules(TileSet.of(language or settings.last_language() or "da"))
    rack = tuple(tile for tile, _ in rules.tiles.bag().most_common(RACK_SIZE))
    briefly = replace(thinking or Thinking(), n=10, seconds=None, effort=0.01)
    opening = Reading(Position(rules, rules.empty_board(), rack))
    # A damaged file must not stop the start. A question that needs it will say what is wrong.
    with suppress(FeudbotError):
        consult(opening, replace(words or WordChoice(), file=None), briefly)
