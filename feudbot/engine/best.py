"""One rack's best play on several boards at once."""

from typing import Annotated, NamedTuple

import numpy as np

from feudbot.engine.kernel import Numbers, Record, Records, inner, lowest_bit
from feudbot.engine.plays import NOTHING, PLAY, RECORDER, Plays, Recorders, ceiling, find_plays
from feudbot.engine.rack import BEST, RACK, Racks, Tiles
from feudbot.rules import RACK_SIZE

_PILES = 256  # spots are sorted into piles by their ceiling, a point to a pile
_LOWEST_PILE = -32


class Scratch(NamedTuple):
    """Each thread has a scratch as its working memory."""

    rack: Racks
    tiles: Tiles
    recorder: Recorders
    found: Plays
    tops: Annotated[Records, np.int32]  # each pile's top spot
    below: Annotated[Records, np.int32]  # the spot under each spot

    @staticmethod
    def for_spots(count: int) -> "Scratch":
        recorder = np.array([(NOTHING, 0, True)], RECORDER)
        piles = np.empty(_PILES, np.int32), np.empty(count, np.int32)
        return Scratch(
            np.zeros(1, RACK), np.empty(RACK_SIZE, np.int8), recorder, np.empty(1, PLAY), *piles
        )


@inner
def _pile_up(spots: Records, count: int, rack: Record, tops: Records, below: Records) -> None:
    for pile in range(_PILES):
        tops[pile] = -1
    for at in range(count):
        spot = spots[at]
        part = rack.parts[spot.size, BEST]
        if spot.size <= rack.size and part.letters & spot.hook and part.letters & spot.other_hook:
            pile = max(0, min(int(ceiling(spot, part) - _LOWEST_PILE), _PILES - 1))
            below[at], tops[pile] = tops[pile], at


@inner
def _weakest(best: Records, boards: int) -> float:
    floor = -NOTHING
    while boards:
        floor = min(floor, best[lowest_bit(boards)].value)
        boards &= boards - 1
    return floor


@inner
def best_plays(
    index: Numbers, boards: Records, spots: Records, count: int, scratch: Scratch, best: Records
) -> None:
    """Fill `best` with the scratch rack's best play on each board, or a pass.

    This is shadow playing: spots are tried by falling ceiling until none can beat any board's best,
    so the result is exact. A spot that several boards share is searched once.
    """
    rack, recorder = scratch.rack[0], scratch.recorder[0]
    for play in best:
        play.value, play.score, play.places, play.tally, play.line = NOTHING, 0, 0, 0, 0
    _pile_up(spots, count, rack, scratch.tops, scratch.below)
    weakest = NOTHING
    for pile in range(_PILES - 1, -1, -1):
        if pile < _PILES - 1 and pile + 1 + _LOWEST_PILE <= weakest:
            return
        at = scratch.tops[pile]
        while at >= 0:
            spot, at = spots[at], scratch.below[at]
            recorder.floor, recorder.count = _weakest(best, spot.boards), 0
            if ceiling(spot, rack.parts[spot.size, BEST]) <= recorder.floor:
                continue
            find_plays(index, boards[lowest_bit(spot.boards)], spot, rack, recorder, scratch.found)
            if recorder.count:
                for board in range(len(best)):
                    if spot.boards >> board & 1 and scratch.found[0].value > best[board].value:
                        best[board] = scratch.found[0]
                weakest = _weakest(best, (1 << len(best)) - 1)
