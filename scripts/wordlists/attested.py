"""Words that Wordfeud is known to have accepted or refused. `attested.toml` names the sources."""

import tomllib
from pathlib import Path

from feudbot.words.table import Mark


def attested(language: str) -> dict[str, Mark | None]:
    """An accepted word is sure, and a refused one is None."""
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    known = tomllib.loads(text).get(language, {})
    accepted, refused = (known.get(key, "").split() for key in ("accepted", "refused"))
    return {**dict.fromkeys(accepted, Mark.SURE), **dict.fromkeys(refused)}


def applied(words: dict[str, Mark], language: str) -> dict[str, Mark]:
    return {word: mark for word, mark in (words | attested(language)).items() if mark is not None}
