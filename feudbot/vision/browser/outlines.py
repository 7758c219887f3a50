"""The kernel that finds patches, by Suzuki and Abe's border following, as OpenCV does."""

from typing import Annotated

import numpy as np

from feudbot.engine.kernel import inner, kernel
from feudbot.vision.box import Array
from feudbot.vision.browser.arrays import Bytes, IntRows

_UNSEEN, _FOLLOWED, _RIGHT_END = 1, 2, 3  # of a pixel in a patch
_EIGHT_UNSEEN = 0x0101010101010101
_ACROSS = np.array([1, 1, 0, -1, -1, -1, 0, 1], np.int32)  # anticlockwise from east
_DOWN = np.array([0, -1, -1, -1, 0, 1, 1, 1], np.int32)
_EAST, _WEST = 0, 4


@kernel
def find_patches(
    mask: Bytes, eights: Annotated[Array, np.int64], pitch: int, least_fill: float, boxes: IntRows
) -> int:
    """How many there are, if the boxes can hold one more. `mask` has an empty rim, and is spoilt.

    `eights` is the same memory, through which even stretches are skipped.
    """
    count = before = 0
    for word in range(len(eights)):
        if before <= _UNSEEN and eights[word] == before * _EIGHT_UNSEEN:
            continue
        for at in range(8 * word, 8 * word + 8):
            if before == 0 and mask[at] == _UNSEEN:
                box = boxes[min(count, len(boxes) - 1)]
                area = _follow(mask, pitch, at, _WEST, box)
                spanned = (box[2] - box[0] - 1, box[3] - box[1] - 1)
                count += max(spanned) > 0 and area >= least_fill * spanned[0] * spanned[1]
            elif mask[at] == 0 and _UNSEEN <= before <= _FOLLOWED:  # a hole begins
                _follow(mask, pitch, at - 1, _EAST, boxes[min(count, len(boxes) - 1)])
            before = int(mask[at])
    return count


@inner
def _follow(mask: Array, pitch: int, start: int, outside: int, box: Array) -> float:
    """Mark an outline and put its box, less the rim, in `box`. Gives the area inside it."""
    x = left = right = start % pitch
    y = top = bottom = start // pitch
    way, twice_area = (outside - 1) & 7, 0
    while way != outside and not mask[start + _DOWN[way] * pitch + _ACROSS[way]]:
        way = (way - 1) & 7
    at, last, going = start, start + _DOWN[way] * pitch + _ACROSS[way], way != outside
    mask[start] = mask[start] if going else _RIGHT_END
    while going:
        came, way = way, (way + 1) & 7
        while not mask[at + _DOWN[way] * pitch + _ACROSS[way]]:
            way = (way + 1) & 7
        if 0 < way <= came:  # the search passed east
            mask[at] = _RIGHT_END
        elif mask[at] == _UNSEEN:
            mask[at] = _FOLLOWED
        twice_area += y * _ACROSS[way] - x * _DOWN[way]
        x, y = x + _ACROSS[way], y + _DOWN[way]
        left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        going = at != last or y * pitch + x != start
        at, way = y * pitch + x, (way + 4) & 7
    box[0], box[1], box[2], box[3] = left - 1, top - 1, right, bottom
    return twice_area / 2
