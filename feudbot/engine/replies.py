"""The opponent's best-scoring answers to several moves, for many racks."""

from collections.abc import Sequence

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import board_of, lay
from feudbot.engine.kernel import Numbers, Records, kernel
from feudbot.engine.notation import plays_of
from feudbot.engine.plays import PLAY
from feudbot.engine.rack import sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, add_spots, is_stale
from feudbot.engine.store import index_for
from feudbot.engine.threads import each
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.words import Lexicon

_BOARDS_AT_ONCE = 20  # each needs a bit in a spot's mask
_RACKS_A_JOB = 10


def best_replies(
    position: Position, moves: Sequence[Move], racks: Records, lexicon: Lexicon, threads: int = 1
) -> Records:
    """The best play after each move (rows) from each rack of tile codes (columns)."""
    index = index_for(position, lexicon)
    groups = (moves[at : at + _BOARDS_AT_ONCE] for at in range(0, len(moves), _BOARDS_AT_ONCE))
    return np.vstack([_replies(position, group, racks, index, threads) for group in groups])


def _replies(
    position: Position, moves: Sequence[Move], racks: Records, index: Numbers, threads: int
) -> Records:
    boards = board_of(position, index, copies=len(moves) + 1)
    spots = np.empty(MOST_SPOTS * len(boards), SPOT)
    count = _share_spots(index, boards, plays_of(moves, position.tiles), spots)
    replies = np.empty((len(racks), len(moves)), PLAY)

    def answer(first: int) -> None:
        some, scratch = slice(first, first + _RACKS_A_JOB), Scratch.for_spots(count)
        _answer(index, boards[1:], spots, count, racks[some], scratch, replies[some])

    list(each(answer, range(0, len(racks), _RACKS_A_JOB), threads))
    return replies.T


@kernel
def _share_spots(index: Numbers, boards: Records, plays: Records, spots: Records) -> int:
    """Lay each play on a copy of the first board, and list all the copies' spots, each once."""
    shared = count = add_spots(boards[0], RACK_SIZE, spots, 0)
    for at in range(shared):
        spots[at].boards = 0
    for move in range(len(plays)):
        boards[move + 1] = boards[0]
        board = boards[move + 1]
        lay(index, board, plays[move])
        for at in range(shared):
            spots[at].boards |= 0 if is_stale(board, spots[at]) else 1 << move
        first, count = count, add_spots(board, RACK_SIZE, spots, count)
        for at in range(first, count):
            spots[at].boards = 1 << move
    return count


@kernel
def _answer(
    index: Numbers,
    boards: Records,
    spots: Records,
    count: int,
    racks: Records,
    scratch: Scratch,
    replies: Records,
) -> None:
    for at in range(len(racks)):
        sort_rack(scratch.rack[0], boards[0], racks[at])
        split_rack(scratch.rack[0], boards[0])
        best_plays(index, boards, spots, count, scratch, replies[at])
