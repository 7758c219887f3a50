"""Games played on by score plus leave, for simulation, for learning and for the arena."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import BOARD, board_of, lay
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, record
from feudbot.engine.leaves import timing, value_leaves
from feudbot.engine.notation import plays_of
from feudbot.engine.plays import NOTHING, PLAY
from feudbot.engine.rack import NO_TILE, rack_codes, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, add_spots, is_stale
from feudbot.engine.store import index_for
from feudbot.rules import RACK_SIZE, Move, Position
from feudbot.rules.game import LAST_PASS
from feudbot.words import Lexicon

TO_THE_END = 1000  # turns
UNTIL_THE_BAG_IS_EMPTY = -1

TURN = record(score="i4", in_bag="i4", leave="f4", worth="f4", kept=("i1", RACK_SIZE))
GAME = record(
    rng="i8",  # where swapped tiles go in the bag
    lead="i4",  # the first player's, with the leftovers once it is over
    turns="i4",
    passes="i4",
    in_bag="i4",
    last=(TURN, 2),  # each player's latest turn; `worth` is its leave without the timing
    over="?",
    racks=("i1", (2, RACK_SIZE)),
    bag=("i1", 128),  # drawn from the end
)


class _Workspace(NamedTuple):
    boards: Records  # the one that all games start from, and the one in play
    first_spots: Records
    spots: Records
    best: Records


def deal(position: Position, count: int, rng: np.random.Generator) -> Records:
    """Games in which the unseen tiles lie at random. The player to move is the first."""
    unseen = np.array([position.tiles.code(tile) for tile in position.unseen], np.int8)
    return games_from(position, rng.permuted(np.tile(unseen, (count, 1)), axis=1), rng)


def games_from(position: Position, unseen: Records, rng: np.random.Generator) -> Records:
    """A game for each row of tile codes: the opponent's rack, then the bag.

    A player with no rack yet draws one.
    """
    games, in_bag = np.zeros(len(unseen), GAME), position.in_bag
    games["rng"], games["passes"] = rng.integers(2**31, size=len(games)), position.passes
    games["racks"][:, 0] = rack_codes(position.rack, position.tiles)
    games["racks"][:, 1], games["bag"][:, :in_bag] = unseen[:, :RACK_SIZE], unseen[:, RACK_SIZE:]
    if not position.rack:
        drawn = min(in_bag, RACK_SIZE)
        in_bag -= drawn
        games["racks"][:, 0, :drawn] = games["bag"][:, in_bag : in_bag + drawn]
    games["in_bag"] = in_bag
    return games


class Playouts:
    """Plays games on from one position, after a given first move if there is one."""

    def __init__(self, position: Position, lexicon: Lexicon, first: Move | None = None) -> None:
        self.index = index_for(position, lexicon)
        self._start = board_of(position, self.index)
        self._first = plays_of([first] if first else [], position.tiles)
        self._tiles = rack_codes(first.tiles if first else (), position.tiles)
        spots = np.empty(MOST_SPOTS, SPOT)
        self._spots = spots[: _open(self.index, self._start, self._first, spots)].copy()

    def play(
        self, games: Records, leaves: Sequence[Records], turns: int, logged: int = 0
    ) -> tuple[Records, Records]:
        """Change the games in place. Returns the last one's board, and each one's first turns.

        Each player has their own leaves. A game with an empty bag goes on beyond `turns`.
        """
        table = _Workspace(
            np.empty(2, BOARD), self._spots, np.empty(MOST_SPOTS, SPOT), np.empty(1, PLAY)
        )
        table.boards[0] = self._start[0]
        log, scratch = np.zeros((len(games), logged), TURN), Scratch.for_spots(MOST_SPOTS)
        first = self._first, self._tiles
        _play_games(self.index, table, scratch, *first, games, leaves[0], leaves[1], turns, log)
        return table.boards[1:], log


@kernel
def _open(index: Numbers, boards: Records, first: Records, spots: Records) -> int:
    for play in first:
        lay(index, boards[0], play)
    for line in range(32):
        boards[0].changed[line] = -1
    return add_spots(boards[0], RACK_SIZE, spots, 0)


@inner
def _leftovers(board: Record, game: Record, player: int) -> int:
    points = 0
    for at in range(RACK_SIZE):
        points += board.points[max(0, game.racks[player, at])]
    return points


@inner
def _finish_turn(board: Record, game: Record, play: Record, tiles: Records) -> None:
    """Score, draw, and see whether that ends the game. Without places, the tiles are swapped."""
    player = game.turns & 1
    turn, rack = game.last[player], game.racks[player]
    turn.score, turn.in_bag = play.score, game.in_bag
    for tile in tiles:
        for at in range(RACK_SIZE):
            if rack[at] == tile:
                rack[at] = NO_TILE
                break
    held = 0
    for at in range(RACK_SIZE):
        turn.kept[at] = rack[at]
        if rack[at] == NO_TILE and game.in_bag:
            game.in_bag -= 1
            rack[at] = game.bag[game.in_bag]
        held += rack[at] != NO_TILE
    for tile in tiles:
        if not play.places and tile != NO_TILE:
            game.rng = (game.rng * 1103515245 + 12345) % 2**31
            at = game.rng * (game.in_bag + 1) >> 31
            game.bag[game.in_bag] = game.bag[at]
            game.bag[at] = tile
            game.in_bag += 1
    game.passes = 0 if play.places else game.passes + 1
    game.over = not held or game.passes >= LAST_PASS
    gain = play.score
    if game.over:
        theirs = _leftovers(board, game, 1 - player)
        gain += theirs - _leftovers(board, game, player) if held else 2 * theirs
    game.lead += -gain if player else gain
    game.turns += 1


@inner
def _consider_swaps(rack: Record, leaves: Record, game: Record, best: Record) -> None:
    """Swap if that is worth more than the best play, but never end the game by it."""
    if not best.places:
        best.value = NOTHING if game.in_bag >= RACK_SIZE else rack.parts[0, 0].leave
    elif not leaves.learned or game.passes == LAST_PASS - 1:
        return
    for size in range(rack.size if game.in_bag >= RACK_SIZE else 0, 0, -1):
        for place in range(rack.ways[size]):
            part = rack.parts[size, place]
            if part.swap_leave > best.value:
                best.value, best.tally = part.swap_leave, part.tally
                best.score = best.places = 0


@inner
def _tiles_of(rack: Record, tally: int, tiles: Records) -> int:
    count = 0
    for kind in range(rack.kinds):
        for _ in range(tally >> 4 * kind & 15):
            tiles[count] = rack.tiles[kind]
            count += 1
    for at in range(count, RACK_SIZE):
        tiles[at] = NO_TILE
    return count


@inner
def _renew_spots(board: Record, old: Records, count: int, spots: Records) -> int:
    kept = 0
    for at in range(count):
        spots[kept] = old[at]
        kept += not is_stale(board, old[at])
    return add_spots(board, RACK_SIZE, spots, kept)


@kernel
def _play_games(
    index: Numbers,
    table: _Workspace,
    scratch: Scratch,
    first: Records,
    first_tiles: Records,
    games: Records,
    first_leaves: Records,
    second_leaves: Records,
    turns: int,
    log: Records,
) -> None:
    boards, board, rack, best = table.boards[1:], table.boards[1], scratch.rack[0], table.best[0]
    for number in range(len(games)):
        game, spots, count = games[number], table.first_spots, len(table.first_spots)
        boards[0] = table.boards[0]
        for play in first:
            _finish_turn(board, game, play, first_tiles)
        going = not game.over and (turns != UNTIL_THE_BAG_IS_EMPTY or game.in_bag > 0)
        while going:
            player, in_bag = game.turns & 1, game.in_bag
            leaves, turn = (second_leaves if player else first_leaves)[0], game.last[player]
            sort_rack(rack, board, game.racks[player])
            split_rack(rack, board)
            value_leaves(rack, leaves, in_bag, _leftovers(board, game, 1 - player))
            best_plays(index, boards, spots, count, scratch, table.best)
            _consider_swaps(rack, leaves, game, best)
            size = _tiles_of(rack, best.tally, scratch.tiles)
            _finish_turn(board, game, best, scratch.tiles)
            turn.leave = best.value - best.score
            turn.worth = turn.leave - timing(leaves, in_bag, size if best.places else 0)
            if game.turns <= log.shape[1]:
                log[number, game.turns - 1] = turn
            until_empty = turns == UNTIL_THE_BAG_IS_EMPTY
            going = game.in_bag > 0 if until_empty else game.turns < turns or not game.in_bag
            going &= not game.over
            if going or until_empty:
                lay(index, board, best)
                spots, count = table.spots, _renew_spots(board, spots, count, table.spots)
