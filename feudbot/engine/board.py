"""The board as the kernels see it, with its cross-checks.

Every square appears twice, so that all words run the same way. A cell is line × 16 + place, where
lines 0-14 are the rows and lines 16-30 the columns. Place 15 is always empty and allows nothing,
which stops every scan at the edge. A tile is its letter's code, plus PLAYED_BLANK for a blank.
"""

from functools import lru_cache
from itertools import chain

import numpy as np

from feudbot.engine.anagrams import FREE, KEYS, completions, letter_of, may_be_word, next_slot
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, lowest_bit, record
from feudbot.rules import EMPTY, Position, Rules, TileSet
from feudbot.rules.board import LETTER_BONUS, WORD_BONUS

PLAYED_BLANK = 32
DOWN = 256  # the first cell of the columns
NO_CROSS_WORD = -1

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
)


def board_of(position: Position, index: Numbers, copies: int = 1) -> Records:
    """An array of boards, of which the first is the position's."""
    boards = np.empty(copies, BOARD)
    boards.view(np.uint8)[: BOARD.itemsize] = _empty_board(position.rules)
    tiles = bytes(map(tile_codes(position.tiles).__getitem__, chain.from_iterable(position.board)))
    _set_up(index, boards, np.frombuffer(tiles, np.int8), position.rules.size)
    return boards


@lru_cache(maxsize=32)
def tile_codes(tiles: TileSet) -> dict[str, int]:
    codes = {letter: tiles.code(letter) for letter in tiles.letters}
    blanks = {letter.lower(): code + PLAYED_BLANK for letter, code in codes.items()}
    return {EMPTY: 0} | codes | blanks


@lru_cache(maxsize=32)
def _empty_board(rules: Rules) -> Records:
    board, size = np.zeros(1, BOARD), rules.size
    for field, factors in ("letter_bonus", LETTER_BONUS), ("word_bonus", WORD_BONUS):
        grid = np.array([[factors.get(bonus, 1) for bonus in row] for row in rules.bonuses])
        board[field].reshape(2, 16, 16)[:, :size, :size] = grid, grid.T
    board["points"][0, 1 : len(rules.tiles.points) + 1] = rules.tiles.points
    board["alphabet"] = (2 << len(rules.tiles.letters)) - 2
    board["opening"] = rules.centre[0] * 16 + rules.centre[1]
    board["bingo_bonus"], board["shortest_word"] = rules.bingo_bonus, rules.shortest_word
    return board.view(np.uint8)


@inner
def turned(cell: int) -> int:
    """The same square in the other direction."""
    return (cell & DOWN ^ DOWN) | (cell & 15) << 4 | cell >> 4 & 15


@inner
def run_end(board: Record, cell: int, step: int) -> int:
    """The first empty cell before (step -1) or after (step 1) this one. It may be an edge."""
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
    if end - start == 1:
        board.allowed[cell], board.cross_points[cell] = board.alphabet, NO_CROSS_WORD
        return
    key = points = allowed = 0
    for at in range(start, end):
        key += KEYS[board.tiles[at] & 31]
        points += board.points[board.tiles[at]]
    letters = completions(index, key) & board.alphabet if end - start >= board.shortest_word else 0
    while letters:
        letter = lowest_bit(letters)
        letters &= letters - 1
        slot = 0
        while may_be_word(index, key + KEYS[letter]):
            slot = next_slot(index, key + KEYS[letter], slot)
            if index[slot] == FREE:
                break
            at = start
            while at < end and (
                at == hole or letter_of(index, slot, at - start) == board.tiles[at] & 31
            ):
                at += 1
            if at == end:
                allowed |= 1 << letter
                break
    board.allowed[cell], board.cross_points[cell] = allowed, points


@kernel
def _set_up(index: Numbers, boards: Records, tiles: Records, size: int) -> None:
    board = boards[0]
    for square in range(len(tiles)):
        if tiles[square]:
            cell = square // size * 16 + square % size
            _put(board, cell, tiles[square])
            _put(board, turned(cell), tiles[square])
    for cell in range(512):
        if board.letter_bonus[cell] and not board.tiles[cell]:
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
