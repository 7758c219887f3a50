"""What a person may call themselves."""

import unicodedata

JOINER = "\N{ZERO WIDTH JOINER}"  # holds some emoji together


def is_visible(name: str) -> bool:
    """Characters newer than this Python, such as the latest emoji, are welcome."""
    kinds = map(unicodedata.category, name.replace(JOINER, ""))
    return {"Cc", "Cf", "Cs", "Zl", "Zp"}.isdisjoint(kinds)
