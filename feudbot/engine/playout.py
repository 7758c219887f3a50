"""Games played on by score plus leave, for simulation, for learning and for the arena."""

from typing import Annotated, NamedTuple

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import Boards, lay, settlement
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, record
from feudbot.engine.leaves import LeaveTables, timing, value_leaves
from feudbot.engine.network import Networks, Views, encode, evaluate
from feudbot.engine.plays import NOTHING, PLAY, Plays
from feudbot.engine.rack import NO_TILE, sort_rack, split_rack
from feudbot.engine.spots import Spots, add_spots, is_stale
from feudbot.rules import RACK_SIZE
from feudbot.rules.tiles import MOST_TILES

JUST_THE_FIRST = -1  # in place of a number of turns

TURN = record(
    score="i4",
    in_bag="i4",
    leave="f4",
    worth="f4",
    outlook="f4",  # the network's outputs, where it was asked
    uncertainty="f4",
    kept=("i1", RACK_SIZE),
)
GAME = record(
    answer=PLAY,  # the first move that was not given
    rng="i8",  # where swapped tiles go in the bag
    head_start="i8",  # the first player's lead before these turns
    lead="i4",  # the first player's, with the leftovers once it is over
    turns="i4",
    passes="i4",
    in_bag="i4",
    last=(TURN, 2),  # each player's latest turn
    over="?",
    knows_score="?",  # the players know the score, and take a last pass that wins
    racks=("i1", (2, RACK_SIZE)),
    bag=("i1", MOST_TILES + 1),  # drawn from the end
)


class Starts(NamedTuple):
    """These are the first moves, if any. Each has a board, and they share what spots they can."""

    plays: Plays
    tiles: Annotated[Records, np.int8, 2]
    boards: Boards
    spots: Spots


class Players(NamedTuple):
    first: LeaveTables
    second: LeaveTables
    networks: Networks  # one to judge each game where it stops, or none


class Workspace(NamedTuple):
    boards: Boards  # the one in play
    first_spots: Spots
    spots: Spots
    best: Plays
    views: Views


class Logbook(NamedTuple):
    """A logbook has a row for each game and a column for each turn."""

    turns: Annotated[Records, TURN, 2]
    inputs: Annotated[Records, np.float32, 4]  # the network's: blind to the other rack, and not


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
    game.over = not held or game.passes >= board.pass_limit
    gain = play.score
    if game.over:
        mine, theirs = _leftovers(board, game, player), _leftovers(board, game, 1 - player)
        gain += settlement(board, not held, mine, theirs)
    game.lead += -gain if player else gain
    game.turns += 1


@inner
def _consider_swaps(rack: Record, leaves: Record, game: Record, best: Record, last: bool) -> None:
    """Swap if that is worth more than the best play, but not as the `last` pass."""
    if not best.places:
        best.value = NOTHING if game.in_bag >= RACK_SIZE else rack.parts[0, 0].leave
    elif not leaves.learned or last:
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
    fresh = 0
    for at in range(count):
        spots[fresh] = old[at]
        fresh += not is_stale(board, old[at])
    return add_spots(board, RACK_SIZE, spots, fresh)


@inner
def _goes_on(game: Record, turns: int) -> bool:
    if game.over or turns == JUST_THE_FIRST:
        return False
    return bool(game.turns < turns or not game.in_bag)


@inner
def _weigh_rack(board: Record, game: Record, leaves: Record, rack: Record) -> None:
    player = game.turns & 1
    sort_rack(rack, board, game.racks[player])
    split_rack(rack, board)
    going_out = settlement(board, True, 0, _leftovers(board, game, 1 - player))
    value_leaves(rack, leaves, game.in_bag, going_out)


@inner
def _take_turn(board: Record, game: Record, leaves: Record, scratch: Scratch, best: Record) -> None:
    """Make the best play, or change `best` into the swap or pass that is made instead."""
    player, in_bag, rack = game.turns & 1, game.in_bag, scratch.rack[0]
    last, lead = game.passes + 1 >= board.pass_limit, game.head_start + game.lead
    _consider_swaps(rack, leaves, game, best, last)
    if last and game.knows_score:
        mine, theirs = _leftovers(board, game, player), _leftovers(board, game, 1 - player)
        if (1 - 2 * player) * lead + settlement(board, False, mine, theirs) > 0:
            best.score = best.places = best.tally = 0
    size, turn = _tiles_of(rack, best.tally, scratch.tiles), game.last[player]
    _finish_turn(board, game, best, scratch.tiles)
    turn.leave = best.value - best.score
    turn.worth = turn.leave - timing(leaves, in_bag, size if best.places else 0)


@inner
def _look(view: Record, board: Record, game: Record, sees_both: bool) -> None:
    """Sort the tiles that are off the board into known and unknown, just after a move."""
    for code in range(32):
        view.known[0, code] = view.known[1, code] = view.pool[code] = 0
    for at in range(game.in_bag):
        view.pool[game.bag[at]] += 1
    for side in range(2):
        player, view.drawn[side] = game.turns + 1 + side & 1, 0
        is_seen = not side or (sees_both and game.turns > 1)
        for at in range(RACK_SIZE):
            tile = game.racks[player, at]
            if is_seen and game.last[player].kept[at] != NO_TILE:
                view.known[side, tile] += 1
            elif tile != NO_TILE:
                view.pool[tile] += 1
                view.drawn[side] += 1
    view.in_bag, view.passes_left = game.in_bag, board.pass_limit - game.passes
    view.sees_both = sees_both and game.turns > 1


@inner
def _judge(
    board: Record, spots: Records, game: Record, players: Players, view: Record, inputs: Records
) -> None:
    """Ask the network about the latest move, and keep its inputs if there are rows for them."""
    for sight in range(0 if len(inputs) else 1, 2):
        _look(view, board, game, sight == 1)
        encode(view, board, players.first[0], players.networks[0], spots)
        for at in range(inputs.shape[1] if len(inputs) else 0):
            inputs[sight, at] = view.inputs[at]
    turn = game.last[game.turns + 1 & 1]
    turn.outlook, turn.uncertainty = evaluate(view, players.networks[0])


@kernel
def play_games(
    index: Numbers,
    starts: Starts,
    players: Players,
    table: Workspace,
    scratch: Scratch,
    games: Annotated[Records, GAME, 2],
    turns: int,
    log: Logbook,
) -> None:
    """Play the games on, choosing each turn's move by score plus leave.

    `games` are by start and deal. A deal's first turn after the given ones is searched once, on all
    the boards, so the given moves must leave the bag alike.
    """
    board, given = table.boards[0], min(1, len(starts.plays))
    for deal in range(games.shape[1]):
        for start in range(len(starts.plays)):
            game = games[start, deal]
            _finish_turn(starts.boards[0], game, starts.plays[start], starts.tiles[start])
        if _goes_on(games[0, deal], turns):
            leaves = (players.second if given else players.first)[0]
            _weigh_rack(starts.boards[0], games[0, deal], leaves, scratch.rack[0])
            best_plays(index, starts.boards, starts.spots, len(starts.spots), scratch, table.best)
            for start in range(len(games)):
                _take_turn(starts.boards[0], games[start, deal], leaves, scratch, table.best[start])
                games[start, deal].answer = table.best[start]
    for start in range(len(games)):
        own = 0
        for at in range(len(starts.spots)):
            if starts.spots[at].boards >> start & 1:
                table.first_spots[own] = starts.spots[at]
                table.first_spots[own].boards, own = 1, own + 1
        for deal in range(games.shape[1]):
            game, spots, count = games[start, deal], table.first_spots, own
            table.boards[0], table.best[0] = starts.boards[start], game.answer
            number, best = start * games.shape[1] + deal, table.best[0]
            while True:
                going, logged = _goes_on(game, turns), given < game.turns <= log.turns.shape[1]
                judged = len(players.networks) and not game.over and (logged or not going)
                if game.turns > given and (going or judged):
                    lay(index, board, best)
                    spots, count = table.spots, _renew_spots(board, spots, count, table.spots)
                if judged:
                    inputs = log.inputs[number * logged, (game.turns - 1) * logged]
                    _judge(
                        board, spots[:count], game, players, table.views[0], inputs[: 2 * logged]
                    )
                if logged:
                    log.turns[number, game.turns - 1] = game.last[game.turns + 1 & 1]
                if not going:
                    break
                leaves = (players.second if game.turns & 1 else players.first)[0]
                _weigh_rack(board, game, leaves, scratch.rack[0])
                best_plays(index, table.boards, spots, count, scratch, table.best[:1])
                _take_turn(board, game, leaves, scratch, best)
