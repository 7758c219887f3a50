"""What the worker does before the first question."""

from collections.abc import Iterable

from feudbot.rules import LANGUAGES
from feudbot.service import settings


def first_language(browser_languages: Iterable[str]) -> str:
    """The game's language that is likeliest to be wanted."""
    wanted = (settings.last_language(), *(tag.partition("-")[0] for tag in browser_languages))
    return next((code for code in wanted if code and code in LANGUAGES), "da")
