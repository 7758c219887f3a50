"""The signs of whose turn it is: bold print, and a first button that is greyed out."""

from feudbot.vision.box import Box
from feudbot.vision.screen.text import WIDTH, Print

_NARROWEST = 390  # pixels across the board; at 300 a name of one letter was misjudged

# Of the brightness of a caption that is always lit:
_LIT = 0.85  # a lit one had 0.97 or more
_GREYED = (0.1, 0.7)  # 0.3 to 0.48 seen, and more in a brightened picture


def first_is_bolder(text: Print, first: Box, second: Box, times: float) -> bool | None:
    """Compare two weights, or return None unless one is so many `times` the other."""
    if WIDTH / text.zoom < _NARROWEST:
        return None
    one, other = text.weight(first), text.weight(second)
    if one is None or other is None or max(one, other) < times * min(one, other):
        return None
    return one > other


def turn_by_buttons(footer: Print, captions: list[Box], may_pass: bool) -> bool | None:
    """Tell whether it is my turn from the buttons, or return None.

    `captions` are those of Pass, of Shuffle and of something that is never greyed out. Pass, or
    Play in its place, is lit on my turn alone. But a finished game greys out Shuffle too, and Play
    may be grey only because the pending tiles make no move.
    """
    first, second, lit = map(footer.brightness, captions)
    if not lit or first > lit / _LIT:
        return None
    if first > _LIT * lit:
        return True
    greyed_out = _GREYED[0] * lit < first < _GREYED[1] * lit
    return False if greyed_out and may_pass and second > _LIT * lit else None


def both_greyed_out(footer: Print, captions: list[Box]) -> bool:
    """Return whether Pass and Shuffle are both grey, as in a finished game."""
    first, second, lit = map(footer.brightness, captions)
    return max(first, second) < _GREYED[1] * lit


def agreed(*signs: bool | None) -> bool | None:
    """Return what the signs that can be read say, or None if they differ."""
    said = set(signs) - {None}
    return said.pop() if len(said) == 1 else None
