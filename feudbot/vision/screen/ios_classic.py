"""The classic iOS look: three rows beside the buttons, for two players and the tiles left."""

from itertools import pairwise

import numpy as np

from feudbot.vision.box import Array, Box
from feudbot.vision.screen.numbers import numerals, read_lone_number
from feudbot.vision.screen.portrait import portrait_in_row
from feudbot.vision.screen.text import WIDTH, Print, Screen, around, part
from feudbot.vision.screen.turn import agreed, first_is_bolder, turn_by_buttons

# In widths of the board:
_FLUSH_RIGHT = 0.93 * WIDTH  # the numbers end at 0.96 to 0.98
_BUTTONS = (0.1 * WIDTH, 0.28 * WIDTH, 0.46 * WIDTH)  # the middles of Pass, Shuffle and Menu
_NAMES = (0.57 * WIDTH, 0.8 * WIDTH)
# In heights of a digit:
_RAGGED = 0.4  # between the numbers' right ends; a 1 ends 0.2 early
_ROW_GAP = 1.2  # 0.4 to 0.9 seen

_BOLD_NUMBER, _BOLD_NAME = 1.15, 1.25  # times the other's weight; 1.2 to 1.6, and 1.4 to 1.6, seen
_GLOSS = 12  # grey levels down the backdrop: 2 on a flat bar, 40 on the 2011 look's panel


def read_ios_classic(picture: Array, footer: Print, may_pass: bool) -> Screen | None:
    """Read the classic iOS look, or return None if this is another."""
    runs = _rows(footer)
    if not runs:
        return None
    rows = [around(run) for run in runs]
    upper, lower, tiles_left = (read_lone_number(footer, run) for run in runs)
    if _glossy(footer, around(rows)):  # the 2011 look, whose bold name is not always the mover's
        return Screen(tiles_left=tiles_left)
    height = rows[1].height
    captions = [Box(x, rows[1].top, x, rows[1].bottom).grown(1.5 * height, 0) for x in _BUTTONS]
    my_turn, upper_moves = turn_by_buttons(footer, captions, may_pass), _upper_is_bold(footer, rows)
    if upper is None or lower is None or my_turn is None or upper_moves is None:
        return Screen(None, tiles_left, my_turn)
    scores, theirs = (
        ((upper, lower), rows[1]) if upper_moves == my_turn else ((lower, upper), rows[0])
    )
    return Screen(scores, tiles_left, my_turn, portrait_in_row(picture, footer, theirs))


def _rows(footer: Print) -> list[list[Box]]:
    """Three numbers set flush right, one under the other."""
    runs = [run for run in numerals(footer.marks) if run[-1].right > _FLUSH_RIGHT]
    runs.sort(key=lambda run: run[0].top)
    for first in range(len(runs) - 2):
        rows = [around(run) for run in runs[first : first + 3]]
        if all(_follows(above, below) for above, below in pairwise(rows)):
            return runs[first : first + 3]
    return []


def _follows(above: Box, below: Box) -> bool:
    flush = abs(above.right - below.right) < _RAGGED * above.height
    alike = 0.8 < above.height / below.height < 1.25
    return flush and alike and 0 < below.top - above.bottom < _ROW_GAP * above.height


def _glossy(footer: Print, numbers: Box) -> bool:
    panel = part(footer.grey, numbers._replace(left=_NAMES[1]))
    darkest, lightest = np.percentile(panel, (25, 75), axis=1)
    backdrop = lightest if np.median(panel) > 127 else darkest
    return bool(np.ptp(backdrop) > _GLOSS)


def _upper_is_bold(footer: Print, rows: list[Box]) -> bool | None:
    upper, lower = (row._replace(left=_NAMES[0], right=_NAMES[1]) for row in rows[:2])
    return agreed(
        first_is_bolder(footer, rows[0], rows[1], _BOLD_NUMBER),
        first_is_bolder(footer, upper, lower, _BOLD_NAME),
    )
