"""Each interface language's sentences: a folder of TOML files, a file for each topic."""

import tomllib
from functools import cache
from pathlib import Path

INTERFACE_LANGUAGES = ("da", "en")


@cache
def catalogue(language: str) -> dict[str, str]:
    files = sorted(Path(__file__).with_name(language).glob("*.toml"))
    topics = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {code: template for topic in topics for code, template in topic.items()}


def template(code: str, language: str, front: str | None = None) -> str:
    """`code@terminal` and `code@page` replace the plain sentence, to name a flag or a button."""
    sentences = catalogue(language)
    return sentences.get(f"{code}@{front}", sentences[code])
