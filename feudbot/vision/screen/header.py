"""The two scores in the header: mine on the left, each under a name and beside an avatar."""

from typing import NamedTuple

from feudbot.vision.box import Box
from feudbot.vision.screen.numbers import level, numerals, read_lone_number, signed
from feudbot.vision.screen.text import WIDTH, Print, around, middle

# In widths of the board:
_NEAREST_SIDE, _FURTHEST_SIDE = 0.14 * WIDTH, 0.4 * WIDTH  # a score's middle: 0.2 to 0.3 seen
_ASKEW = 0.04 * WIDTH  # from a mirror image; 0.021 seen
# In heights of a digit:
_CLEARING = 1.2  # empty, on the side away from the avatar; a space in a sentence is 0.5
_LINE_PITCH = 2.3  # from a name's foot to its score's, at most; 1.5 to 1.9 seen


class ScorePlaces(NamedTuple):
    mine: Box
    theirs: Box
    scores: tuple[int, int] | None


def find_scores(header: Print) -> ScorePlaces | None:
    """Find the lowest two numbers that mirror each other. A name in digits stands higher."""
    runs = {around(run): run for run in numerals(header.marks)}
    lefts = [box for box in runs if _NEAREST_SIDE < middle(box) < _FURTHEST_SIDE]
    rights = [box for box in runs if _NEAREST_SIDE < WIDTH - middle(box) < _FURTHEST_SIDE]
    lefts = [box for box in lefts if _clear_inwards(header, box)]
    rights = [box for box in rights if _clear_inwards(header, signed(header, box))]
    pairs = [(a, b) for a in lefts for b in rights if level(a, b) and _mirrored(a, b)]
    pairs = [(a, b) for a, b in pairs if not any(_in_avatar(a, other) for other, _ in pairs)]
    if not pairs:
        return None
    left, right = max(pairs, key=lambda pair: (pair[0].bottom, -pair[1].right))
    if any(_stands_over(name, box) for name in (left, right) for box in lefts + rights):
        return None
    mine, theirs = (read_lone_number(header, runs[box]) for box in (left, right))
    scores = None if mine is None or theirs is None else (mine, theirs)
    return ScorePlaces(signed(header, left), right, scores)


def _clear_inwards(header: Print, box: Box) -> bool:
    room = _CLEARING * box.height
    start = box.right if middle(box) < WIDTH / 2 else box.left - room
    return not header.marks_in(box._replace(left=start, right=start + room))


def _mirrored(left: Box, right: Box) -> bool:
    """Set flush against the avatars, or centred."""
    flush, centred = left.left + right.right, middle(left) + middle(right)
    return min(abs(flush - WIDTH), abs(centred - WIDTH)) < _ASKEW


def _in_avatar(box: Box, score: Box) -> bool:
    return box.right < score.left and box.top < score.bottom


def _stands_over(name: Box, score: Box) -> bool:
    """Where one score is hidden, the other shows that two names in digits are only names."""
    flush = min(abs(name.left - score.left), abs(name.right - score.right)) < 0.3 * name.height
    under = name.bottom < score.top and score.bottom < name.bottom + _LINE_PITCH * score.height
    return flush and under and score.height >= name.height
