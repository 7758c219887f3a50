"""How the page begins, which tells it from a file of the user's own."""

from pathlib import Path

from feudbot.messages import INTERFACE_LANGUAGES


def page_head(language: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n'
        '<meta name="generator" content="feudbot">\n'
    )


def is_own_page(path: Path) -> bool:
    """An empty file has nothing to lose either."""
    heads = tuple(page_head(language).encode() for language in INTERFACE_LANGUAGES)
    with path.open("rb") as file:
        start = file.read(max(map(len, heads)))
    return not start or start.startswith(heads)
