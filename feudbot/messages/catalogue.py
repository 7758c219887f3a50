"""Each interface language's sentences: a folder of TOML files, a file for each topic."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

INTERFACE_LANGUAGES = ("da", "en")
_SHARED_NAMES = {
    "bonusNames": ("bonus_", "dtDT"),
    "bonusLabels": ("caption_", "dtDT"),
    "directions": ("direction_", ("across", "down")),
}


@cache
def catalogue(language: str) -> dict[str, str]:
    topics = _topics(Path(__file__).with_name(language)).values()
    return {code: template for topic in topics for code, template in topic.items()}


def page_labels(language: str) -> dict[str, Any]:
    """The pages' headings and buttons, with the names that they share with the other fronts."""
    labels = _topics(Path(__file__).with_name(language) / "page")
    for key, (start, names) in _SHARED_NAMES.items():
        labels["shared"][key] = {name: template(start + name, language) for name in names}
    return labels


def template(code: str, language: str, front: str | None = None) -> str:
    """`code@terminal` and `code@page` replace the plain sentence, to name a flag or a button."""
    sentences = catalogue(language)
    return sentences.get(f"{code}@{front}", sentences[code])


def _topics(folder: Path) -> dict[str, Any]:
    files = sorted(folder.glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}
