"""Between a kernel's play and a `Move`."""

from collections.abc import Sequence
from functools import lru_cache
from operator import index

import numpy as np

from feudbot.engine.board import PLAYED_BLANK, tile_codes
from feudbot.engine.kernel import Records
from feudbot.engine.plays import PLAY, Plays
from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Move, Position, Rules, TileSet


@lru_cache(maxsize=32)
def _letters(tiles: TileSet) -> dict[int, str]:
    return {code: letter for letter, code in tile_codes(tiles).items()}


class Notation:
    """A notation turns a position's plays into the moves that `judge` would, but faster."""

    def __init__(self, position: Position, after: Move | None = None) -> None:
        board = position.board_with(after.placements) if after else position.board
        self._letters = _letters(position.tiles)
        self._rows, self._columns = board, tuple(zip(*board, strict=True))
        self._edge = (EMPTY,) * len(position.board)

    def move(self, plays: Records, at: int = 0) -> Move:
        tiles, _, score, _, _, places, line = plays.item(at)
        if not places:
            return Move.passing()
        down, number = line >= 16, line & 15
        lines, crossing = (self._columns, self._rows) if down else (self._rows, self._columns)
        before = lines[number - 1] if number else self._edge
        after = lines[number + 1] if number + 1 < len(lines) else self._edge
        main, placements, used, crosses = [*lines[number], EMPTY], [], [], []
        while places:
            place = (places & -places).bit_length() - 1
            main[place] = letter = self._letters[tiles & 63]
            placements.append((place, number, letter) if down else (number, place, letter))
            used.append(BLANK if tiles & PLAYED_BLANK else letter)
            if before[place] != EMPTY or after[place] != EMPTY:
                around = [*crossing[place], EMPTY]
                around[number] = letter
                cross_start, cross_length, cross = _word(around, number)
                crosses.append(cross)
            places, tiles = places & places - 1, tiles >> 6
        start, length, word = _word(main, place)
        words = word, *crosses
        if len(used) == 1 and crosses and cross_length > length:  # one tile goes by its longer word
            down, number, start, word, words = not down, place, cross_start, cross, words[::-1]
        return Move(
            "play",
            word,
            score,
            tuple(placements),
            tuple(used),
            words,
            (start, number) if down else (number, start),
            "down" if down else "across",
        )


def _word(line: list[str], place: int) -> tuple[int, int, str]:
    """The start, length and letters of the word through a place. A last EMPTY stops both scans."""
    start, end = place, line.index(EMPTY, place)
    while line[start - 1] != EMPTY:
        start -= 1
    return start, end - start, "".join(line[start:end]).upper()


def plays_of(moves: Sequence[Move], rules: Rules) -> Plays:
    """Return plays with enough filled in to be laid. A swap or a pass lays nothing."""
    try:
        return np.array([_play(move, tile_codes(rules.tiles), rules.size) for move in moves], PLAY)
    except (KeyError, OverflowError, TypeError, ValueError):
        raise IllegalMoveError(Message("engine_bad_move", most=RACK_SIZE)) from None


def _play(move: Move, codes: dict[str, int], size: int) -> tuple[int, ...]:
    down, laid = move.direction == "down", sorted(move.placements, reverse=True)
    packed = places = 0
    line = index(laid[0][1] if down else laid[0][0]) if laid else 0
    for row, column, letter in laid:
        number, place = (column, index(row)) if down else (row, index(column))
        if not (0 <= number == line < size and 0 <= place < size and codes[letter]):
            raise ValueError("off the line")
        packed, places = packed << 6 | codes[letter], places | 1 << place
    if not places.bit_count() == len(laid) <= RACK_SIZE:
        raise ValueError("too many tiles")
    return packed, move.score, move.score, 0, 0, places, line + 16 * down
