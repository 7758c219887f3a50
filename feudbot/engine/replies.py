"""The opponent's best-scoring answers to several moves, for many racks."""

from collections.abc import Iterator, Sequence

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import DOWN, board_of, lay, turned
from feudbot.engine.kernel import Numbers, Records, kernel, lowest_bit
from feudbot.engine.notation import plays_of
from feudbot.engine.plays import PLAY
from feudbot.engine.rack import sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, add_spots, is_stale
from feudbot.engine.store import index_for
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.threads import share
from feudbot.words import Lexicon

MOST_MOVES = 31  # at once, since each needs a bit in a spot's mask
_MOST_RACKS_A_JOB = 50


def best_replies(
    position: Position, moves: Sequence[Move], racks: Records, lexicon: Lexicon, threads: int = 1
) -> Records:
    """The best play after each move (rows) from each rack of tile codes (columns)."""
    assert len(moves) <= MOST_MOVES
    index = index_for(position, lexicon)
    boards = board_of(position, index, copies=len(moves) + 1)
    spots = np.empty(MOST_SPOTS * len(boards), SPOT)
    count = _share_spots(index, boards, plays_of(moves, position.tiles), spots)
    replies = np.empty((len(racks), len(moves)), PLAY)

    def answer(jobs: Iterator[slice]) -> None:
        scratch = Scratch.for_spots(count)
        for some in jobs:
            _answer(index, boards[1:], spots, count, racks[some], scratch, replies[some])

    share(answer, _jobs(len(racks), threads), threads)
    return replies.T


def landings(replies: Records) -> tuple[Numbers, Numbers]:
    """For each move and each cell of the rows: how many replies cover it, and their total score."""
    counts, points = np.zeros((2, len(replies), DOWN), np.int64)
    _count_landings(replies.T, counts, points)
    return counts, points


def scores_on(replies: Records, cells: Numbers) -> Numbers:
    """Each reply's score if it covers its move's cell, else -1."""
    rows, columns = np.divmod(cells[:, None], 16)
    line, places = replies["line"], replies["places"]
    covers = (line == rows) & places >> columns | (line == 16 + columns) & places >> rows
    return np.where(covers, replies["score"], -1)


def _jobs(racks: int, threads: int) -> list[slice]:
    """Ever smaller, so that the threads finish together."""
    jobs, start = [], 0
    while start < racks:
        size = max(2, min(_MOST_RACKS_A_JOB, (racks - start) // (2 * threads)))
        jobs.append(slice(start, start + size))
        start += size
    return jobs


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


@kernel
def _count_landings(replies: Records, counts: Numbers, points: Numbers) -> None:
    for rack in range(len(replies)):
        for move in range(len(counts)):
            reply = replies[rack, move]
            places = reply.places | 0
            while places:
                cell = reply.line * 16 + lowest_bit(places)
                counts[move, min(cell, turned(cell))] += 1
                points[move, min(cell, turned(cell))] += reply.score
                places &= places - 1
