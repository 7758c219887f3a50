"""The README and the docs, for the tests that hold them to the program."""

from functools import cache
from pathlib import Path

from feudbot.web.schema import openapi

ROOT = Path(__file__).resolve().parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
REFERENCE = PAGES[ROOT / "docs" / "reference.md"]


@cache
def schema():
    return openapi("")


def not_in_schema(data, name):
    """Return the keys that /openapi.json lacks in the object of this name."""
    return sorted(set(data) - set(schema()["components"]["schemas"][name]["properties"]))


def not_in_reference(keys):
    return [key for key in keys if f"`{key}`" not in REFERENCE]
