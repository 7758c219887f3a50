"""Driving the playouts: deals go in, and outcomes come out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.best import Scratch
from feudbot.engine.board import BOARD, check_going_on
from feudbot.engine.indexes import index_for
from feudbot.engine.kernel import Records
from feudbot.engine.leaves import LATE, Leaves
from feudbot.engine.network import NETWORK, VIEW, Network
from feudbot.engine.notation import plays_of
from feudbot.engine.playout import JUST_THE_FIRST, Players, Starts, Workspace, play_games
from feudbot.engine.plays import PLAY
from feudbot.engine.rack import rack_codes
from feudbot.engine.replies import MOST_MOVES, shared_spots
from feudbot.engine.spots import MOST_SPOTS, SPOT
from feudbot.engine.turn import GAME, TURN
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.words import Lexicon

TO_THE_END = 1000  # turns


class Deals(NamedTuple):
    """Each row is one deal: a way in which the unseen tiles may lie."""

    unseen: NDArray[np.int8]  # the opponent's rack, then the bag, which is drawn from its end
    seeds: NDArray[np.int64]  # for where swapped tiles go

    def some(self, rows: slice) -> "Deals":
        return Deals(self.unseen[rows], self.seeds[rows])


class TurnLog(NamedTuple):
    """Each array has a row for each game."""

    score: NDArray[np.int32]
    in_bag: NDArray[np.int32]  # before the move
    leave: NDArray[np.float32]
    worth: NDArray[np.float32]  # the leave, less what depends on the size of the bag
    kept: NDArray[np.int8]  # a rack for each turn


class Outcomes(NamedTuple):
    """Each array has an entry for each game: the first move's deals, then the next move's."""

    lead: NDArray[np.int32]  # gained by the first player, with the leftovers if it is over
    over: NDArray[np.bool_]
    turns: NDArray[np.int32]
    reply: NDArray[np.int32]  # the score of the first move that was not given
    outlook: NDArray[np.float32]  # by the network: what the last to move will still gain
    uncertainty: NDArray[np.float32]  # the lead that would make the odds of winning e to 1
    log: TurnLog  # a column for each of the first turns


def alike(position: Position, moves: Sequence[Move]) -> list[list[int]]:
    """Group the moves' indexes by how they leave the bag, as one `Playouts` requires."""
    groups = dict[int, list[int]]()
    for at, move in enumerate(moves):
        left = position.in_bag - len(move.placements)
        alone = left <= 0 or position.ends_game(move)
        groups.setdefault(-1 - at if alone else min(left, LATE + RACK_SIZE), []).append(at)
    return [g[at : at + MOST_MOVES] for g in groups.values() for at in range(0, len(g), MOST_MOVES)]


def appraise(
    position: Position, lexicon: Lexicon, moves: Sequence[Move], leaves: Leaves, network: Network
) -> Outcomes:
    """Return the network's judgement of each move, from what the player can see."""
    unseen = np.array([[position.tiles.code(tile) for tile in position.unseen]], np.int8)
    deal, games = Deals(unseen, np.zeros(1, np.int64)), []
    for at in range(0, len(moves), MOST_MOVES):
        playouts = Playouts(position, lexicon, *moves[at : at + MOST_MOVES])
        games.append(playouts._play(deal, (leaves, leaves), JUST_THE_FIRST, 0, network)[0])
    return _outcomes(np.concatenate(games, dtype=GAME), np.zeros((0, 0), TURN))


class Playouts:
    """Playouts play games on from one position, after each of the given first moves, if any.

    Several first moves must be `alike`. A player with no rack yet draws one. With `knows_score`,
    and where the scores are known, whoever can end the game with a pass and win does so.
    """

    def __init__(
        self, position: Position, lexicon: Lexicon, *firsts: Move, knows_score: bool = False
    ) -> None:
        self._position, self._index = position, index_for(position, lexicon)
        self._game = _new_game(position, knows_score)
        self._unseen = np.sort([position.tiles.code(tile) for tile in position.unseen])
        plays = plays_of(firsts or [Move.passing()], position.rules)
        tiles = np.empty((len(firsts), RACK_SIZE), np.int8)
        for row, first in zip(tiles, firsts, strict=True):
            row[:] = rack_codes(first.tiles, position.tiles)
            position.check_rack_holds(first.tiles)
        boards, spots = shared_spots(self._index, position, plays)
        self._starts = Starts(plays[: len(firsts)], tiles, boards, spots)

    def play(
        self,
        deals: Deals,
        leaves: Sequence[Leaves],
        turns: int,
        logged: int = 0,
        network: Network | None = None,
    ) -> Outcomes:
        """Play `turns` turns, or to the end once the bag is empty. Each player has own leaves.

        A network judges each game where it stops.
        """
        if network and not (len(self._starts.plays) and turns % 2):
            raise ValueError("a network judges only after a given move, and for its player")
        turns = max(0, min(turns, TO_THE_END))
        return _outcomes(*self._play(deals, leaves, turns, logged, network))

    def _play(
        self,
        deals: Deals,
        leaves: Sequence[Leaves],
        turns: int,
        logged: int,
        network: Network | None,
    ) -> tuple[Records, Records]:
        starts = self._starts
        games = self.dealt(deals)[None].repeat(len(starts.boards), axis=0)
        spots, best = np.empty((2, MOST_SPOTS), SPOT), np.empty(len(games), PLAY)
        begun, view = np.empty(len(games), GAME), np.empty(1, VIEW)
        space = Workspace(np.empty(1, BOARD), spots[0], spots[1], best, begun, view)
        networks = network.table if network else np.empty(0, NETWORK)
        players = Players(leaves[0].table, leaves[1].table, networks)
        log = np.zeros((games.size, logged), TURN)
        scratch = Scratch.for_spots(max(MOST_SPOTS, len(starts.spots)))
        play_games(self._index, starts, players, space, scratch, games, turns, log)
        return games.ravel(), log

    def dealt(self, deals: Deals) -> Records:
        """Return a GAME for each deal."""
        unseen, games = np.asarray(deals.unseen), self._game.repeat(len(deals.seeds))
        if (
            unseen.shape != (len(games), len(self._unseen))
            or (np.sort(unseen) != self._unseen).any()
        ):
            raise FeudbotError(Message("deal_of_other_tiles"))
        theirs, bag = unseen[:, :RACK_SIZE], unseen[:, RACK_SIZE:]
        drawn = 0 if self._position.rack else min(bag.shape[1], RACK_SIZE)
        games["rng"], games["in_bag"] = deals.seeds % 2**31, (left := bag.shape[1] - drawn)
        games["racks"][:, 1, : theirs.shape[1]], games["bag"][:, :left] = theirs, bag[:, :left]
        games["racks"][:, 0, :drawn] = bag[:, left:]
        return games


def _new_game(position: Position, knows_score: bool) -> Records:
    """All that the deals have in common."""
    check_going_on(position, bool(position.unseen and (position.rack or position.in_bag)))
    game = np.zeros(1, GAME)
    game["passes"] = position.passes
    game["racks"][0] = rack_codes(position.rack, position.tiles), rack_codes((), position.tiles)
    if knows_score and position.scores:
        game["knows_score"], game["head_start"] = True, position.scores[0] - position.scores[1]
    return game


def _outcomes(games: Records, log: Records) -> Outcomes:
    totals = games["lead"], games["over"], games["turns"], games["answer"]["score"]
    turns = TurnLog(*(log[name] for name in TurnLog._fields))
    return Outcomes(*totals, games["outlook"], games["uncertainty"], turns)
