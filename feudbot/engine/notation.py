"""Between a kernel's play and a `Move`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from feudbot.engine.board import PLAYED_BLANK, tile_codes
from feudbot.engine.kernel import Records
from feudbot.engine.plays import PLAY
from feudbot.rules import BLANK, EMPTY, Move, Position, TileSet


@lru_cache(maxsize=32)
def _letters(tiles: TileSet) -> dict[int, str]:
    return {code: letter for letter, code in tile_codes(tiles).items()}


class Notation:
    """Makes of a position's plays what `judge` would, several times faster."""

    def __init__(self, position: Position) -> None:
        self._letters = _letters(position.tiles)
        self._rows, self._columns = position.board, tuple(zip(*position.board, strict=True))
        self._edge = (EMPTY,) * len(position.board)

    def move(self, plays: Records, at: int = 0) -> Move:
        tiles, _, score, _, _, places, line = plays.item(at)
        if not places:
            return Move.passing()
        down, number = line >= 16, line & 15
        lines, crossing = (self._columns, self._rows) if down else (self._rows, self._columns)
        before = lines[number - 1] if number else self._edge
        after = lines[number + 1] if number + 1 < len(lines) else self._edge
        main, placements, used, crosses = list(lines[number]), [], [], []
        while places:
            place = (places & -places).bit_length() - 1
            main[place] = letter = self._letters[tiles & 63]
            placements.append((place, number, letter) if down else (number, place, letter))
            used.append(BLANK if tiles & PLAYED_BLANK else letter)
            if before[place] != EMPTY or after[place] != EMPTY:
                around = list(crossing[place])
                around[number] = letter
                crosses.append(_word(around, number))
            places, tiles = places & places - 1, tiles >> 6
        words = [_word(main, place), *crosses]
        if len(used) == 1 and len(words) == 2 and words[1][1] > words[0][1]:
            down, number = not down, place  # one tile goes by its longer word
            words.reverse()
        start, _, word = words[0]
        return Move(
            "play",
            word,
            score,
            tuple(placements),
            tuple(used),
            tuple([word for _, _, word in words]),
            (start, number) if down else (number, start),
            "down" if down else "across",
        )


def _word(line: list[str], place: int) -> tuple[int, int, str]:
    """The start, length and letters of the word through a place."""
    line.append(EMPTY)  # stops both scans, the backward one as line[-1]
    start, end = place, line.index(EMPTY, place)
    while line[start - 1] != EMPTY:
        start -= 1
    return start, end - start, "".join(line[start:end]).upper()


def plays_of(moves: Sequence[Move], tiles: TileSet) -> Records:
    """Plays with enough filled in to be laid. A swap or a pass lays nothing."""
    codes, plays = tile_codes(tiles), []
    for move in moves:
        down = move.direction == "down"
        packed = places = line = 0
        for row, column, letter in reversed(move.placements):
            packed = packed << 6 | codes[letter]
            places |= 1 << (row if down else column)
            line = 16 + column if down else row
        plays.append((packed, move.score, move.score, 0, 0, places, line))
    return np.array(plays, PLAY)
