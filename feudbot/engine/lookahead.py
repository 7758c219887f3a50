"""Driving the search of the last draws: moves and deals go in, and what they gain comes out."""

import random
from collections.abc import Generator, Sequence
from queue import Empty, SimpleQueue
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.board import check_going_on
from feudbot.engine.endgame import ROOM, Search
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Records, compile_kernels
from feudbot.engine.last_draws import DRAW, MOST_IN_BAG, MOST_TURNS, STAGE, Ground, search_draws
from feudbot.engine.leaves import Leaves
from feudbot.engine.notation import plays_of
from feudbot.engine.playouts import Deals
from feudbot.engine.rack import NO_TILE, rack_codes
from feudbot.engine.replies import shared_spots
from feudbot.engine.solver import WORK_A_SECOND
from feudbot.engine.spots import Spots
from feudbot.engine.transpositions import empty_table
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.threads import side_by_side
from feudbot.words import Lexicon

_STRETCH = WORK_A_SECOND // 50
_TABLE_WORK = 30_000
_START = 0.0003  # the seconds that it usually takes to set a move up


class Reach(NamedTuple):
    """A reach says how far a search looks."""

    width: int  # the plays tried in reply. Each later turn tries half as many, but at least one
    depth: int  # of the endgame search, in its own steps
    seconds: float = 0.08  # of work on one deal, after which its other endgames get little


class _Start(NamedTuple):
    """How a move leaves things."""

    stage: Records
    spots: Spots
    kept: NDArray[np.int8]
    drawn: int
    swapped: list[int]


class Lookahead:
    """A lookahead searches on from moves in a position with few tiles in the bag.

    The answers and the work are the same on any number of threads.
    """

    def __init__(self, position: Position, lexicon: Lexicon, leaves: Leaves, threads: int) -> None:
        check_going_on(position, bool(position.rack and position.unseen))
        if not 0 < position.in_bag <= MOST_IN_BAG:
            raise FeudbotError(Message("engine_no_last_draws", most=MOST_IN_BAG))
        self._position, self._leaves, self._threads = position, leaves, threads
        self._index = index_for(position, lexicon)
        self._unseen = np.sort([position.tiles.code(tile) for tile in position.unseen])
        self._starts = dict[Move, _Start]()
        self._known = dict[tuple[Move, Reach], dict[bytes, int]]()
        self._idle = SimpleQueue[tuple[Search, Records]]()  # working memory, as a thread needs it
        self.seconds = 0.0  # the work so far, as the time that it usually takes

    @staticmethod
    def compile() -> None:
        """Call this before a clock starts, since a first run takes long."""
        compile_kernels(search_draws)

    def gains(
        self, moves: Sequence[Move], deals: Deals, reach: Reach
    ) -> Generator[None, None, NDArray[np.int64]]:
        """Return what each move (rows) gains by the end of the game, in each deal (columns)."""
        unseen = np.asarray(deals.unseen)
        if (
            unseen.shape != (len(deals.seeds), len(self._unseen))
            or (np.sort(unseen) != self._unseen).any()
        ):
            raise FeudbotError(Message("deal_of_other_tiles"))
        wanted, jobs = [], list[tuple[Move, Records]]()
        for move in moves:
            draws = _draws(self._start(move), unseen, deals.seeds)
            wanted.append(_names(draws))
            known = self._known.setdefault((move, reach), {})
            new = draws[[*{n: at for at, n in enumerate(wanted[-1]) if n not in known}.values()]]
            pieces = min(len(new), self._threads)
            jobs += [(move, new[at::pieces].copy()) for at in range(pieces)]
        works = (self._answer(self._starts[move], draws, reach) for move, draws in jobs)
        yield from side_by_side(works, self._threads)
        for move, draws in jobs:
            gains = (move.score - draws["spread"]).tolist()
            self._known[move, reach].update(zip(_names(draws), gains, strict=True))
        self.seconds += sum(int(draws["work"].sum()) for _, draws in jobs) / WORK_A_SECOND
        rows = zip(moves, wanted, strict=True)
        return np.array([[self._known[m, reach][n] for n in names] for m, names in rows], np.int64)

    def _answer(self, start: _Start, draws: Records, reach: Reach) -> Generator[None, None, None]:
        try:
            search, stages = self._idle.get_nowait()
        except Empty:
            search = Search.new(self._index, empty_table(_TABLE_WORK), ROOM)
            stages = np.empty(MOST_TURNS + 1, STAGE)
        stages[:1], width = start.stage, max(1, reach.width)
        ground = Ground(stages, start.spots, self._leaves.table)
        share = int(reach.seconds * WORK_A_SECOND)
        while len(draws):
            yield None
            done = search_draws(search, ground, draws, width, reach.depth, share, _STRETCH)
            draws = draws[done:]
            search = search.with_room()
        self._idle.put((search, stages))

    def _start(self, move: Move) -> _Start:
        if move not in self._starts:
            position, tiles, stage = self._position, self._position.tiles, np.zeros(1, STAGE)
            kept = position.rack_without(move.tiles)
            drawn = min(position.in_bag, RACK_SIZE - len(kept))
            swapped = [tiles.code(tile) for tile in move.tiles if move.kind == "swap"]
            stage["board"], spots = shared_spots(
                self._index, position, plays_of([move], position.rules)
            )
            stage["board"]["changed"], stage["in_bag"] = 0, position.in_bag - drawn + len(swapped)
            is_play, limit = move.kind == "play", position.rules.pass_limit
            stage["passes_left"] = limit if is_play else position.passes_left - 1
            spots = spots[spots["boards"] != 0]
            self._starts[move] = _Start(stage, spots, rack_codes(kept, tiles), drawn, swapped)
            self.seconds += _START
        return self._starts[move]


def _draws(start: _Start, unseen: NDArray[np.int8], seeds: NDArray[np.int64]) -> Records:
    """The deals as the opponent finds them."""
    draws, left = np.zeros(len(unseen), DRAW), unseen.shape[1] - start.drawn
    racks, held = draws["racks"], int((start.kept != NO_TILE).sum())
    racks[:, 0], racks[:, 1] = unseen[:, :RACK_SIZE], start.kept
    racks[:, 1, held : held + start.drawn] = unseen[:, left:]
    racks.sort()
    draws["bag"][:, : left - RACK_SIZE] = unseen[:, RACK_SIZE:left]
    if start.swapped:
        for bag, seed in zip(draws["bag"], seeds.tolist(), strict=True):
            tiles = [*bag[: left - RACK_SIZE], *start.swapped]
            bag[: len(tiles)] = random.Random(seed).sample(tiles, len(tiles))
    return draws


def _names(draws: Records) -> list[bytes]:
    """Return a key for each draw, which is the same for draws with the same tiles."""
    tiles = np.hstack([draws["racks"].reshape(len(draws), 2 * RACK_SIZE), draws["bag"]])
    return [row.tobytes() for row in tiles]
