"""What a board offers each player, estimated from its spots without looking up a word.

Each spot gets a rough chance that the player can fill it, and a rough score. The chance treats a
word's letters as independent: it multiplies how well each cell's letters suit that place in a
word, and how likely the player is to hold them. The result is a few curves, of the chance to score
at least so much. They mean the same in every language and on every layout.
"""

import numpy as np

from feudbot.engine.board import NO_CROSS_WORD, turned
from feudbot.engine.kernel import Record, Records, inner, lowest_bit, record
from feudbot.engine.spots import extra_weight
from feudbot.rules import RACK_SIZE

# A letter's role is its place in a word of 2, of 3, of 4 or 5, or of more letters.
ROLES = 16
ROLE = np.array(
    [
        [
            (0, 0, 0, 2, 5, 5, 10)[min(length, 6)]
            + (at if length < 4 or at < 2 else max(2, at + 5 - length)) * (at < length)
            for at in range(16)
        ]
        for length in range(16)
    ],
    np.int8,
)

_SCORES = (11, 15, 19, 23, 27, 32, 37, 43, 50, 58, 67, 77, 89, 104, 124, 150)  # a curve's steps
STEPS = len(_SCORES)
_STEP = np.array(np.searchsorted(_SCORES, range(_SCORES[-1] + 1), "right") - 1, np.int8)
_TOP_SCORE = _SCORES[-1]
# The kinds of play: 1 or 2 tiles, 3 or 4, 5 or 6, the whole rack, and a longer form of a word.
KINDS, _WHOLE_RACK, _EXTENSION = 5, 3, 4
CURVES = 2 * KINDS  # for both players
_DEAR = 4  # points: such a tile on a spot's heaviest cell counts as a play of its own
_BLANK_USE = 0.15  # a blank is kept for better things, so it counts as this much of each letter
_LONGER_FORMS = 0.15  # for a word, against the words that one letter begins or ends
_LONGEST_AFFIX, _MOST_THROUGH = 4, 3  # tiles; spots beyond these are seldom filled
_TINY = 1e-6

CELL = record(
    fit=("f4", 2 * ROLES),  # by player and role: how well the letters allowed here suit it
    held=("f4", 2),  # the chance of holding one of them
    points=("f4", 2),
    dear_share=("f4", 2),
    dear_points=("f4", 2),
)
PROSPECTS = record(
    # Given, by player:
    tiles=("f4", (2, 32)),  # how many of each the rack is expected to hold
    size=("i4", 2),
    # Working memory:
    letters=("f4", (32, 2 * ROLES)),  # as CELL's fit, for each letter by itself
    held=("f4", (2, 32)),
    words=("f4", (2, 16)),  # by length: how many the rack would make, if it had tiles enough
    orders=("f4", (2, RACK_SIZE + 1)),  # by size: the correction for drawing without putting back
    free=CELL,
    cells=(CELL, 512),
    taken=("i4", 32),  # for each line, a mask of places
    special=("i4", 32),  # those with a tile, a cross-word or a letter bonus
    lines=("f4", (STEPS, 32 * CURVES)),
    # Found, by step, player and kind:
    chances=("f4", (STEPS, CURVES)),  # each line offers its likeliest spot
    counts=("f4", (STEPS, CURVES)),  # all spots added up
)


@inner
def _weigh_cell(view: Record, board: Record, allowed: int, cell: Record) -> None:
    fit, letters = cell.fit, allowed | 0
    for at in range(2 * ROLES):
        fit[at] = _TINY
    while letters:
        letter = view.letters[lowest_bit(letters)]
        letters &= letters - 1
        for at in range(2 * ROLES):
            fit[at] += letter[at]
    for player in range(2):
        missed, total, points, dear, dear_points = 1.0, _TINY, 0.0, _TINY, 0.0
        letters = allowed | 0
        while letters:
            code = lowest_bit(letters)
            letters &= letters - 1
            held, worth = view.held[player, code], board.points[code]
            missed, total, points = missed * (1 - held), total + held, points + held * worth
            dear += held * (worth >= _DEAR)
            dear_points += held * (worth >= _DEAR) * worth
        cell.held[player], cell.points[player] = 1 - missed + _TINY, points / total
        cell.dear_share[player], cell.dear_points[player] = dear / total, dear_points / dear


@inner
def _weigh_racks(view: Record, board: Record, language: Record) -> None:
    for player in range(2):
        for code in range(1, 32):
            count = view.tiles[player, code]
            held = min(1.0, count / (1 + 0.5 * count * (count < 1)))
            view.held[player, code] = held
            usable = np.float32(held + 0.25 * max(0.0, count - 1))
            usable += np.float32(_BLANK_USE * view.tiles[player, 0])
            for role in range(ROLES):
                view.letters[code, player * ROLES + role] = usable * language.fit[code, role]
    _weigh_cell(view, board, board.alphabet, view.free)
    for player in range(2):
        for length in range(2, 16):
            words = language.words[length] * 1.0
            for at in range(length):
                words *= view.free.fit[player * ROLES + ROLE[length, at]]
            view.words[player, length] = words
        orders, size = 1.0, view.size[player]
        for drawn in range(RACK_SIZE):
            orders *= max(0, size - drawn) / max(1, size)
            view.orders[player, drawn + 1] = orders


@inner
def _weigh_board(view: Record, board: Record) -> None:
    for line in range(32):
        taken = special = 0
        for place in range(15):
            cell = line * 16 + place
            taken |= (board.tiles[cell] != 0) << place
            special |= (board.letter_bonus[cell] > 1) << place
            if board.cross_points[cell] != NO_CROSS_WORD and not board.tiles[cell]:
                special |= 1 << place
                if board.allowed[cell]:
                    _weigh_cell(view, board, board.allowed[cell], view.cells[cell])
        view.taken[line], view.special[line] = taken, special | taken


@inner
def _note(view: Record, line: int, curve: int, score: float, chance: float) -> None:
    step = _STEP[min(int(score), _TOP_SCORE)]
    if step >= 0:
        at = line * CURVES + curve
        view.lines[step, at] = max(view.lines[step, at], np.float32(chance))
        view.counts[step, curve] += np.float32(chance)


@inner
def _one_tile(view: Record, board: Record, spot: Record, cell: int) -> None:
    """The cross-checks of both directions say just which letters fit."""
    letters = board.allowed[cell] & board.allowed[turned(cell)] | 0
    weight = spot.factor + spot.extra[0]
    while letters:
        code = lowest_bit(letters)
        letters &= letters - 1
        for player in range(2):
            curve = player * KINDS + (_WHOLE_RACK if view.size[player] == 1 else 0)
            score = float(spot.base + weight * board.points[code])
            _note(view, cell >> 4, curve, score, float(view.held[player, code]))


@inner
def _note_play(
    view: Record,
    spot: Record,
    player: int,
    kind: int,
    words: float,
    held: float,
    score: float,
    heaviest: int,
    dearest: Record,
) -> None:
    """Note a spot's usual play, and the one with a dear tile on its heaviest cell."""
    if spot.size == view.size[player] and kind != _EXTENSION:
        kind = _WHOLE_RACK
    line, curve = spot.start >> 4, player * KINDS + kind
    # However many words fit, they all need the same few hooks.
    words *= view.orders[player, spot.size]
    chance = words * held / (words + held)
    _note(view, line, curve, score, chance)
    more = heaviest * (dearest.dear_points[player] - dearest.points[player])
    _note(view, line, curve, score + more, chance * dearest.dear_share[player] * (more > 2))


@inner
def _several_tiles(view: Record, board: Record, language: Record, spot: Record, stem: int) -> None:
    """`stem` is a mask of places to pass over: all of a word but its letter by the new tiles.

    One walk serves both players. Names that end in 0 or 1 are theirs.
    """
    line, first, size, free = spot.start >> 4, spot.start & 15, spot.size | 0, view.free
    length, factor = size + 1 if stem else spot.length | 0, spot.factor | 0
    places = view.special[line] & (1 << spot.length) - 1 << first & ~stem
    kind, share = size - 1 >> 1, 1.0
    if stem:
        is_suffix = stem >> first & 1
        beside = spot.start + (spot.length - size if is_suffix else size - 1)
        share = _LONGER_FORMS if board.allowed[turned(beside)] else _LONGER_FORMS / 4
        first, kind = first + is_suffix * (spot.length - length), _EXTENSION
    words0, words1 = view.words[0, length] * share, view.words[1, length] * share
    usual0, usual1 = free.points[0] * 1.0, free.points[1] * 1.0
    score0, score1 = spot.base + factor * size * usual0, spot.base + factor * size * usual1
    held0 = held1 = 1.0
    heaviest, dearest = factor, free
    while places:
        place = lowest_bit(places)
        places &= places - 1
        cell, role = line * 16 + place & 511, ROLE[length & 15, place - first & 15] & ROLES - 1
        if board.tiles[cell]:
            fit = language.fit[board.tiles[cell] & 31, role]
            words0 *= fit / free.fit[role]
            words1 *= fit / free.fit[ROLES + role]
            continue
        here = free
        if board.cross_points[cell] != NO_CROSS_WORD:
            here = view.cells[cell]
            words0 *= here.fit[role] / free.fit[role]
            words1 *= here.fit[ROLES + role] / free.fit[ROLES + role]
            held0 *= here.held[0]
            held1 *= here.held[1]
        weight = factor + extra_weight(board, cell, factor)
        score0 += weight * here.points[0] - factor * usual0
        score1 += weight * here.points[1] - factor * usual1
        if weight > heaviest:
            heaviest, dearest = weight, here
    if size <= view.size[0]:
        _note_play(view, spot, 0, kind, words0, held0, score0, heaviest, dearest)
    if size <= view.size[1]:
        _note_play(view, spot, 1, kind, words1, held1, score1, heaviest, dearest)


@inner
def _join_lines(view: Record) -> None:
    """Turn chances at a score into chances from that score up, and take the lines together."""
    for step in range(STEPS - 2, -1, -1):
        row, above = view.lines[step], view.lines[step + 1]
        for at in range(32 * CURVES):
            row[at] = max(row[at], above[at])
        for curve in range(CURVES):
            view.counts[step, curve] += view.counts[step + 1, curve]
    for step in range(STEPS):
        row, lines = view.lines[step], 16
        while lines:
            other = row[lines * CURVES :]
            for at in range(lines * CURVES):
                row[at] += other[at] - row[at] * other[at]
            lines >>= 1
        for curve in range(CURVES):
            view.chances[step, curve] = row[curve]


@inner
def find_prospects(view: Record, board: Record, language: Record, spots: Records) -> None:
    _weigh_racks(view, board, language)
    _weigh_board(view, board)
    for step in range(STEPS):
        row = view.lines[step]
        for at in range(32 * CURVES):
            row[at] = 0
        for curve in range(CURVES):
            view.counts[step, curve] = 0
    for spot in spots:
        first, stem = spot.start & 15, 0
        taken = view.taken[spot.start >> 4] & (1 << spot.length) - 1 << first
        if spot.size == 1:
            _one_tile(view, board, spot, spot.start + lowest_bit(~(taken >> first)))
            continue
        if taken & taken >> 1 & taken >> 2:  # a word of three or more: only its ends can grow
            run = (1 << spot.length - spot.size) - 1 << first
            stem = taken & taken >> 1 if taken == run else taken & taken << 1
            if spot.size > _LONGEST_AFFIX or (taken != run and taken != run << spot.size):
                continue
        elif spot.length - spot.size > _MOST_THROUGH:
            continue
        _several_tiles(view, board, language, spot, stem)
    _join_lines(view)
