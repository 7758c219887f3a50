"""The endgame search: negamax with alpha-beta over both players' known racks.

It is a principal variation search (PVS): after the first play, a null window asks only whether
another is better. The hash move, which was best the last time, is tried first. Threads share the
work by ABDADA: all search the same tree, and each defers a play that another is searching.

Each ply holds both players' plays. It copies those that the last play left alone, and looks for new
ones only in the spots that it changed.

Depth is counted in points. A ply costs some, and so does the distance from the guess at a play to
the window, so that long shots get little search. At the depth PROOF, nothing is guessed.
"""

from functools import cache
from typing import Annotated, NamedTuple, TypeAlias

import numpy as np

from feudbot.engine.board import BOARD, lay, settlement, turned
from feudbot.engine.kernel import Numbers, Record, Records, inner, kernel, lowest_bit, record
from feudbot.engine.outlook import PARTS, SIDE, guess_at, number_parts, survey
from feudbot.engine.plays import NOTHING, PLAY, RECORDER, Plays, find_plays
from feudbot.engine.rack import BEST, RACK, sort_rack, split_rack
from feudbot.engine.spots import MOST_SPOTS, SPOT, Spots, add_spots
from feudbot.engine.threats import NO_THREAT, THREATS, find_threats, standing_threat
from feudbot.engine.transpositions import (
    ENTRY,
    INFINITY,
    PROOF,
    UNKNOWN,
    entry_for,
    recall,
    remember,
    signature,
)
from feudbot.rules import RACK_SIZE
from feudbot.rules.board import MOST_PASSES

ROOM = 1 << 16  # for plays, to begin with
MOST_PLIES = 2 * RACK_SIZE * MOST_PASSES + 1  # each tile by itself, after all but the last pass
_PLACE = (1 << 32) - 1  # an entry in `order` is a play's rank << 32 | its place in `plays`
# A position's key: a random number for each tile laid, by square and tile, one for each rack, and
# one for the player to move and the passes left.
_RACK_KEYS = 256 * 64
_TURN_KEYS = _RACK_KEYS + 2 * PARTS
_SEARCHING_SLOTS = 1 << 10
_PLY_COST = 4  # in depth. Each two points between a guess and the window cost one more
_CLEAR_CUTOFF = 10  # points above beta: more does not make a play likelier to refute
_SORTED = 48  # in a proof, the plays after so many are tried as they come
_HASH_MOVE_BONUS = 1 << 24  # added to the rank of the play that was best before

PLY = record(
    board=BOARD,
    play=PLAY,  # that led here
    key="i8",
    racks=("i8", 2),  # by number: see outlook.py
    starts=("i8", 2),  # of each player's plays
    ends=("i8", 2),
    passes_left="i8",
)
STATE = record(
    sides=(SIDE, 2),
    recorder=RECORDER,
    threats=THREATS,
    root="i8",  # the ply that is asked about
    spots_given="i8",  # if not 0, `spots` has all of ply 0's, for the next search only
    hash_move="i8",  # the place of the root's play to try first, or -1 to ask the table
    best="i8",  # the place of its best play so far, or -1 while none is above alpha
    gained="i8",  # the result of that play
    work="i8",  # done so far, counted in steps of about equal time
    limit="i8",  # the search gives up when the work passes it
    halted="?",  # or when another thread sets this
    full="?",  # or when `plays` is
)
States: TypeAlias = Annotated[Records, STATE]
Plies: TypeAlias = Annotated[Records, PLY]


@cache
def _keys() -> Numbers:
    return np.random.default_rng(0).integers(2**63, size=_TURN_KEYS + 2 * (MOST_PASSES + 1))


class Search(NamedTuple):
    """Each thread has a search as its memory. They share `table` and `searching`."""

    anagrams: Numbers
    state: States
    plies: Plies
    racks: Annotated[Records, RACK, 2]  # by player and number, each split when it is first met
    spots: Spots
    plays: Plays  # a stack. A play's `value` is the guess at it
    order: Numbers  # the move ordering, as long as `plays`
    caps: Numbers  # for each of `plays`, a proven upper bound
    barred: Annotated[Records, bool]  # for each of `plays`, whether the root may not choose it
    table: Annotated[Records, ENTRY]
    searching: Numbers  # ABDADA's table: the keys of positions that some thread is searching
    keys: Numbers

    @staticmethod
    def new(index: Numbers, table: Records, room: int) -> "Search":
        order, caps = np.empty((2, room), np.int64)
        stack = np.empty(room, PLAY), order, caps, np.zeros(room, bool)
        own = np.zeros(1, STATE), np.zeros(MOST_PLIES, PLY), np.zeros((2, PARTS), RACK)
        shared = table, np.zeros(_SEARCHING_SLOTS, np.int64), _keys()
        return Search(index, *own, np.empty(MOST_SPOTS, SPOT), *stack, *shared)

    def with_room(self) -> "Search":
        """Return this search, or a copy with stacks twice as long if they were full."""
        if not self.state["full"][0]:
            return self
        self.state["full"] = False
        plays, order, caps, barred = (
            np.concatenate([stack, np.zeros_like(stack)])
            for stack in (self.plays, self.order, self.caps, self.barred)
        )
        return self._replace(plays=plays, order=order, caps=caps, barred=barred)


@inner
def set_root(search: Search, racks: Records, passes_left: int) -> None:
    """Begin on the board of ply 0, with the mover's tiles and then the other's."""
    state, root, rack = search.state[0], search.plies[0], search.racks[0, 0]
    state.root, state.hash_move, root.key, root.passes_left = 0, -1, 0, passes_left
    for line in range(32):
        root.board.changed[line] = -1
    for player in range(2):
        sort_rack(rack, root.board, racks[player])
        root.racks[player] = number_parts(state.sides[player], rack, root.board)


@inner
def step(keys: Numbers, plies: Records, ply: int, play: Record) -> None:
    """Prepare the next ply, short of laying the play: the table may know it already."""
    here, following = plies[ply], plies[ply + 1]
    key, tiles, places = here.key, play.tiles, play.places | 0
    while places:
        cell = play.line * 16 + lowest_bit(places)
        key ^= keys[min(cell, turned(cell)) * 64 + (tiles & 63)]
        tiles, places = tiles >> 6, places & places - 1
    following.play, following.key = play, key
    following.racks[0], following.racks[1] = here.racks[0], here.racks[1]
    following.racks[ply & 1] -= play.tally
    # After a play, two passes settle it: whoever passed first would only pass again.
    following.passes_left = min(2, here.board.pass_limit) if play.places else here.passes_left - 1


@inner
def _key(keys: Numbers, here: Record, player: int, passes_left: int) -> int:
    racks = keys[_RACK_KEYS + here.racks[0]] ^ keys[_RACK_KEYS + PARTS + here.racks[1]]
    key: int = here.key ^ racks ^ keys[_TURN_KEYS + passes_left * 2 + player]
    return key


@inner
def _list_plays(search: Search, ply: int, player: int, spots: int) -> None:
    """Push a player's plays, and last a pass."""
    state, here, plays = search.state[0], search.plies[ply], search.plays
    side, recorder, board = state.sides[player], state.recorder, here.board
    rack, count, room = search.racks[player, here.racks[player]], recorder.count, len(plays) - 1
    here.starts[player] = count
    if ply:
        before, lacking = search.plies[ply - 1], ~side.masks[here.racks[player]]
        for at in range(before.starts[player], before.ends[player] - 1):
            old = plays[at]
            plays[min(count, room)] = old
            count += side.masks[old.tally] & lacking | board.changed[old.line] & old.reach == 0
        state.work += before.ends[player] - before.starts[player] >> 7
    recorder.count, tried = count, 0
    for spot in search.spots[:spots]:
        letters = rack.parts[spot.size, BEST].letters
        if spot.size <= rack.size and letters & spot.hook and letters & spot.other_hook:
            find_plays(search.anagrams, board, spot, rack, recorder, plays)
            tried += rack.ways[spot.size]
    for new in plays[count : recorder.count]:
        number = 0
        for kind in range(rack.kinds):
            number += (new.tally >> 4 * kind & 15) * side.steps[kind]
        new.tally = number
    state.work += (recorder.count - count >> 3) + (tried >> 6)
    passing = plays[min(recorder.count, room)]
    passing.tiles = passing.score = passing.tally = passing.places = passing.line = 0
    passing.reach = 0
    recorder.count += 1
    here.ends[player] = recorder.count
    state.full |= recorder.count > room


@inner
def _enter(search: Search, ply: int) -> int:
    """Lay the play that led here, split the racks, and count the spots that it changed."""
    state, here = search.state[0], search.plies[ply]
    state.recorder.floor, state.recorder.count, letters, largest = NOTHING, 0, 0, 0
    if ply:
        here.board = search.plies[ply - 1].board
        state.recorder.count = max(search.plies[ply - 1].ends[0], search.plies[ply - 1].ends[1])
    for player in range(2):
        side, number = state.sides[player], here.racks[player]
        rack = search.racks[player, number]
        if not side.is_split[number]:
            rack.kinds, rack.tally, side.is_split[number] = side.kinds, side.tallies[number], True
            for kind in range(side.kinds):
                rack.tiles[kind] = side.tiles[kind]
            split_rack(rack, here.board)
        letters, largest = letters | rack.parts[1, BEST].letters, max(largest, rack.size)
    here.board.alphabet &= letters
    if ply:
        lay(search.anagrams, here.board, here.play)
    spots: int = state.spots_given
    if not spots:
        spots = add_spots(here.board, largest, search.spots, 0)
    state.work, state.spots_given = state.work + 2 + (spots >> 4), 0
    return spots


@inner
def _best_way_out(search: Search, ply: int) -> int:
    """The score of the mover's best play that goes out, or -1."""
    here, best = search.plies[ply], -1
    for play in search.plays[here.starts[ply & 1] : here.ends[ply & 1]]:
        best = max(best, play.score if play.tally == here.racks[ply & 1] else -1)
    return best


@inner
def _ends_game(here: Record, player: int, play: Record) -> bool:
    ends: bool = play.tally == here.racks[player] or (not play.places and here.passes_left == 1)
    return ends


@inner
def _rank(
    search: Search, ply: int, proving: bool, alpha: int, beta: int, hash_move: int
) -> tuple[int, int]:
    """Guess at the plays that could beat `alpha`, and put them in `order`.

    Returns where they end, and the highest cap among the others. A play that ends the game is
    worth just its cap.
    """
    state, here, me, plays = search.state[0], search.plies[ply], ply & 1, search.plays
    mine, theirs, board = state.sides[me], state.sides[1 - me], here.board
    rack, other, factor = here.racks[me], here.racks[1 - me], board.going_out_factor
    answers = plays[here.starts[1 - me] : here.ends[1 - me] - 1]
    find_threats(state.threats, board, answers, other)
    end, rest, surveyed, root = here.starts[me], -INFINITY, False, ply == state.root
    for at in range(here.starts[me], here.ends[me]):
        play = plays[at]
        if root and search.barred[at]:
            continue
        kept, cap, threat = rack - play.tally, INFINITY, standing_threat(state.threats, play)
        ends = _ends_game(here, me, play)
        if ends:
            cap = play.score + settlement(board, not kept, mine.points[kept], theirs.points[other])
        elif threat != NO_THREAT:
            cap = play.score - threat - settlement(board, True, 0, mine.points[kept])
        if cap <= alpha:
            rest = max(rest, cap)
            continue
        guess, haste = cap, INFINITY if cap >= beta else 0
        if not ends:
            if not surveyed:
                survey(mine, plays[here.starts[me] : here.ends[me] - 1], rack)
                survey(theirs, answers, other)
                state.work += here.ends[me] - here.starts[me] + len(answers) >> 6
            guess, haste = guess_at(play, mine, kept, theirs, other, factor)
            guess, surveyed = min(guess, cap), True
        # Of the plays that look good enough, one that ends the game soon is the least to prove.
        # A guess prefers it too, since the proof will follow its choices.
        rank = min(guess, beta + _CLEAR_CUTOFF) + haste
        if not proving:
            rank = rank + INFINITY if guess >= beta else guess
        first = (
            at == state.hash_move if root and state.hash_move >= 0 else signature(play) == hash_move
        )
        play.value, search.caps[at] = guess, cap
        search.order[end] = rank + first * _HASH_MOVE_BONUS << 32 | at
        end += 1
    state.work += end - here.starts[me] >> 5
    return end, rest


@inner
def _bring_forward(order: Numbers, at: int, end: int) -> None:
    """One step of a selection sort, since most searches stop after the first few plays."""
    best = at
    for other in range(at + 1, end):
        best = other if order[other] > order[best] else best
    order[best], order[at] = order[at], order[best]


@inner
def _open(search: Search, ply: int, beta: int) -> int:
    """List both players' plays. Returns a result if going out reaches `beta`, or else UNKNOWN."""
    state, here, me, spots = search.state[0], search.plies[ply], ply & 1, _enter(search, ply)
    for player in (me, 1 - me):
        _list_plays(search, ply, player, spots)
        if state.full:
            break
        out = _best_way_out(search, ply) if player == me and ply != state.root else -1
        if out >= 0:
            out += settlement(here.board, True, 0, state.sides[1 - me].points[here.racks[1 - me]])
            if out >= beta:
                return 2 * out + 1
    return UNKNOWN


@kernel
def negamax(search: Search, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Return the result (see transpositions.py) for the mover, or UNKNOWN on giving up.

    It fails soft: a spread of at most `alpha` is an upper bound, one of at least `beta` a lower
    bound, and one between them the value. The root gives up only through its children, so at
    depth 0 it answers unless `plays` is full.
    """
    state, here, me, order = search.state[0], search.plies[ply], ply & 1, search.order
    key = _key(search.keys, here, me, here.passes_left)
    root, work_before = ply == state.root, state.work
    result, hash_move = recall(entry_for(search.table, key), key, depth, alpha, beta)
    if not root and (result != UNKNOWN or state.work > state.limit or state.halted):
        return result
    for fewer in range(here.passes_left - 1 if root else 0, 0, -1):  # as `step` counted them
        if hash_move < 0:
            other = _key(search.keys, here, me, fewer)
            _, hash_move = recall(entry_for(search.table, other), other, depth, alpha, beta)
    result = _open(search, ply, beta)
    if result != UNKNOWN:
        remember(search.table, key, result, depth, alpha, beta, -1, 0)
    if result != UNKNOWN or state.full:
        return result
    end, best = _rank(search, ply, depth == PROOF, alpha, beta, hash_move)
    if root:
        state.best, state.limit = -1, state.limit + state.work - work_before

    all_proven, floor, turn, deferred = 1, alpha, here.starts[me], end
    while turn < end:
        if depth < PROOF or turn < here.starts[me] + _SORTED:
            _bring_forward(order, turn, deferred)
        at, first = order[turn] & _PLACE, turn == here.starts[me]
        play, cap, guess = search.plays[at], search.caps[at], int(search.plays[at].value)
        cost = _PLY_COST + (max(0, floor - guess, guess - beta) >> 1) if depth < PROOF else 0
        if cap <= floor or _ends_game(here, me, play):
            spread, is_proven = cap, 1
        elif cost > depth:
            spread, is_proven = guess, 0
            if not first and turn < deferred:  # the rest are longer shots still
                turn = deferred - 1
        else:
            step(search.keys, search.plies, ply, play)
            child = _key(
                search.keys, search.plies[ply + 1], 1 - me, search.plies[ply + 1].passes_left
            )
            slot = child & _SEARCHING_SLOTS - 1
            if not first and turn < deferred and search.searching[slot] == child:
                deferred -= 1  # ABDADA: another thread is there, so come back to it last
                order[turn], order[deferred] = order[deferred], order[turn]
                continue
            search.searching[slot] = child
            # PVS: after the first play, ask only if this one is better. If it is, ask how good.
            window_top, left = beta if first else floor + 1, depth - cost
            while True:
                result = negamax(search, ply + 1, left, play.score - window_top, play.score - floor)
                spread, is_proven = play.score - (result >> 1), result & 1
                if result == UNKNOWN or not window_top <= spread < beta:
                    break
                if root:
                    state.best, state.gained = at, 2 * spread + is_proven
                window_top = beta
            search.searching[slot] = 0
            if result == UNKNOWN:
                return UNKNOWN
        all_proven, best, turn = all_proven & is_proven, max(best, spread), turn + 1
        if spread > floor:
            floor, hash_move = spread, signature(play)
            if root:
                state.best, state.gained = at, 2 * spread + is_proven
        if spread >= beta:
            all_proven = is_proven
            break
    # Plays that were guessed to lie far outside the window were not searched, so fail hard.
    result = 2 * best + 1 if all_proven else 2 * max(alpha, min(best, beta))
    if not root:
        remember(search.table, key, result, depth, alpha, beta, hash_move, state.work - work_before)
    return result
