"""The endgame search: alpha-beta over both players' known racks.

Each ply keeps both players' plays. It copies those that the last play left alone, and looks for
new ones only in the spots that it changed.
"""

from functools import cache
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from feudbot.engine.board import BOARD, lay, settlement, turned
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, lowest_bit, record
from feudbot.engine.plays import HUNT, NOTHING, PLAY, Plays, find_plays
from feudbot.engine.rack import BEST, RACK, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots
from feudbot.engine.threats import GOES_OUT, THREATS, find_threats, standing_threat, tally_points
from feudbot.engine.transpositions import (
    ENTRY,
    INFINITY,
    UNKNOWN,
    empty_table,
    entry_for,
    recall,
    remember,
    signature,
)
from feudbot.rules import RACK_SIZE
from feudbot.rules.board import MOST_PASSES

MOST_PLIES = 2 * RACK_SIZE * MOST_PASSES + 1  # each tile by itself, after all but the last pass
_TALLY_TOPS = 0x8888888  # the top bit of each count: a borrow from it shows a missing tile
# An entry in `order` is a guess at the play's value, then CAPPED if that is a proven upper bound,
# then the play's place in `plays`.
GUESS_SHIFT, CAPPED = 32, 1 << 31
_FIRST = 4 * INFINITY << GUESS_SHIFT  # added to the play that was best last time
# A position's key: a random number for each tile laid, by player, square and tile, and one for
# the player to move and the passes left.
_TILE_KEYS, _TURN_KEYS = 2 * 256 * 64, 2 * (MOST_PASSES + 1)

PLY = record(
    board=BOARD,
    play=PLAY,  # that led here
    best=PLAY,
    key="i8",
    tallies=("i8", 2),
    starts=("i8", 2),  # of each player's plays
    ends=("i8", 2),
    passes_left="i8",
)
STATE = record(
    racks=(RACK, 2),
    hunt=HUNT,
    threats=THREATS,
    root="i8",  # the ply that is asked about
    work="i8",  # done so far, counted in steps of about equal time
    limit="i8",  # the search gives up when the work passes it
    full="?",  # or when `plays` is
)
States: TypeAlias = Annotated[Records, STATE]
Plies: TypeAlias = Annotated[Records, PLY]


@cache
def _keys() -> Numbers:
    return np.random.default_rng(0).integers(2**63, size=_TILE_KEYS + _TURN_KEYS)


class Search(NamedTuple):
    anagrams: Numbers
    state: States
    plies: Plies
    spots: Spots
    plays: Plays  # a stack
    order: Numbers  # beside `plays`
    barred: Annotated[Records, bool]  # beside `plays`: those that the root may not choose
    table: Annotated[Records, ENTRY]
    keys: Numbers

    @staticmethod
    def new(index: Numbers, work: float, room: int) -> "Search":
        stack = np.empty(room, PLAY), np.empty(room, np.int64), np.zeros(room, bool)
        plies, spots = np.zeros(MOST_PLIES, PLY), np.empty(MOST_SPOTS, SPOT)
        return Search(index, np.zeros(1, STATE), plies, spots, *stack, empty_table(work), _keys())


@inner
def step(keys: Numbers, plies: Records, ply: int, play: Record) -> None:
    """Prepare the next ply, short of laying the play: the table may know it already."""
    here, following = plies[ply], plies[ply + 1]
    key, tiles, places = here.key, play.tiles, play.places | 0
    while places:
        cell = play.line * 16 + lowest_bit(places)
        key ^= keys[((ply & 1) * 256 + min(cell, turned(cell))) * 64 + (tiles & 63)]
        tiles, places = tiles >> 6, places & places - 1
    following.play, following.key = play, key
    following.tallies[0], following.tallies[1] = here.tallies[0], here.tallies[1]
    following.tallies[ply & 1] -= play.tally
    # After a play, two passes settle it: whoever passed first would only pass again.
    following.passes_left = min(2, here.board.pass_limit) if play.places else here.passes_left - 1


@inner
def _list_plays(search: Search, ply: int, player: int, spots: int) -> None:
    """Push a player's plays, valued by their score and the points that they get rid of."""
    state, here, plays = search.state[0], search.plies[ply], search.plays
    rack, hunt, board = state.racks[player], state.hunt, here.board
    here.starts[player] = hunt.count
    if ply:
        before = search.plies[ply - 1]
        for at in range(before.starts[player], before.ends[player]):
            old = plays[at]
            held = (rack.tally | _TALLY_TOPS) - old.tally & _TALLY_TOPS == _TALLY_TOPS
            plays[min(hunt.count, len(plays) - 1)] = old
            hunt.count += held & (board.changed[old.line] & old.reach == 0) & (old.places != 0)
        state.work += before.ends[player] - before.starts[player] >> 7
    copied, tried = hunt.count, 0
    for spot in search.spots[:spots]:
        letters = rack.parts[spot.size, BEST].letters
        if spot.size <= rack.size and letters & spot.hook and letters & spot.other_hook:
            find_plays(search.anagrams, board, spot, rack, hunt, plays)
            tried += rack.ways[spot.size]
    for new in plays[copied : hunt.count]:
        new.value = new.score + tally_points(board, rack, new.tally)
    state.work += (hunt.count - copied >> 3) + (tried >> 6)
    passing = plays[min(hunt.count, len(plays) - 1)]
    passing.tiles = passing.score = passing.tally = passing.places = passing.line = 0
    passing.value = passing.reach = 0
    hunt.count += 1
    here.ends[player] = hunt.count
    state.full |= hunt.count >= len(plays)


@inner
def _enter(search: Search, ply: int) -> int:
    """Lay the play that led here, split the racks, and count the spots that it changed."""
    state, here = search.state[0], search.plies[ply]
    state.hunt.floor, state.hunt.count, letters, largest = NOTHING, 0, 0, 0
    if ply:
        here.board = search.plies[ply - 1].board
        state.hunt.count = max(search.plies[ply - 1].ends[0], search.plies[ply - 1].ends[1])
    for player in range(2):
        rack = state.racks[player]
        rack.tally = here.tallies[player]
        split_rack(rack, here.board)
        letters, largest = letters | rack.parts[1, BEST].letters, max(largest, rack.size)
    here.board.alphabet &= letters
    if ply:
        lay(search.anagrams, here.board, here.play)
    spots = add_spots(here.board, largest, search.spots, 0)
    state.work += 2 + (spots >> 4)
    return spots


@inner
def _best_way_out(search: Search, ply: int) -> int:
    """The place of the mover's best play that goes out, or -1."""
    here, best = search.plies[ply], -1
    for at in range(here.starts[ply & 1], here.ends[ply & 1]):
        play = search.plays[at]
        if play.tally == here.tallies[ply & 1] and (
            best < 0 or play.score > search.plays[best].score
        ):
            best = at
    return best


@inner
def _guess(search: Search, ply: int, mine: int, theirs: int, favourite: int) -> None:
    """Fill `order`, by each play and the best answer that it leaves standing.

    A CAPPED guess is never too low, and is exact if the play ends the game.
    """
    state, here, me = search.state[0], search.plies[ply], ply & 1
    board, answers = here.board, search.plays[here.starts[1 - me] : here.ends[1 - me] - 1]
    find_threats(state.threats, board, state.racks[1 - me], answers)
    for at in range(here.starts[me], here.ends[me]):
        play = search.plays[at]
        kept, answer = mine - int(play.value) + play.score, standing_threat(state.threats, play)
        if play.tally == here.tallies[me]:
            entry = play.score + settlement(board, True, 0, theirs) << GUESS_SHIFT | CAPPED
        elif not play.places and here.passes_left == 1:
            entry = settlement(board, False, mine, theirs) << GUESS_SHIFT | CAPPED
        elif answer.value >= GOES_OUT:
            entry = (
                play.score - answer.score - settlement(board, True, 0, kept) << GUESS_SHIFT | CAPPED
            )
        else:
            entry = play.score - kept + theirs - int(answer.value) << GUESS_SHIFT
        first = favourite >= 0 and signature(play) == favourite
        search.order[at] = entry + at + first * _FIRST


@inner
def _take_next(order: Numbers, at: int, end: int) -> int:
    """One step of a selection sort, since most searches stop after the first few plays."""
    best = at
    for other in range(at + 1, end):
        best = other if order[other] > order[best] else best
    entry: int = order[best]
    order[best] = order[at]
    order[at] = entry - _FIRST if entry > _FIRST >> 1 else entry
    return int(order[at])


@kernel
def negamax(search: Search, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The result (see transpositions.py) for the player to move, or UNKNOWN on giving up.

    It fails soft: a spread of at most `alpha` is an upper bound, one of at least `beta` a lower
    bound, and one between them the value, which `here.best` gains. Beyond `depth` plies it guesses.
    The root gives up only through its children, so at depth 0 it answers unless `plays` is full.
    """
    state, here, me = search.state[0], search.plies[ply], ply & 1
    key, root = here.key ^ search.keys[_TILE_KEYS + here.passes_left * 2 + me], ply == state.root
    entry, favourite = entry_for(search.table, key), signature(here.best) if root else -1
    if entry.key == key and not root:
        known, favourite = recall(entry, depth, alpha, beta), entry.best
        if known != UNKNOWN:
            return known
    if state.work > state.limit and not root:
        return UNKNOWN
    work_before, spots = state.work, _enter(search, ply)
    mine = state.racks[me].parts[state.racks[me].size, 0].points | 0
    theirs = state.racks[1 - me].parts[state.racks[1 - me].size, 0].points | 0
    for player in (me, 1 - me):
        _list_plays(search, ply, player, spots)
        if state.full:
            return UNKNOWN
        out = _best_way_out(search, ply) if player == me and not root else -1
        if out >= 0:
            spread = search.plays[out].score + settlement(here.board, True, 0, theirs)
            if spread >= beta:
                return int(2 * spread + 1)
    _guess(search, ply, mine, theirs, favourite)

    best, best_at, proven, floor = -INFINITY, here.ends[me] - 1, 1, alpha
    for turn in range(here.starts[me], here.ends[me]):
        ordered = _take_next(search.order, turn, here.ends[me])
        at, guess = ordered & CAPPED - 1, ordered >> GUESS_SHIFT
        play = search.plays[at]
        if root and search.barred[at]:
            continue
        ends = play.tally == here.tallies[me] or (not play.places and here.passes_left == 1)
        if ends or (ordered & CAPPED and guess <= floor):
            spread, sure = guess, 1
        elif not depth:
            spread, sure = guess, 0
        else:
            step(search.keys, search.plies, ply, play)
            # After the first play, only ask whether this one is better. If it is, ask how good.
            ceiling = beta if best == -INFINITY else floor + 1
            while True:
                result = negamax(
                    search, ply + 1, depth - 1, play.score - ceiling, play.score - floor
                )
                if result == UNKNOWN:
                    return UNKNOWN
                spread, sure = play.score - (result >> 1), result & 1
                if not ceiling <= spread < beta:
                    break
                ceiling = beta
        proven &= sure
        if spread > best:
            best, best_at, floor = spread, at, max(floor, spread)
        if spread >= beta:
            proven = sure
            break
        if not depth and not sure and not favourite >= 0:
            break
    here.best = search.plays[best_at]
    if not root:
        work = state.work - work_before
        remember(
            search.table, key, 2 * best + proven, depth, alpha, beta, signature(here.best), work
        )
    return 2 * best + proven
