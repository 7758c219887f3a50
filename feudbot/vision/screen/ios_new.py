"""The new iOS look: a card for each player, under a line that gives the tiles left."""

from itertools import pairwise

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import chroma, cut
from feudbot.vision.screen.header import ScorePlaces
from feudbot.vision.screen.numbers import level, read_digits
from feudbot.vision.screen.text import LOWEST, WIDTH, Print, Screen, around, middle

_CARD = (0.22 * WIDTH, 0.42 * WIDTH)  # a stretch of the left card that no avatar reaches
_LINE_CHROMA = 50  # over the other side's; the blue line has 200, and 120 under a night tint
_OFF_CENTRE = 0.02 * WIDTH
_STEM = 0.3  # of its height, the width of the letters in "Il"; a 1 has 0.35 or more
_SPACE = 0.62  # of the widest gap in the line, which parts two words
# In heights of a score's digit:
_LINE_DEPTH = 2.0  # under the score; 1.2 seen
_CAPTION = (2.6, 6.0)  # from the score's top up to the middle of the tiles-left line; 4.3 seen


def read_ios_new(picture: Array, header: Print, places: ScorePlaces) -> Screen | None:
    """Read the new iOS look, or return None if this is another."""
    my_turn = _my_card_is_underlined(picture, header, places.mine)
    if my_turn is None:
        return None
    return Screen(places.scores, _tiles_left(header, places.mine), my_turn)


def _my_card_is_underlined(picture: Array, header: Print, score: Box) -> bool | None:
    depth = _LINE_DEPTH * score.height
    mine = Box(_CARD[0], score.bottom, _CARD[1], score.bottom + depth)
    theirs = mine._replace(left=WIDTH - mine.right, right=WIDTH - mine.left)
    strips = (cut(picture, header.in_picture(box), 60, round(depth / 3)) for box in (mine, theirs))
    left, right = (np.median(chroma(strip), axis=1) for strip in strips)
    lined = (left - right).max() > _LINE_CHROMA, (right - left).max() > _LINE_CHROMA
    return bool(lined[0]) if lined[0] != lined[1] else None


def _tiles_left(header: Print, score: Box) -> int | None:
    """The one number among the words of the line, wherever the language puts it."""
    words = _words(_caption(header, score))
    # Any word as narrow as a digit counts, since it may be one that has broken apart.
    numbers = [word for word in words if (_even(word) or _narrow(word)) and not _only_stems(word)]
    return read_digits(header, numbers[0]) if len(numbers) == 1 and _even(numbers[0]) else None


def _caption(header: Print, score: Box) -> list[Box]:
    """The marks of the lowest line over the cards, if it is centred and has the headline above."""
    lowest, highest = (score.top - heights * score.height for heights in _CAPTION)
    column = Box(0.15 * WIDTH, highest, 0.85 * WIDTH, lowest)
    tall = [mark for mark in header.marks_in(column) if mark.height > LOWEST]
    if not tall:
        return []
    last = max(tall, key=lambda mark: mark.top)
    marks = header.marks_in(column._replace(top=last.top - last.height / 3, bottom=last.bottom))
    line = around(marks)
    headline = column._replace(top=line.top - 2 * score.height, bottom=line.top)
    centred = abs(middle(line) - WIDTH / 2) < _OFF_CENTRE
    return marks if centred and header.marks_in(headline) else []


def _words(marks: list[Box]) -> list[list[Box]]:
    reach = np.maximum.accumulate([mark.right for mark in marks])
    gaps = [mark.left - right for mark, right in zip(marks[1:], reach, strict=False)]
    spaces = [at + 1 for at, gap in enumerate(gaps) if gap >= _SPACE * max(gaps)]
    words: list[list[Box]] = []
    for start, end in pairwise([0, *spaces, len(marks)] if spaces else []):
        word = marks[start:end]
        if words and _even(words[-1] + word):  # a narrow 1 can leave as much room as a space
            words[-1] += word
        else:
            words.append(word)
    return words


def _narrow(word: list[Box]) -> bool:
    box = around(word)
    return box.height > max(box.width, LOWEST)


def _only_stems(word: list[Box]) -> bool:
    height = around(word).height
    return all(mark.width <= _STEM * height for mark in word)


def _even(word: list[Box]) -> bool:
    """Shaped like a number of tiles, which has three digits at most."""
    box = around(word)
    return box.height > LOWEST and box.width < 2.6 * box.height and all(level(box, m) for m in word)
