"""The kernel in which the network plays whole games, and notes what it saw."""

from typing import Annotated, NamedTuple

import numpy as np

from feudbot.engine.best import Scratch, best_plays
from feudbot.engine.board import BOARD, Boards, lay
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, record
from feudbot.engine.leaves import LeaveTables, value_leaves
from feudbot.engine.network import NOW, VIEW, Networks, Views, encode, evaluate, weigh_board
from feudbot.engine.plays import NOTHING, PLAY, Plays, ceiling, find_plays
from feudbot.engine.rack import BEST, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots, renew_spots
from feudbot.engine.turn import GAME, Games, consider_swaps, finish_turn, look, tiles_of, weigh_rack
from feudbot.rules import RACK_SIZE
from feudbot.rules.tiles import MOST_TILES

_MOST_JUDGED, _MARGIN = 6, 9.0  # moves, and the points of equity that they may lie behind the best
_OTHER_DRAWS = 5  # against which a rack's luck is measured
_EXPLORING = 0.25  # of the turns take any of the judged moves, so that poor ones are seen too
LOTS = 2 + _OTHER_DRAWS * RACK_SIZE  # random numbers for one turn

NOTE = record(
    lead="f4",  # the first player's, after the turn
    luck="f4",  # what the mover owes to the draw, less what exploring gave away
)


class Side(NamedTuple):
    leaves: LeaveTables
    networks: Networks


class Table(NamedTuple):
    """The working memory. The first board and its spots are the game's, and the second a trial."""

    boards: Boards
    spots: Spots
    trial_spots: Spots
    trial: Games
    plays: Plays
    choices: Plays
    views: Views
    pool: Numbers

    @staticmethod
    def new() -> "Table":
        spots, plays = np.empty((2, MOST_SPOTS), SPOT), np.empty((2, 4096), PLAY)
        boards, trial, view = np.empty(2, BOARD), np.empty(1, GAME), np.empty(1, VIEW)
        pool = np.empty(MOST_TILES, np.int64)
        return Table(boards, spots[0], spots[1], trial, plays[0], plays[1], view, pool)


class Diary(NamedTuple):
    """A row for each game and a column for each turn. In a match there are no columns."""

    notes: Annotated[Records, NOTE, 2]
    inputs: Annotated[Records, np.float32, 4]  # blind to the other rack, and not
    lots: Annotated[Records, np.float64, 3]


@inner
def _usual_equity(
    index: Numbers, table: Table, count: int, scratch: Scratch, leaves: Record, lots: Records
) -> float:
    """The mean best equity of other racks that the next player could have drawn, by the view."""
    view, rack, pool, tiles = table.views[0], scratch.rack[0], table.pool, scratch.tiles
    size, kept, total = 0, 0, 0.0
    for code in range(32):
        for _ in range(view.pool[code]):
            pool[size], size = code, size + 1
        for _ in range(view.known[1, code]):
            tiles[kept], kept = code, kept + 1
    for draw in range(_OTHER_DRAWS):
        for at in range(RACK_SIZE - kept):
            other = at + int(lots[draw * RACK_SIZE + at] * (size - at))
            pool[at], pool[other] = pool[other], pool[at]
            tiles[kept + at] = pool[at]
        sort_rack(rack, table.boards[0], tiles)
        split_rack(rack, table.boards[0])
        value_leaves(rack, leaves, view.in_bag, 0)
        best_plays(index, table.boards, table.spots, count, scratch, table.choices[:1])
        total += max(table.choices[0].value, _best_swap(rack, view.in_bag))
    return total / _OTHER_DRAWS


@inner
def _best_swap(rack: Record, in_bag: int) -> float:
    best: float = rack.parts[0, 0].leave
    for size in range(rack.size + 1 if in_bag >= RACK_SIZE else 0):
        for place in range(rack.ways[size]):
            best = max(best, rack.parts[size, place].swap_leave)
    return best


@inner
def _shortlist(
    index: Numbers, table: Table, count: int, scratch: Scratch, leaves: Record, game: Record
) -> tuple[int, float]:
    """Fill `choices` with the best moves by equity. Return how many, and the rack's equity."""
    board, rack, recorder = table.boards[0], scratch.rack[0], scratch.recorder[0]
    plays, choices = table.plays, table.choices
    weigh_rack(board, game, leaves, rack)
    best_plays(index, table.boards, table.spots, count, scratch, choices[:1])
    equity = max(choices[0].value, _best_swap(rack, game.in_bag))
    floor = choices[0].value - _MARGIN
    recorder.best_only, recorder.floor, recorder.count = False, floor, 0
    for spot in table.spots[:count]:
        if spot.size <= rack.size and ceiling(spot, rack.parts[spot.size, BEST]) > floor:
            find_plays(index, board, spot, rack, recorder, plays)
    found, recorder.best_only = min(recorder.count, len(plays) - 1), True
    if not found or (game.in_bag >= RACK_SIZE and game.passes + 1 < board.pass_limit):
        swap, found = plays[found], found + 1
        swap.score = swap.places = swap.tally = swap.line = 0
        consider_swaps(rack, leaves, game, swap, False)
    for rank in range(_MOST_JUDGED):
        best = 0
        for at in range(found):
            best = at if plays[at].value > plays[best].value else best
        if rank and plays[best].value < choices[0].value - _MARGIN:
            return rank, equity
        choices[rank] = plays[best]
        plays[best].value = NOTHING
    return _MOST_JUDGED, equity


@inner
def _worth(
    index: Numbers, table: Table, count: int, scratch: Scratch, side: Side, play: Record
) -> float:
    """Make a move in the trial game, and return what it gains by the end."""
    table.boards[1] = table.boards[0]
    board, game, view = table.boards[1], table.trial[0], table.views[0]
    before, sign = game.lead, 1 - 2 * (game.turns & 1)
    tiles_of(scratch.rack[0], play.tally, scratch.tiles)
    finish_turn(board, game, play, scratch.tiles)
    gain: float = sign * (game.lead - before)
    if game.over:
        return gain
    lay(index, board, play)
    count = renew_spots(board, table.spots, count, table.trial_spots)
    look(view, board, game, False)
    encode(view, board, side.leaves[0], side.networks[NOW], table.trial_spots[:count])
    weigh_board(view, side.networks[NOW])
    return gain + evaluate(view, side.networks[NOW])[0]


@kernel
def play_by_network(
    index: Numbers,
    empty: Boards,
    first: Side,
    second: Side,
    table: Table,
    scratch: Scratch,
    games: Games,
    diary: Diary,
) -> None:
    """Play the games to the end, choosing each move by its score and the network's outlook."""
    board, view, choices = table.boards[0], table.views[0], table.choices
    for number in range(len(games)):
        game, table.boards[0] = games[number], empty[0]
        count = add_spots(board, RACK_SIZE, table.spots, 0)
        while not game.over:
            side, turn = second if game.turns & 1 else first, game.turns
            leaves, is_noted = side.leaves[0], turn < diary.notes.shape[1]
            is_drawn, luck = is_noted and turn > 0 and game.in_bag > 0, 0.0
            if is_drawn:
                lots = diary.lots[number, turn, 2:]
                luck -= _usual_equity(index, table, count, scratch, leaves, lots)
            judged, equity = _shortlist(index, table, count, scratch, leaves, game)
            luck += equity if is_drawn else 0.0
            chosen = 0
            for at in range(judged if judged > 1 else 0):
                table.trial[0] = game
                choices[at].value = _worth(index, table, count, scratch, side, choices[at])
                chosen = at if choices[at].value > choices[chosen].value else chosen
            if is_noted and game.in_bag and diary.lots[number, turn, 0] < _EXPLORING:
                best, chosen = chosen, int(diary.lots[number, turn, 1] * judged)
                luck -= choices[best].value - choices[chosen].value
            tiles_of(scratch.rack[0], choices[chosen].tally, scratch.tiles)
            finish_turn(board, game, choices[chosen], scratch.tiles)
            lay(index, board, choices[chosen])
            count = renew_spots(board, table.spots, count, table.spots)
            if not is_noted:
                continue
            diary.notes[number, turn].lead, diary.notes[number, turn].luck = game.lead, luck
            for sight in range(0 if game.over else 2):
                look(view, board, game, sight == 1)
                encode(view, board, leaves, side.networks[NOW], table.spots[:count])
                for at in range(len(view.inputs)):
                    diary.inputs[number, turn, sight, at] = view.inputs[at]
