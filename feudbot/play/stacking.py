"""The plays that cover a tile. The engine finds the others.

Each stretch of a row or column that could hold a word is tried against all the words of its
length at once, as arrays.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from feudbot.errors import IllegalMoveError
from feudbot.rules import BLANK, EMPTY, RACK_SIZE, Move, Position, Square, judge
from feudbot.rules.board import LETTER_BONUS, WORD_BONUS
from feudbot.words import Lexicon
from feudbot.words.table import WIDTH

Accepts = Callable[[str], bool]
Codes = NDArray[np.uint8]  # a word a row
_LETTERS = 32  # more than any language has
_BARRED = 16  # as a number of blanks, more than any rack has


@dataclass(frozen=True)
class _Slot:
    """A square, as a word in one direction meets it."""

    square: Square
    there: int  # the code of its letter, or 0
    points: int  # of that letter
    letter_bonus: int
    word_bonus: int
    cross_points: int | None  # of the other tiles in the cross-word, if there is one
    blanks_needed: Codes  # to have each letter here: 0, 1 or _BARRED


@dataclass(frozen=True)
class _Plays:
    """Those that fill one stretch."""

    slots: list[_Slot]
    words: Codes
    is_blank: NDArray[np.bool_]  # for each letter of each word
    scores: NDArray[np.int64]


def stacked_plays(position: Position, lexicon: Lexicon, accepts: Accepts) -> Iterator[Move]:
    """The highest score first, each with its blanks where they cost the least."""

    def is_word(word: str) -> bool:
        return accepts(word) and word in lexicon

    rack = np.bincount([position.tiles.code(t) for t in position.rack], minlength=_LETTERS)
    stretches = _stretches(position, rack.astype(np.int8), is_word)
    found = [_fill(slots, position, rack.astype(np.int8), lexicon) for slots in stretches]
    if not (plays := [some for some in found if some is not None]):
        return
    owners = np.repeat(np.arange(len(plays)), [len(some.scores) for some in plays])
    firsts = np.searchsorted(owners, np.arange(len(plays)))
    seen = set()  # a single tile is found in both directions
    for at in np.argsort(-np.concatenate([some.scores for some in plays]), kind="stable"):
        move = _move(position, plays[owners[at]], at - firsts[owners[at]], lexicon, is_word)
        if move is not None and move not in seen:
            seen.add(move)
            yield move


def _move(
    position: Position, plays: _Plays, at: int, lexicon: Lexicon, is_word: Accepts
) -> Move | None:
    codes = plays.words[at].tolist()
    letters = [position.tiles.tile(code) for code in codes]
    if not is_word("".join(letters)):
        return None
    placements = [
        (*slot.square, letter.lower() if is_blank else letter)
        for slot, code, letter, is_blank in zip(
            plays.slots, codes, letters, plays.is_blank[at], strict=True
        )
        if code != slot.there
    ]
    with suppress(IllegalMoveError):  # a cross-word may spell CH with C and H
        return judge(position, placements, lexicon)
    return None


def _stretches(
    position: Position, rack: NDArray[np.int8], is_word: Accepts
) -> Iterator[list[_Slot]]:
    """Those with a tile in them, no tile at either end, and few enough gaps for the rack."""
    size = position.rules.size
    rows = [[(row, column) for column in range(size)] for row in range(size)]
    columns = [[square[::-1] for square in row] for row in rows]
    for lines, crossing in ((rows, columns), (columns, rows)):
        for number, line in enumerate(lines):
            if all(position.board[row][column] == EMPTY for row, column in line):
                continue
            slots = [_slot(position, cross, number, rack, is_word) for cross in crossing]
            starts = [at for at in range(size) if at == 0 or not slots[at - 1].there]
            ends = [at for at in range(size + 1) if at == size or not slots[at].there]
            for stretch in (slots[start:end] for start in starts for end in ends):
                gaps = sum(not slot.there for slot in stretch)
                if gaps < min(len(stretch), len(position.rack)) and len(stretch) > 1:
                    yield stretch


def _slot(
    position: Position, cross: list[Square], at: int, rack: NDArray[np.int8], is_word: Accepts
) -> _Slot:
    """The square `at` along the line `cross`, which the word runs through."""
    tiles, (row, column) = position.tiles, cross[at]
    line = [position.board[r][c] for r, c in cross]
    before, after = _touching(line[:at][::-1])[::-1], _touching(line[at + 1 :])
    head, tail = "".join(before).upper(), "".join(after).upper()
    blanks_needed = np.full(_LETTERS, _BARRED, np.uint8)
    for code, letter in enumerate(tiles.letters, 1):
        if (rack[code] or rack[0]) and (not (head or tail) or is_word(head + letter + tail)):
            blanks_needed[code] = not rack[code]
    cross_points = tiles.total(before + after) if head or tail else None
    if line[at] == EMPTY:
        bonus = position.bonuses[row][column]
        factors = LETTER_BONUS.get(bonus, 1), WORD_BONUS.get(bonus, 1)
        return _Slot(cross[at], 0, 0, *factors, cross_points, blanks_needed)
    there = tiles.code(line[at].upper())
    blanks_needed[there] = 0
    return _Slot(cross[at], there, tiles.value(line[at]), 1, 1, cross_points, blanks_needed)


def _touching(line: list[str]) -> list[str]:
    return line[: line.index(EMPTY)] if EMPTY in line else line


def _fill(
    slots: list[_Slot], position: Position, rack: NDArray[np.int8], lexicon: Lexicon
) -> _Plays | None:
    words = _likely_words(slots, position, lexicon)
    if not len(words):
        return None
    is_new = words != np.array([slot.there for slot in slots], np.uint8)
    laid, gaps = is_new.sum(axis=1), sum(not slot.there for slot in slots)
    fits = (gaps < laid) & (laid <= len(position.rack))
    words, is_new, laid = words[fits], is_new[fits], laid[fits]
    is_blank, scores = _lay(slots, words, is_new, rack, np.array((0, *position.tiles.points)))
    scores += position.rules.bingo_bonus * (laid == RACK_SIZE)
    fits = is_blank.sum(axis=1) <= rack[0]
    return _Plays(slots, words[fits], is_blank[fits], scores[fits]) if fits.any() else None


def _likely_words(slots: list[_Slot], position: Position, lexicon: Lexicon) -> Codes:
    """Those that would fit if the rack had any number of each of its letters."""
    words, letter_sets = _words_by_length(lexicon)[len(slots)]
    blanks = position.rack.count(BLANK)
    at_hand = {*map(position.tiles.code, position.rack), *(slot.there for slot in slots)}
    lacking = letter_sets & ~np.uint32(sum(1 << code for code in at_hand))
    words = words[np.flatnonzero(np.bitwise_count(lacking) <= blanks)]
    needed = sum(slot.blanks_needed.take(words[:, at]) for at, slot in enumerate(slots))
    return words[np.flatnonzero(needed <= blanks)]


def _lay(
    slots: list[_Slot],
    words: Codes,
    is_new: NDArray[np.bool_],
    rack: NDArray[np.int8],
    points: NDArray[np.int64],
) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
    """Hand out the real tiles, the richest square first. The rest must be blanks."""
    factor = int(np.prod([slot.word_bonus for slot in slots]))
    weights = [
        slot.letter_bonus * (factor + slot.word_bonus * (slot.cross_points is not None))
        for slot in slots
    ]
    each, left = np.arange(len(words)), np.tile(rack, (len(words), 1))
    is_blank, scores = np.zeros_like(is_new), np.zeros(len(words), np.int64)
    for at in sorted(range(len(slots)), key=lambda at: -weights[at]):
        slot, letters, new = slots[at], words[:, at], is_new[:, at]
        is_real = new & (left[each, letters] > 0)
        left[each, letters] -= is_real
        is_blank[:, at] = new & ~is_real
        scores += is_real * points[letters] * weights[at]
        scores += np.where(new, (slot.cross_points or 0) * slot.word_bonus, slot.points * factor)
    return is_blank, scores


@lru_cache(maxsize=2)
def _words_by_length(lexicon: Lexicon) -> list[tuple[Codes, NDArray[np.uint32]]]:
    """For each length, the words, and the letters of each as bits."""
    allowed = Lexicon.from_words(lexicon.allowed, lexicon.language).rows
    rows = np.concatenate([lexicon.rows, allowed])
    lengths = rows.argmin(axis=1)  # of the first zero
    groups = [rows[lengths == length, :length] for length in range(WIDTH)]
    return [(words, np.bitwise_or.reduce(np.uint32(1) << words, axis=1)) for words in groups]
