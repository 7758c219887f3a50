"""The text of a file that the player gives us."""

import re
import unicodedata

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # the wide ones need their byte order mark
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\xad\x1a]")


def text_of(data: bytes) -> str | None:
    """The text with its accents composed, or None if it is in none of the encodings."""
    from charset_normalizer import from_bytes  # which most commands never need

    # With no sample to judge, the library takes the first encoding that fits every byte.
    # Given one, it takes some lists of short Swedish words in UTF-8 for Windows-1252.
    match = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    return None if match is None else unicodedata.normalize("NFC", str(match))


def without_invisible(text: str) -> str:
    """Drop the marks that come along unseen when words are copied, such as soft hyphens."""
    return _INVISIBLE.sub("", text)
