"""The language that a command speaks: that of `--ui`, or else the system's."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import click

from feudbot.messages import INTERFACE_LANGUAGES, Message, Voice, speaking, translate, translated

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"
_asked = ContextVar[str | None]("ui", default=None)


def ui_option(expose_value: bool = False) -> click.Option:
    languages = click.Choice(INTERFACE_LANGUAGES, case_sensitive=False)
    return click.Option(["--ui"], type=languages, expose_value=expose_value)


@contextmanager
def chosen_by(args: Sequence[str]) -> Iterator[None]:
    """`--ui` is looked for ahead of the parsing, whose help and errors it governs too."""
    search = click.Command(None, params=[ui_option(expose_value=True)], add_help_option=False)
    found = search.make_context("", list(args), ignore_unknown_options=True, resilient_parsing=True)
    _asked.set(found.params["ui"])
    with speaking(Voice(_asked.get() or system_language(), "terminal")):
        yield


def for_programs(data: object) -> Any:
    """For JSON and CSV, which a script must find the same whatever the system's language."""
    with speaking(Voice(_asked.get() or "en", "terminal")):
        return translated(data)


def in_english(word: str, names: Message) -> str:
    """A word that the player may type in either language. `names` lists such words."""
    english = dict(zip(translate(names).lower().split(", "), names.split(", "), strict=True))
    return english.get(word.lower(), word) if translate(names) != names else word


def system_language() -> str:
    named = next(filter(None, map(os.environ.get, _VARIABLES)), None)
    wanted = named.split(":") if named else _desktop_locales()
    codes = (re.split("[-_.@]", name)[0].lower() for name in wanted)
    return next((code for code in codes if code in INTERFACE_LANGUAGES), "en")


def _desktop_locales() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # plistlib has many ways to refuse a file
            preferences = plistlib.loads((Path.home() / _MAC_PREFERENCES).read_bytes())
            return [str(preferences["AppleLanguages"][0])]
    return []
