"""What the screen says around the board. What cannot be read surely is left out."""

from typing import NamedTuple

from feudbot.vision.box import Array, Box
from feudbot.vision.screen.scores import read_scores


class Screen(NamedTuple):
    scores: tuple[int, int] | None = None  # mine first
    tiles_left: int | None = None
    my_turn: bool | None = None


def read_screen(picture: Array, board: Box, rack: list[Box]) -> Screen:
    """`rack` is the boxes of the rack's tiles, of which there may be none."""
    return Screen(read_scores(picture, board, rack))
