"""Between a kernel's play and a `Move`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from feudbot.engine.board import tile_codes
from feudbot.engine.kernel import Records
from feudbot.engine.plays import PLAY
from feudbot.rules import BLANK, EMPTY, Move, Position, TileSet


@lru_cache(maxsize=32)
def _letters(tiles: TileSet) -> dict[int, str]:
    return {code: letter for letter, code in tile_codes(tiles).items()}


def move_of(position: Position, tiles: int, places: int, line: int, score: int) -> Move:
    """What `judge` would make of the play, several times faster."""
    letters, down, number = _letters(position.tiles), line >= 16, line & 15
    rows, columns = position.board, position.columns
    lines, crossing = (columns, rows) if down else (rows, columns)
    main = list(lines[number])
    placements, used, words = [], [], [""]
    while places:
        place = (places & -places).bit_length() - 1
        main[place] = letter = letters[tiles & 63]
        placements.append((place, number, letter) if down else (number, place, letter))
        used.append(BLANK if tiles & 32 else letter)
        first, end = _run(crossing[place], number)
        if end - first > 1:
            around = crossing[place]
            words.append(
                "".join((*around[first:number], letter, *around[number + 1 : end])).upper()
            )
        places, tiles = places & places - 1, tiles >> 6
    start, stop = _run(main, place)
    words[0] = "".join(main[start:stop]).upper()
    if len(used) == 1 and end - first > stop - start:  # one tile goes by its longer word
        down, number, start = not down, place, first
        words.reverse()
    square = (start, number) if down else (number, start)
    way: Literal["across", "down"] = "down" if down else "across"
    return Move("play", words[0], score, tuple(placements), tuple(used), tuple(words), square, way)


def _run(line: Sequence[str], place: int) -> tuple[int, int]:
    start, end = place, place + 1
    while start and line[start - 1] != EMPTY:
        start -= 1
    while end < len(line) and line[end] != EMPTY:
        end += 1
    return start, end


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
