"""Whether something hides a rack tile. Once the bag is empty, no count would show it."""

import numpy as np

from feudbot.rules import RACK_SIZE
from feudbot.vision.box import Array, Box
from feudbot.vision.imaging import cut
from feudbot.vision.rack import PITCH

_INSET = 0.12  # of a tile's side, which leaves out a slot's outline and its neighbours' glow
_SAMPLES = 5  # to a side
# In levels of red, green or blue:
_UNEVEN, _UNLIKE_OTHERS, _UNLIKE_BAR = 18, 10, 30  # up to 14, 7 and 25 seen in worn pictures


def is_slot_covered(picture: Array, board: Box, tiles: list[Box]) -> bool:
    """Return whether something lies where the rack could hold another tile."""
    slots = _empty_slots(board, tiles)
    if not slots:
        return False
    inset = -_INSET * tiles[0].width
    insides = np.array([_samples(picture, slot.grown(inset, inset)) for slot in slots])
    colours = np.median(insides, axis=1)
    # An empty slot has nearly the colour of the bar over the rack, or of that under it.
    top, bottom, depth = tiles[0].top, tiles[0].bottom, 0.1 * tiles[0].height
    strips = (Box(board.left, y, board.right, y + depth) for y in (top - depth, bottom))
    bars = np.array([np.median(_samples(picture, strip), axis=0) for strip in strips])
    return bool(
        abs(insides - colours[:, None]).max() > _UNEVEN
        or np.ptp(colours, axis=0).max() > _UNLIKE_OTHERS
        or abs(colours[:, None] - bars).max(2).min(1).max() > _UNLIKE_BAR
    )


def _empty_slots(board: Box, tiles: list[Box]) -> list[Box]:
    """The seven slots are centred under the board. Nothing is known of a rack that is elsewhere."""
    if not tiles or tiles[0].top < board.bottom:
        return []
    centre, side = (board.left + board.right) / 2, tiles[0].width
    offsets = [(tile.left + tile.right) / 2 - centre for tile in tiles]
    taken = [round(offset / (PITCH * side)) for offset in offsets]
    furthest = max(map(abs, taken))
    if furthest > RACK_SIZE // 2:
        return []
    pitch = max(map(abs, offsets)) / furthest if furthest else PITCH * side
    places = range(-(RACK_SIZE // 2), RACK_SIZE // 2 + 1)
    lefts = (centre + place * pitch - side / 2 for place in places if place not in taken)
    return [tiles[0]._replace(left=left, right=left + side) for left in lefts]


def _samples(picture: Array, box: Box) -> Array:
    return cut(picture, box, _SAMPLES, _SAMPLES).reshape(-1, 3).astype(np.float32)
