"""The opponent's best-scoring answers to several moves, for many racks."""

from collections.abc import Generator, Iterator, Sequence
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import DOWN, Boards, board_of, lay, turned
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Numbers, Records, kernel, lowest_bit
from feudbot.engine.notation import Notation, plays_of
from feudbot.engine.plays import PLAY, Plays
from feudbot.engine.rack import checked_racks, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots, is_stale
from feudbot.rules import RACK_SIZE, Move, Position, Square
from feudbot.threads import share
from feudbot.words import Lexicon

MOST_MOVES = 31  # at once, since each needs a bit in a spot's mask
_MOST_RACKS_A_JOB = 50
_REPLIES_A_STEP = 8_000  # for each thread
_PlayTable: TypeAlias = Annotated[Records, PLAY, 2]
_Counts: TypeAlias = Annotated[Records, np.int64, 2]


class Through(NamedTuple):
    """This limits replies to those whose main word runs over a square, with enough new tiles."""

    square: Square
    least_tiles: int = 1

    def matches(self, spots: Spots) -> NDArray[np.bool_]:
        row, column = self.square
        cells = np.where(spots["start"] < DOWN, 16 * row + column, DOWN + 16 * column + row)
        place = cells - spots["start"]
        covers: NDArray[np.bool_] = (place >= 0) & (place < spots["length"])
        return covers & (spots["size"] >= self.least_tiles)


class Replies:
    """These are the opponent's top-scoring plays after each move (rows), by rack (columns)."""

    def __init__(self, plays: _PlayTable, position: Position, moves: Sequence[Move]) -> None:
        self._plays, self._position, self._moves = plays, position, moves
        self._size = position.rules.size
        self.scores: NDArray[np.int32] = np.ascontiguousarray(plays["score"].T)

    @property
    def found(self) -> NDArray[np.bool_]:
        """This is true where there is a play. A score cannot tell, since blanks can score 0."""
        found: NDArray[np.bool_] = self._plays["places"].T != 0
        return found

    def joined(self, other: "Replies") -> "Replies":
        """Add the replies of more racks to the same moves."""
        return Replies(_joined([self._plays, other._plays], 0), self._position, self._moves)

    def moves(self, row: int, columns: Sequence[int]) -> list[Move]:
        """Return some racks' replies to one move."""
        notation, plays = Notation(self._position, self._moves[row]), self._plays[:, row]
        return [notation.move(plays, column) for column in columns]

    def landings(self) -> tuple[Numbers, Numbers]:
        """Count the replies that lay a tile on each square, and sum their scores, by move."""
        totals = np.zeros((2, len(self.scores), DOWN), np.int64)
        _count_landings(self._plays, totals[0], totals[1])
        counts, points = totals.reshape(2, -1, 16, 16)[..., : self._size, : self._size]
        return counts, points


def replies_steps(
    position: Position,
    moves: Sequence[Move],
    racks: Records,
    lexicon: Lexicon,
    threads: int = 1,
    through: Through | None = None,
) -> Generator[None, None, Replies]:
    """Do the work of `best_replies` in steps, some racks at a time."""
    step, found = max(1, _REPLIES_A_STEP * threads // max(1, len(moves))), []
    for at in range(0, len(racks) or 1, step):
        some = racks[at : at + step]
        found.append(best_replies(position, moves, some, lexicon, threads, through).T)
        yield None
    return Replies(_joined(found, 0), position, moves)


def best_replies(
    position: Position,
    moves: Sequence[Move],
    racks: Records,
    lexicon: Lexicon,
    threads: int = 1,
    through: Through | None = None,
) -> Records:
    """Return the best play after each move (rows) from each rack of tile codes (columns).

    Of its fields only "score" is promised, which is 0 where the rack has no play.
    """
    index, racks = index_for(position, lexicon), checked_racks(racks, position.tiles)
    plays = plays_of(moves, position.rules)
    groups = (plays[at : at + MOST_MOVES] for at in range(0, len(plays), MOST_MOVES))
    found = [_replies(index, position, group, racks, max(1, threads), through) for group in groups]
    return _joined(found or [np.empty((len(racks), 0), PLAY)], 1).T


def _joined(tables: list[Records], axis: int) -> Records:
    return tables[0] if len(tables) == 1 else np.concatenate(tables, axis, dtype=PLAY)


def shared_spots(index: Numbers, position: Position, plays: Plays) -> tuple[Boards, Spots]:
    """Return the board after each of up to MOST_MOVES plays, and all their spots."""
    if len(plays) > MOST_MOVES:
        raise ValueError(f"at most {MOST_MOVES} moves can share their spots")
    boards = board_of(position, index, copies=len(plays) + 1)
    spots = np.empty(MOST_SPOTS * len(boards), SPOT)
    return boards[1:], spots[: _share_spots(index, boards, plays, spots)]


def _replies(
    index: Numbers,
    position: Position,
    plays: Plays,
    racks: Records,
    threads: int,
    through: Through | None,
) -> _PlayTable:
    boards, spots = shared_spots(index, position, plays)
    if through:
        spots = spots[through.matches(spots)]
    count, replies = len(spots), np.empty((len(racks), len(plays)), PLAY)

    def answer(jobs: Iterator[slice]) -> None:
        scratch = Scratch.for_spots(count)
        for some in jobs:
            _answer(index, boards, spots, count, racks[some], scratch, replies[some])

    share(answer, _jobs(len(racks), threads), threads)
    return replies


def _jobs(racks: int, threads: int) -> list[slice]:
    """Split the racks into ever smaller jobs, so that the threads finish together."""
    jobs, start = [], 0
    while start < racks:
        size = max(2, min(_MOST_RACKS_A_JOB, (racks - start) // (2 * threads)))
        jobs.append(slice(start, start + size))
        start += size
    return jobs


@kernel
def _share_spots(index: Numbers, boards: Boards, plays: Plays, spots: Spots) -> int:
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
    boards: Boards,
    spots: Spots,
    count: int,
    racks: Annotated[Records, np.int8, 2],
    scratch: Scratch,
    replies: _PlayTable,
) -> None:
    for at in range(len(racks)):
        sort_rack(scratch.rack[0], boards[0], racks[at])
        split_rack(scratch.rack[0], boards[0])
        best_plays(index, boards, spots, count, scratch, replies[at])


@kernel
def _count_landings(replies: _PlayTable, counts: _Counts, points: _Counts) -> None:
    for rack in range(len(replies)):
        for move in range(len(counts)):
            reply = replies[rack, move]
            places = reply.places | 0
            while places:
                cell = reply.line * 16 + lowest_bit(places)
                counts[move, min(cell, turned(cell))] += 1
                points[move, min(cell, turned(cell))] += reply.score
                places &= places - 1
