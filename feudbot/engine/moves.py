"""Every legal move, as a list that makes its `Move` objects only when they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import overload

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.board import PLAYED_BLANK, Boards, board_of, settlement, tile_codes, turned
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Numbers, Records, inner, kernel, lowest_bit
from feudbot.engine.leaves import SCORE_ONLY, Leaves, LeaveTables, value_leaves
from feudbot.engine.notation import Notation
from feudbot.engine.plays import NOTHING, PLAY, RECORDER, Plays, Recorders, find_plays
from feudbot.engine.rack import BEST, RACK, Racks, Tiles, rack_codes, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots
from feudbot.rules import RACK_SIZE, Move, Position, TileSet
from feudbot.words import Lexicon

_USUAL_ROOM = 4096  # plays
_LETTERS = sum((63 & ~PLAYED_BLANK) << 6 * tile for tile in range(RACK_SIZE))  # blank or not
_FIRST_FEW = 20  # most callers want only the top, so the rest is not sorted until it is needed


class MoveList(Sequence[Move]):
    """A move list holds plays, the best first, with ties in the order of their placements."""

    def __init__(self, position: Position, plays: Records, ties: Numbers, top: Numbers) -> None:
        self._position, self._notation = position, Notation(position)
        self._plays, self._ties = plays, ties
        self._order: list[int] = top.tolist()

    def __len__(self) -> int:
        return len(self._plays)

    @overload
    def __getitem__(self, at: int) -> Move: ...
    @overload
    def __getitem__(self, at: slice) -> list[Move]: ...
    def __getitem__(self, at: int | slice) -> Move | list[Move]:
        if isinstance(at, slice):
            return list(map(self._move, range(len(self))[at]))
        if not -len(self) <= at < len(self):
            raise IndexError(f"there are only {len(self)} moves")
        return self._move(at % len(self))

    def __iter__(self) -> Iterator[Move]:
        return map(self._move, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self)} moves, from {self[0]}>" if self else "<no moves>"

    def with_values(self) -> Iterator[tuple[Move, float]]:
        for rank, move in enumerate(self):
            yield move, float(self._plays["value"][self._order[rank]])

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move):
            return False
        alike = (self._plays["score"] == move.score).nonzero()[0].tolist()
        return any(self._notation.move(self._plays, at) == move for at in alike)

    def only(self, ranks: NDArray[np.intp]) -> "MoveList":
        """Return the plays that have these ranks, in the order given."""
        chosen = np.array(self._sorted(), np.intp)[ranks]
        order = np.arange(len(chosen), dtype=np.int64)
        return MoveList(self._position, self._plays[chosen], self._ties[chosen], order)

    def by_spot(self, measure: Callable[[Move], int]) -> Numbers:
        """Return a figure for each play, by rank. It may depend only on the squares played on."""
        return self._measured(measure, 0)

    def with_word(self, test: Callable[[str], bool]) -> NDArray[np.bool_]:
        """Return for each play, by rank, whether any of its words passes the test."""
        return self._measured(lambda move: any(map(test, move.words)), _LETTERS).astype(bool)

    def _measured(self, measure: Callable[[Move], int], tile_bits: int) -> Numbers:
        """Measure one of each group of plays that have the same squares and these `tile_bits`."""
        plays = self._plays[self._sorted()]
        spots = plays["line"].astype(np.int64) << 16 | plays["places"]
        keys = spots << 42 | plays["tiles"] & tile_bits
        _, firsts, group_of = np.unique(keys, return_index=True, return_inverse=True)
        figures = [measure(self._notation.move(plays, at)) for at in firsts.tolist()]
        return np.array(figures, np.int64)[group_of]

    def _sorted(self) -> list[int]:
        if len(self._order) < len(self):
            self._order = np.lexsort((self._ties, -self._plays["value"])).tolist()
        return self._order

    def _move(self, rank: int) -> Move:
        order = self._order if rank < len(self._order) else self._sorted()
        return self._notation.move(self._plays, order[rank])


def legal_moves(position: Position, lexicon: Lexicon) -> MoveList:
    """Return every legal play, the highest score first."""
    return valued_moves(position, lexicon, SCORE_ONLY)


def valued_moves(position: Position, lexicon: Lexicon, leaves: Leaves) -> MoveList:
    """Return every legal play, the highest equity (score plus leave) first."""
    index = index_for(position, lexicon)
    boards, rack = _board_and_rack(position, index, leaves)
    spots, room = np.empty(MOST_SPOTS, SPOT), _USUAL_ROOM
    ranks, top = _ranks(position.tiles), np.empty(_FIRST_FEW, np.int64)
    while True:
        plays, ties = np.empty(room, PLAY), np.empty(room, np.int64)
        count = _list_plays(
            index, boards, rack, spots, np.zeros(1, RECORDER), plays, ranks, ties, top
        )
        if count <= room:
            return MoveList(position, plays[:count], ties[:count], top[:count])
        room = count


def valued_parts(
    position: Position, lexicon: Lexicon, leaves: Leaves
) -> Iterator[tuple[tuple[str, ...], float, float]]:
    """Yield each choice of tiles, and the worth of its leave when played and when swapped.

    The best swap comes first.
    """
    _, rack = _board_and_rack(position, index_for(position, lexicon), leaves)
    parts = rack["parts"][0][np.arange(BEST + 1) < rack["ways"][0][:, None]]
    kinds = [position.tiles.tile(code) for code in rack["tiles"][0].tolist()]
    for part in parts[np.argsort(-parts["swap_leave"], kind="stable")]:
        tally = int(part["tally"])
        chosen = [tile for kind, tile in enumerate(kinds) for _ in range(tally >> 4 * kind & 15)]
        yield tuple(sorted(chosen)), float(part["leave"]), float(part["swap_leave"])


def _board_and_rack(position: Position, index: Numbers, leaves: Leaves) -> tuple[Boards, Racks]:
    tiles = rack_codes(position.rack, position.tiles)
    # Cross-checks are needed only for the rack's own letters.
    letters = sum({1 << code for code in tiles.tolist() if code >= 0})
    boards = board_of(position, index, letters=-1 if letters & 1 else letters)
    in_bag = their_points = 0
    if leaves is not SCORE_ONLY:
        in_bag, their_points = position.in_bag, position.tiles.total(position.unseen)
    rack = np.zeros(1, RACK)
    _prepare(boards, rack, tiles, leaves.table, in_bag, their_points)
    return boards, rack


@lru_cache(maxsize=32)
def _ranks(tiles: TileSet) -> Numbers:
    """Each tile's place, from 1, when Python sorts the letters."""
    ranks = np.zeros(64, np.int64)
    for rank, (_, code) in enumerate(sorted(tile_codes(tiles).items())):
        ranks[code] = rank
    return ranks


@kernel
def _prepare(
    boards: Boards, racks: Racks, tiles: Tiles, leaves: LeaveTables, in_bag: int, theirs: int
) -> None:
    sort_rack(racks[0], boards[0], tiles)
    split_rack(racks[0], boards[0])
    value_leaves(racks[0], leaves[0], in_bag, settlement(boards[0], True, 0, theirs))


@kernel
def _list_plays(
    index: Numbers,
    boards: Boards,
    racks: Racks,
    spots: Spots,
    recorders: Recorders,
    plays: Plays,
    ranks: Numbers,
    ties: Numbers,
    top: Numbers,
) -> int:
    board, rack, recorder = boards[0], racks[0], recorders[0]
    recorder.floor = NOTHING
    for at in range(add_spots(board, rack.size, spots, 0)):
        letters = rack.parts[spots[at].size, BEST].letters
        if letters & spots[at].hook and letters & spots[at].other_hook:
            find_plays(index, board, spots[at], rack, recorder, plays)
    _rank(plays[: recorder.count], ranks, ties, top)
    count: int = recorder.count
    return count


@inner
def _rank(plays: Records, ranks: Numbers, ties: Numbers, top: Numbers) -> None:
    """Fill `ties` with numbers that sort as placements do, and `top` with the best plays."""
    for at in range(len(plays)):
        play = plays[at]
        # First square, first tile, direction, other tiles.
        cell = play.line * 16 + lowest_bit(play.places)
        down = play.line >= 16 and play.tiles > 63
        tie = (min(cell, turned(cell)) << 6 | ranks[play.tiles & 63]) << 1 | down
        for shift in range(6, 42, 6):
            tie = tie << 6 | ranks[play.tiles >> shift & 63]
        ties[at], rank = tie, min(at, len(top))
        while rank:
            above = top[rank - 1]
            if plays[above].value > play.value or (
                plays[above].value == play.value and ties[above] < tie
            ):
                break
            if rank < len(top):
                top[rank] = above
            rank -= 1
        if rank < len(top):
            top[rank] = at
