"""Words that Wordfeud is known to have accepted or refused. `attested.toml` names the sources."""

import tomllib
from pathlib import Path

from feudbot.words.table import Mark

_MARKS = {"accepted": Mark.SURE, "disputed": Mark.IN_PHRASE, "refused": None}


def attested(language: str) -> dict[str, Mark | None]:
    """Each word with its mark, which is None for a refused one."""
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    known = tomllib.loads(text).get(language, {})
    return {word: _MARKS[key] for key, words in known.items() for word in words.split()}


def applied(words: dict[str, Mark], language: str) -> dict[str, Mark]:
    return {word: mark for word, mark in (words | attested(language)).items() if mark is not None}
