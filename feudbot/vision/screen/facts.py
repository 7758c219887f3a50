"""What is read around the board. Each fact is None unless it is sure."""

from typing import NamedTuple


class Screen(NamedTuple):
    scores: tuple[int, int] | None = None  # mine first
    tiles_left: int | None = None
    my_turn: bool | None = None
