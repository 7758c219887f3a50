"""The search while the last tiles are drawn: alpha-beta over one deal, down to its endgames.

The deal is open to both players here. Each tries their best few plays by equity, and a pass.
"""

from typing import Annotated, NamedTuple

from feudbot.engine.board import BOARD, PLAYED_BLANK, lay, settlement
from feudbot.engine.endgame import Search, negamax, set_root
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, record
from feudbot.engine.leaves import LeaveTables, value_leaves
from feudbot.engine.plays import NOTHING, PLAY, ceiling, find_plays
from feudbot.engine.rack import BEST, NO_TILE, sort_rack, split_rack
from feudbot.engine.spots import Spots, add_spots, is_stale
from feudbot.engine.transpositions import INFINITY, UNKNOWN
from feudbot.rules import RACK_SIZE
from feudbot.rules.board import MOST_PASSES

MOST_IN_BAG = 7
MOST_TURNS = MOST_IN_BAG * MOST_PASSES + 1  # each tile drawn by itself, after all but the last pass
MOST_CHOICES = 32
PASSING_WIDTH = 3  # a narrower search passes only to end the game, or for want of a play
_HURRIED = 4  # the depth of a deal's endgames, once it has had its share of work
_NO_LIMIT = 1 << 62
_ENDGAME_START = 30  # the work of setting one up

STAGE = record(
    board=BOARD,  # `changed` is all that has changed since the first stage
    choices=(PLAY, MOST_CHOICES + 1),
    racks=("i1", (2, RACK_SIZE)),  # the mover's first
    in_bag="i8",
    passes_left="i8",
)
DRAW = record(
    racks=("i1", (2, RACK_SIZE)),  # the mover's first
    bag=("i1", MOST_IN_BAG),  # drawn from the end
    spread="i8",  # the answer, for the mover
    work="i8",  # that it took
)


class Ground(NamedTuple):
    stages: Annotated[Records, STAGE]  # one for each turn
    first_spots: Spots
    leaves: LeaveTables


@inner
def _list_spots(search: Search, ground: Ground, board: Record) -> int:
    count = 0
    for spot in ground.first_spots:
        search.spots[count] = spot
        count += not is_stale(board, spot)
    return add_spots(board, RACK_SIZE, search.spots, count)


@inner
def _choose(search: Search, ground: Ground, stage: Record, width: int) -> int:
    """Fill `choices` with the best plays by equity, and count them."""
    state, rack, board, choices = search.state[0], search.racks[0, 0], stage.board, stage.choices
    recorder, count = state.recorder, 0
    sort_rack(rack, board, stage.racks[0])
    split_rack(rack, board)
    value_leaves(rack, ground.leaves[0], stage.in_bag, 0)
    recorder.floor, spots = NOTHING, _list_spots(search, ground, board)
    for spot in search.spots[:spots]:
        recorder.count = 0
        if spot.size <= rack.size and ceiling(spot, rack.parts[spot.size, BEST]) > recorder.floor:
            find_plays(search.anagrams, board, spot, rack, recorder, search.plays)
        state.full |= recorder.count > len(search.plays)
        for play in search.plays[: recorder.count]:
            at = count
            while at and choices[at - 1].value < play.value:
                choices[at] = choices[at - 1]
                at -= 1
            choices[at], count = play, min(count + 1, width)
        recorder.floor = choices[count - 1].value if count == width else NOTHING
    state.work += spots >> 4
    return count


@inner
def _advance(index: Numbers, before: Record, after: Record, play: Record, bag: Records) -> None:
    """Make a play or a pass, and draw."""
    after.board, after.in_bag = before.board, before.in_bag
    after.passes_left = before.board.pass_limit if play.places else before.passes_left - 1
    lay(index, after.board, play)
    for line in range(32):
        after.board.changed[line] |= before.board.changed[line]
    for at in range(RACK_SIZE):
        after.racks[0, at], after.racks[1, at] = before.racks[1, at], before.racks[0, at]
    rack, tiles = after.racks[1], play.tiles
    while tiles:
        at, tile = 0, 0 if tiles & PLAYED_BLANK else tiles & 31
        while rack[at] != tile:
            at += 1
        rack[at], tiles = NO_TILE, tiles >> 6
    for at in range(RACK_SIZE):
        if rack[at] == NO_TILE and after.in_bag:
            after.in_bag -= 1
            rack[at] = bag[after.in_bag]


@inner
def _begin_endgame(search: Search, stage: Record) -> None:
    for entry in search.table:  # so that no answer depends on which thread had which deal
        entry.check = entry.proven = entry.effort = 0
    search.plies[0].board = stage.board
    set_root(search, stage.racks, stage.passes_left)
    search.state[0].work += _ENDGAME_START


@inner
def _spread(
    search: Search,
    ground: Ground,
    bag: Records,
    turn: int,
    width: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """What the mover gains, as `negamax` gives it. It means nothing if `plays` got full."""
    state, stage = search.state[0], ground.stages[turn]
    if not stage.passes_left:
        mine = theirs = 0
        for at in range(RACK_SIZE):
            mine += stage.board.points[max(0, stage.racks[0, at])]
            theirs += stage.board.points[max(0, stage.racks[1, at])]
        return settlement(stage.board, False, mine, theirs)
    if not stage.in_bag:
        _begin_endgame(search, stage)
        result, limit = UNKNOWN, state.limit
        while result == UNKNOWN and not state.full:
            if state.work > limit:
                depth, state.limit = min(depth, _HURRIED), _NO_LIMIT
            state.spots_given = _list_spots(search, ground, stage.board)
            result = negamax(search, 0, depth, alpha, beta)
        state.limit = limit
        return result >> 1
    count, best = _choose(search, ground, stage, min(width, MOST_CHOICES)), -INFINITY
    passing = stage.choices[count]
    passing.tiles = passing.score = passing.places = passing.line = 0
    for nth in range(count + (not count or width >= PASSING_WIDTH or stage.passes_left == 1)):
        if best >= beta or state.full:
            break
        play = stage.choices[nth]
        _advance(search.anagrams, stage, ground.stages[turn + 1], play, bag)
        low, high = play.score - beta, play.score - max(alpha, best)
        answer = _spread(search, ground, bag, turn + 1, max(1, width >> 1), depth, low, high)
        best = max(best, play.score - answer)
    return best


@kernel
def search_draws(
    search: Search,
    ground: Ground,
    draws: Annotated[Records, DRAW],
    width: int,
    depth: int,
    share: int,
    work: int,
) -> int:
    """Answer the first draws, each with a `share`, until `work` is done. Returns how many."""
    state, stage = search.state[0], ground.stages[0]
    limit = state.work + work
    for number in range(len(draws)):
        draw, before = draws[number], state.work
        state.limit = before + share
        for at in range(RACK_SIZE):
            stage.racks[0, at], stage.racks[1, at] = draw.racks[0, at], draw.racks[1, at]
        draw.spread = _spread(search, ground, draw.bag, 0, width, depth, -INFINITY, INFINITY)
        draw.work = state.work - before
        if state.full or state.work >= limit:
            return number + (not state.full)
    return len(draws)
