"""What a request's headers ask for: which language, and JSON or a picture."""

import re
from collections.abc import Mapping

from feudbot.messages import INTERFACE_LANGUAGES, Voice


def voice_for(headers: Mapping[str, str]) -> Voice:
    """A script gets the command line's sentences, as the parameters are named as its options."""
    tags = (tag.partition("-")[0] for tag in _ranked(headers.get("accept-language", "")))
    language = next((tag for tag in tags if tag in INTERFACE_LANGUAGES), "en")
    return Voice(language, "page" if headers.get("feudbot-front") == "page" else "terminal")


def wants_picture(headers: Mapping[str, str]) -> bool:
    offered = ("image/png", "image/*", "application/json")
    first = next((kind for kind in _ranked(headers.get("accept", "")) if kind in offered), "")
    return first.startswith("image/")


def _ranked(header: str) -> list[str]:
    """The most wanted first. Of equals, the first one named wins."""
    ranks = {}
    for entry in header.lower().replace(" ", "").split(","):
        quality = re.search(r";q=([01](?:\.[0-9]*)?)", entry)
        ranks[entry.partition(";")[0]] = float(quality[1]) if quality else 1.0
    return sorted((name for name in ranks if ranks[name] > 0), key=lambda name: -ranks[name])
