"""The board as the kernels see it, with its cross-checks.

Every square appears twice, so that all words run the same way. A cell is line × 16 + place, where
lines 0-14 are the rows and lines 16-30 the columns. Place 15 is always empty and allows nothing,
which stops every scan at the edge. A tile is its letter's code, plus PLAYED_BLANK for a blank.
"""

from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Annotated, TypeAlias

import numpy as np

from feudbot.engine.anagrams import (
    KEYS,
    LONGEST_IN_GAPS,
    completions,
    gap_at,
    letter_of,
    may_be_word,
    next_anagram,
)
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, lowest_bit, record
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import EMPTY, Position, TileSet
from feudbot.rules.board import LETTER_BONUS, WORD_BONUS

PLAYED_BLANK = 32
DOWN = 256  # the first cell of the columns
NO_CROSS_WORD = -1

_LETTER_FACTORS = np.array([LETTER_BONUS.get(chr(code), 1) for code in range(128)], np.int8)
_WORD_FACTORS = np.array([WORD_BONUS.get(chr(code), 1) for code in range(128)], np.int8)

BOARD = record(
    tiles=("i1", 512),
    allowed=("i4", 512),  # the letters that may stand here, as a mask
    cross_points=("i2", 512),  # of the tiles in the word that would cross here
    letter_bonus=("i1", 512),  # 0 off the board
    word_bonus=("i1", 512),
    changed=("i4", 32),  # for each line, the places that the last play affected
    points=("i1", 64),  # by tile
    alphabet="i4",  # the letters that anyone can still play
    opening="i4",  # the centre's cell while the board is empty, else -1
    bingo_bonus="i4",
    shortest_word="i4",
    pass_limit="i4",
    going_out_factor="i4",
)
Boards: TypeAlias = Annotated[Records, BOARD]


def board_of(position: Position, index: Numbers, copies: int = 1, letters: int = -1) -> Boards:
    """Return an array of boards. The first is the position's, cross-checked for `letters`."""
    rules, boards = position.rules, np.zeros(copies, BOARD)
    tiles = bytes(itemgetter(*chain.from_iterable(position.board))(tile_codes(rules.tiles)))
    layout, points = "".join(rules.bonuses).encode("ascii"), bytes(rules.tiles.points)
    numbers = rules.bingo_bonus, rules.shortest_word, rules.pass_limit, rules.going_out_factor
    _set_up(index, boards, rules.size, layout, tiles, points, letters, *numbers)
    return boards


def check_going_on(position: Position, all_have_tiles: bool) -> None:
    if position.passes_left < 1:
        raise FeudbotError(Message("over_by_passes", limit=position.rules.pass_limit))
    if not all_have_tiles:
        raise FeudbotError(Message("over_by_going_out"))


@lru_cache(maxsize=32)
def tile_codes(tiles: TileSet) -> dict[str, int]:
    codes = {letter: tiles.code(letter) for letter in tiles.letters}
    blanks = {letter.lower(): code + PLAYED_BLANK for letter, code in codes.items()}
    return {EMPTY: 0} | codes | blanks


@inner
def settlement(board: Record, went_out: bool, mine: int, theirs: int) -> int:
    """Return what the end of the game adds to my lead, from the points left on each rack."""
    gain: int = board.going_out_factor * theirs if went_out else theirs - mine
    return gain


@inner
def turned(cell: int) -> int:
    """Return the cell of the same square in the other direction."""
    return (cell & DOWN ^ DOWN) | (cell & 15) << 4 | cell >> 4 & 15


@inner
def run_end(board: Record, cell: int, step: int) -> int:
    """Return the first empty cell before (step -1) or after (step 1). It may be an edge."""
    cell += step
    while board.tiles[cell & 511]:
        cell += step
    return cell


@inner
def _put(board: Record, cell: int, tile: int) -> None:
    board.tiles[cell] = tile
    board.allowed[cell] = 1 << (tile & 31)
    board.changed[cell >> 4] |= 1 << (cell & 15)
    board.opening = -1


@inner
def _cross_check(index: Numbers, board: Record, hole: int) -> None:
    """Find the letters that join the tiles on either side of an empty cell into a word."""
    start, end, cell = run_end(board, hole, -1) + 1, run_end(board, hole, 1), turned(hole)
    board.changed[cell >> 4] |= 1 << (cell & 15)
    key = word = points = allowed = letters = 0
    for at in range(start, end):
        key += KEYS[board.tiles[at] & 31]
        word |= (board.tiles[at] & 31) << 8 * (at - start & 7)
        points += board.points[board.tiles[at]]
    if end - start > max(LONGEST_IN_GAPS, board.shortest_word - 1):
        letters = completions(index, key) & board.alphabet
    elif end - start >= board.shortest_word:
        allowed = index[gap_at(word, hole - start)] & board.alphabet
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        whole = key + KEYS[letter]
        slot = next_anagram(index, whole, 0) if may_be_word(index, whole) else 0
        while slot:
            same = 0
            for at in range(start, end):
                same += letter_of(index, slot, at - start) == board.tiles[at] & 31
            allowed |= (same == end - start - 1) << letter
            slot = next_anagram(index, whole, slot)
    board.allowed[cell], board.cross_points[cell] = allowed, points


@kernel
def _set_up(
    index: Numbers,
    boards: Boards,
    size: int,
    layout: bytes,
    tiles: bytes,
    points: bytes,
    letters: int,
    bingo_bonus: int,
    shortest_word: int,
    pass_limit: int,
    going_out_factor: int,
) -> None:
    board = boards[0]
    board.alphabet, board.opening = (2 << len(points)) - 2 & letters, size // 2 * 17
    board.bingo_bonus, board.shortest_word = bingo_bonus, shortest_word
    board.pass_limit, board.going_out_factor = pass_limit, going_out_factor
    for letter in range(len(points)):
        board.points[letter + 1] = points[letter]
    for cell in range(512):
        line, place = cell >> 4 & 15, cell & 15
        board.cross_points[cell], board.changed[cell >> 4] = NO_CROSS_WORD, -1
        if line < size and place < size:
            square = line * size + place if cell < DOWN else place * size + line
            board.letter_bonus[cell] = _LETTER_FACTORS[layout[square]]
            board.word_bonus[cell] = _WORD_FACTORS[layout[square]]
            board.allowed[cell] = board.alphabet
            if tiles[square]:
                _put(board, cell, tiles[square])
    for cell in range(512):
        beside = board.tiles[cell - 1 & 511] | board.tiles[cell + 1 & 511]
        if beside and board.letter_bonus[cell] and not board.tiles[cell]:
            _cross_check(index, board, cell)


@inner
def lay(index: Numbers, board: Record, play: Record) -> None:
    """Put a play on the board, and note in `changed` what it affects."""
    for line in range(32):
        board.changed[line] = 0
    tiles, places, line = play.tiles, play.places | 0, play.line
    while places:
        cell = line * 16 + lowest_bit(places)
        places &= places - 1
        _put(board, cell, tiles & 63)
        _put(board, turned(cell), tiles & 63)
        tiles >>= 6
        # New holes lie at the ends of each cross-word and, after the last tile, of the main word.
        for end in range(2 if places else 4):
            hole = run_end(board, turned(cell) if end < 2 else cell, end % 2 * 2 - 1) & 511
            if board.letter_bonus[hole]:
                _cross_check(index, board, hole)
