"""Driving the playouts: deals go in, and outcomes come out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from feudbot.engine.best import Scratch
from feudbot.engine.board import BOARD, board_of, check_going_on
from feudbot.engine.kernel import Records
from feudbot.engine.leaves import Leaves
from feudbot.engine.notation import plays_of, squares_of
from feudbot.engine.playout import GAME, TURN, UNTIL_THE_BAG_IS_EMPTY, Workspace, begin, play_games
from feudbot.engine.plays import PLAY
from feudbot.engine.rack import NO_TILE, rack_codes
from feudbot.engine.spots import MOST_SPOTS, SPOT
from feudbot.engine.store import index_for
from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, Game, Move, Position, spell
from feudbot.words import Lexicon

TO_THE_END = 1000  # turns


class Deals(NamedTuple):
    """Ways that the unseen tiles may lie, a row for each."""

    unseen: NDArray[np.int8]  # the opponent's rack, then the bag, which is drawn from its end
    seeds: NDArray[np.int64]  # for where swapped tiles go

    def some(self, rows: slice) -> "Deals":
        return Deals(self.unseen[rows], self.seeds[rows])


class TurnLog(NamedTuple):
    """A row for each game."""

    score: NDArray[np.int32]
    in_bag: NDArray[np.int32]  # before the move
    leave: NDArray[np.float32]
    worth: NDArray[np.float32]  # the leave, less what depends on the size of the bag
    kept: NDArray[np.int8]  # a rack for each turn


class Outcomes(NamedTuple):
    """An entry for each game."""

    lead: NDArray[np.int32]  # gained by the first player, with the leftovers if it is over
    over: NDArray[np.bool_]
    turns: NDArray[np.int32]
    latest: TurnLog  # a column for each player
    log: TurnLog  # a column for each of the first turns


class Playouts:
    """Plays games on from one position, after a given first move if there is one.

    A player with no rack yet draws one. With `wary`, and where the scores are known, whoever can
    end the game with a pass and win does so.
    """

    def __init__(
        self, position: Position, lexicon: Lexicon, first: Move | None = None, *, wary: bool = False
    ) -> None:
        self._position, self._index = position, index_for(position, lexicon)
        self._start = board_of(position, self._index)
        self._game = _new_game(position, wary)
        self._unseen = np.sort([position.tiles.code(tile) for tile in position.unseen])
        self._first = plays_of([first] if first else [], position.rules)
        self._tiles = rack_codes(first.tiles if first else (), position.tiles)
        if first and (missing := Counter(first.tiles) - Counter(position.rack)):
            raise IllegalMoveError(Message("rack_lacks", tiles=spell(missing.elements())))
        spots = np.empty(MOST_SPOTS, SPOT)
        self._spots = spots[: begin(self._index, self._start, self._first, spots)].copy()

    def play(self, deals: Deals, leaves: Sequence[Leaves], turns: int, logged: int = 0) -> Outcomes:
        """Each player has their own leaves. A game with an empty bag goes on beyond `turns`."""
        games, log, _ = self._play(deals, leaves, max(0, min(turns, TO_THE_END)), logged)
        return Outcomes(
            games["lead"], games["over"], games["turns"], *map(_log, (games["last"], log))
        )

    def game_after(self, deal: Deals, leaves: Sequence[Leaves], turns: int | None = None) -> Game:
        """One deal's game, scored from 0, after `turns` or else once the bag is empty."""
        stop = UNTIL_THE_BAG_IS_EMPTY if turns is None else max(0, min(turns, TO_THE_END))
        (game,), _, board = self._play(deal, leaves, stop, 0, lay_all=True)
        rules = self._position.rules
        *racks, bag = (
            tuple(rules.tiles.tile(code) for code in codes.tolist() if code != NO_TILE)
            for codes in (*game["racks"], game["bag"][: game["in_bag"]][::-1])
        )
        scores, player, passes = (
            game["scores"].tolist(),
            int(game["turns"]) & 1,
            int(game["passes"]),
        )
        return Game(
            rules, squares_of(board, rules), bag, tuple(racks), tuple(scores), player, passes
        )

    def _play(
        self, deals: Deals, leaves: Sequence[Leaves], turns: int, logged: int, lay_all: bool = False
    ) -> tuple[Records, Records, Records]:
        games = self._dealt(deals)
        space = Workspace(
            np.empty(2, BOARD), self._spots, np.empty(MOST_SPOTS, SPOT), np.empty(1, PLAY)
        )
        space.boards[0] = self._start[0]
        log, scratch = np.zeros((len(games), logged), TURN), Scratch.for_spots(MOST_SPOTS)
        first, both = (self._first, self._tiles), (leaves[0].table, leaves[1].table)
        play_games(self._index, space, scratch, *first, games, *both, turns, lay_all, log)
        return games, log, space.boards[1:]

    def _dealt(self, deals: Deals) -> Records:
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


def _new_game(position: Position, wary: bool) -> Records:
    """All that the deals have in common."""
    check_going_on(position, bool(position.unseen and (position.rack or position.in_bag)))
    game = np.zeros(1, GAME)
    game["passes"] = position.passes
    game["racks"][0] = rack_codes(position.rack, position.tiles), rack_codes((), position.tiles)
    if wary and position.scores:
        game["wary"], game["head_start"] = True, position.scores[0] - position.scores[1]
    return game


def _log(turns: NDArray[Any]) -> TurnLog:
    return TurnLog(*(turns[name] for name in TurnLog._fields))
