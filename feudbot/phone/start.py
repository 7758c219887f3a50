"""What the worker does beside answering questions."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from feudbot.engine import compile_kernels, hold_index
from feudbot.errors import FeudbotError
from feudbot.messages.catalogue import INTERFACE_LANGUAGES, catalogue
from feudbot.rules import LANGUAGES
from feudbot.service import settings
from feudbot.service.operations import OPERATIONS
from feudbot.service.request import hints_of
from feudbot.strategy.learned import leaves_for, network_for
from feudbot.vision import warm_up as reader
from feudbot.words import Lexicon

_IMPORTED_LATE = (
    "charset_normalizer",
    "numpy.random",
    "feudbot.browser_cache",
    "feudbot.phone.jobs",
    "feudbot.review.assessment",
    "feudbot.service.warm_up",
    "feudbot.strategy.advising",
)


def prepare() -> None:
    """Load what every start needs. Later starts begin from a snapshot of the memory after this.

    So it must not touch the player's data, the word lists or JavaScript, nor leave a file open.
    """
    reader.warm_up()  # first, so that the rest can use the memory that it frees
    for name in _IMPORTED_LATE:
        import_module(name)
    for operation in OPERATIONS.values():
        if request := hints_of(operation).get("asked"):
            hints_of(request)
    for language in INTERFACE_LANGUAGES:
        catalogue(language)
    for language in LANGUAGES:
        leaves_for(language)
        network_for(language)
    compile_kernels()
    gc.collect()
    gc.freeze()  # so that no later collection goes through all this


def expect_advice(language: str) -> None:
    """Open the index while the page draws a position. A question will say if a list is damaged."""
    with suppress(FeudbotError):
        hold_index(Lexicon.load(language))


def first_language(browser_languages: Iterable[str]) -> str:
    """The game's language that is likeliest to be wanted."""
    wanted = (settings.last_language(), *(tag.partition("-")[0] for tag in browser_languages))
    return next((code for code in wanted if code and code in LANGUAGES), "da")
