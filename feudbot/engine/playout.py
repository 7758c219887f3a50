"""Games played on by score plus leave, for simulation, for learning and for the arena."""

from typing import Annotated, NamedTuple

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import Boards, lay
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel
from feudbot.engine.leaves import LeaveTables
from feudbot.engine.network import (
    LATER,
    NOW,
    Networks,
    Views,
    encode,
    encode_tiles,
    evaluate,
    weigh_board,
)
from feudbot.engine.plays import Plays
from feudbot.engine.spots import Spots, renew_spots
from feudbot.engine.turn import GAME, TURN, Games, finish_turn, look, take_turn, weigh_rack

JUST_THE_FIRST = -1  # in place of a number of turns


class Starts(NamedTuple):
    """These are the first moves, if any. Each has a board, and they share what spots they can."""

    plays: Plays
    tiles: Annotated[Records, np.int8, 2]
    boards: Boards
    spots: Spots


class Players(NamedTuple):
    first: LeaveTables
    second: LeaveTables
    networks: Networks  # NOW and LATER, to judge each game where it stops, or none


class Workspace(NamedTuple):
    boards: Boards  # the one in play
    first_spots: Spots
    spots: Spots
    best: Plays
    begun: Games  # for each start, a game just after its move
    views: Views


@inner
def _goes_on(game: Record, turns: int) -> bool:
    if game.over or turns == JUST_THE_FIRST:
        return False
    return bool(game.turns < turns or not game.in_bag)


@inner
def _judge(board: Record, spots: Records, games: Records, players: Players, view: Record) -> None:
    """Ask the network about one start's games. The board, spots and view are the start's."""
    leaves, is_later = players.first[0], False
    for game in games:
        is_later |= game.turns > 1
    network = players.networks[LATER if is_later else NOW]
    encode(view, board, leaves, network, spots)
    weigh_board(view, network)
    for game in games:
        if not game.over:
            look(view, board, game, True)
            encode_tiles(view, board, leaves, network, game.turns - 1)
            game.outlook, game.uncertainty = evaluate(view, network)


@kernel
def play_games(
    index: Numbers,
    starts: Starts,
    players: Players,
    table: Workspace,
    scratch: Scratch,
    games: Annotated[Records, GAME, 2],
    turns: int,
    log: Annotated[Records, TURN, 2],
) -> None:
    """Play the games on, choosing each turn's move by score plus leave.

    `games` are by start and deal. A deal's first turn after the given ones is searched once, on all
    the boards, so the given moves must leave the bag alike. `log` has a row for each game.
    """
    board, given = table.boards[0], min(1, len(starts.plays))
    for deal in range(games.shape[1]):
        for start in range(len(starts.plays)):
            game = games[start, deal]
            finish_turn(starts.boards[0], game, starts.plays[start], starts.tiles[start])
            table.begun[start] = game
        if _goes_on(games[0, deal], turns):
            leaves = (players.second if given else players.first)[0]
            weigh_rack(starts.boards[0], games[0, deal], leaves, scratch.rack[0])
            best_plays(index, starts.boards, starts.spots, len(starts.spots), scratch, table.best)
            for start in range(len(games)):
                take_turn(starts.boards[0], games[start, deal], leaves, scratch, table.best[start])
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
                if given < game.turns <= log.shape[1]:
                    log[number, game.turns - 1] = game.last[game.turns + 1 & 1]
                if not _goes_on(game, turns):
                    break
                if game.turns > given:
                    lay(index, board, best)
                    spots, count = table.spots, renew_spots(board, spots, count, table.spots)
                leaves = (players.second if game.turns & 1 else players.first)[0]
                weigh_rack(board, game, leaves, scratch.rack[0])
                best_plays(index, table.boards, spots, count, scratch, table.best[:1])
                take_turn(board, game, leaves, scratch, best)
        if len(players.networks):
            view, own_spots = table.views[0], table.first_spots[:own]
            look(view, starts.boards[start], table.begun[start], False)
            _judge(starts.boards[start], own_spots, games[start], players, view)
