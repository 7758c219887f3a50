"""Finding words by a pattern, by a rack, or by both.

Every step is a fixed number of passes over the list's columns, so no pattern can be slow.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from feudbot.rules import BLANK, RACK_SIZE, Rules, TileSet, bracket_pairs, spell
from feudbot.words.lexicon import Lexicon
from feudbot.words.query import ANY, ONE, Query
from feudbot.words.spelling import LONGEST, spelling_of
from feudbot.words.table import WIDTH, Mark

_KEY = np.dtype(f"S{WIDTH}")

Codes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class FoundWord(Struct, frozen=True):
    word: str
    laid: str  # as a typed board has it: a blank in lower case, and a tile of two letters as [CH]
    score: int
    sure: bool


@dataclass(frozen=True)
class Finding:
    query: Query
    total: int  # also those past the limit
    words: list[FoundWord]


def find(lexicon: Lexicon, pattern: str = "", rack: str = "", limit: int | None = None) -> Finding:
    """Find words, ordered by score, then with sure words first, and then by the alphabet.

    In the pattern `.` is one tile and `*` any number. With a rack, the pattern's letters are on
    the board, and the rack gives the rest. A score is the tiles' points, with the bonus for
    laying all seven of a rack.
    """
    tiles = lexicon.tiles
    query = Query.of(pattern, rack, tiles)
    rows, sure = _matches(lexicon, query)
    scores = _scores(rows, query, tiles)
    chosen = np.flatnonzero(scores >= 0)
    total = len(chosen)
    if limit and limit < total:  # so that few words need sorting
        chosen = np.flatnonzero(scores >= np.partition(scores, -limit)[-limit])
    chosen = chosen[_alphabetical(rows[chosen], tiles)]
    chosen = chosen[np.lexsort((~sure[chosen], -scores[chosen]))][:limit]
    return Finding(
        query, total, _described(rows[chosen], scores[chosen], sure[chosen], query, tiles)
    )


def short_words(lexicon: Lexicon, length: int) -> list[list[FoundWord]]:
    """Return the words of that many tiles by the alphabet, in a list for each first tile."""
    tiles = lexicon.tiles
    query = Query.of(ONE * length, "", tiles)
    rows, sure = _matches(lexicon, query)
    order = _alphabetical(rows, tiles)
    rows, sure = rows[order], sure[order]
    words = _described(rows, _scores(rows, query, tiles), sure, query, tiles)
    by_first = groupby(zip(rows[:, 0], words, strict=True), key=lambda pair: pair[0])
    return [[word for _, word in group] for _, group in by_first]


def _matches(lexicon: Lexicon, query: Query) -> tuple[Codes, Flags]:
    """The rows that fit the pattern, with the player's changes, and which of them are sure."""
    codes = spelling_of(lexicon.language).codes

    def keys_of(words: frozenset[str]) -> NDArray[np.bytes_]:
        return np.array([*map(codes, words)], _KEY)

    rows, sure = lexicon.rows, lexicon.marks == Mark.SURE
    place_of = rows.view(_KEY)[:, 0].searchsorted
    fits = _fitting(rows, query, lexicon.tiles)
    fits[place_of(keys_of(lexicon.banned))] = False
    sure[place_of(keys_of(lexicon.confirmed - lexicon.allowed))] = True
    added = keys_of(lexicon.allowed).view(np.uint8).reshape(-1, WIDTH)
    added = added[_fitting(added, query, lexicon.tiles)]
    return (
        np.concatenate([rows.compress(fits, axis=0), added]),
        np.concatenate([sure[fits], np.ones(len(added), np.bool_)]),
    )


def _fitting(rows: Codes, query: Query, tiles: TileSet) -> Flags:
    """Shift-and: bit n of a word's state says that its tiles so far can fit n of the pattern's."""
    advances, stays = np.zeros((2, len(tiles.letters) + 1), np.uint16)  # by tile code
    stays[0] = 0xFFFF  # the padding after a word
    bit = 1
    for part in query.pattern:
        if part == ANY:
            stays |= bit
        else:
            advances[slice(1, None) if part == ONE else tiles.code(part)] |= bit
            bit <<= 1
    longest = LONGEST if ANY in query.pattern else len(query.pattern)
    if query.rack:
        longest = min(longest, len(query.on_board) + len(query.rack))
    fits: Flags = rows[:, longest] == 0
    short = rows.compress(fits, axis=0)
    state: NDArray[np.integer] = np.ones(len(short), np.uint16)
    for column in short.T[:longest]:
        state = (state & advances.take(column)) << 1 | state & stays.take(column)
    fits[fits] = state & bit > 0
    return fits


def _scores(rows: Codes, query: Query, tiles: TileSet) -> NDArray[np.int32]:
    """Of rows that fit the pattern. It is -1 where the rack lacks the tiles."""
    columns, scores = np.ascontiguousarray(rows.T), np.zeros(len(rows), np.int32)
    if not query.rack:
        points = np.array([0, *tiles.points], np.int32)
        for column in columns:
            scores += points.take(column)
        return scores
    at_hand = Counter([*query.on_board, *query.rack])
    blanks = at_hand.pop(BLANK, 0)
    lengths = (columns > 0).sum(axis=0, dtype=np.uint8)
    lacking = lengths.copy()
    for letter, count in at_hand.items():
        used = np.minimum((columns == tiles.code(letter)).sum(axis=0, dtype=np.uint8), count)
        lacking -= used
        scores += used.astype(np.int32) * tiles.value(letter)
    if len(query.rack) == RACK_SIZE:
        scores[lengths == len(query.on_board) + RACK_SIZE] += Rules.bingo_bonus
    scores[lacking > blanks] = -1
    return scores


def _alphabetical(rows: Codes, tiles: TileSet) -> NDArray[np.intp]:
    codes = bytes(map(tiles.code, tiles.alphabet))
    ranks = bytes.maketrans(codes, bytes(range(1, len(codes) + 1)))
    return np.frombuffer(rows.tobytes().translate(ranks), _KEY).argsort(kind="stable")


def _described(
    rows: Codes, scores: NDArray[np.int32], sure: Flags, query: Query, tiles: TileSet
) -> list[FoundWord]:
    keys: list[bytes] = rows.view(_KEY)[:, 0].tolist()
    words = laid = [*map(spelling_of(tiles.language).word, keys)]
    if BLANK in query.rack:
        laid = [*map(_Layer(query, tiles).laid, keys)]
    elif tiles.pairs:
        laid = bracket_pairs(" ".join(words), tiles.pairs).split()  # one pass for a long list
    return [*map(FoundWord, words, laid, scores.tolist(), sure.tolist())]


class _Layer:
    """Tells which of a found word's tiles are blanks: never one that is on the board."""

    def __init__(self, query: Query, tiles: TileSet) -> None:
        self._spelled = ["", *(spell([letter]) for letter in tiles.letters)]
        self._held = [0, *map(query.rack.count, tiles.letters)]
        marks = "".join(
            part if part in (ONE, ANY) else chr(tiles.code(part)) for part in query.pattern
        )
        # The stretches between stars. Tile codes lie below every sign that an expression knows.
        self._stretches = [
            (
                re.compile(stretch.encode("ascii"), re.DOTALL).search,
                len(stretch),
                [at for at, mark in enumerate(stretch) if mark != ONE],
            )
            for stretch in marks.split(ANY)
        ]

    def laid(self, codes: bytes) -> str:
        on_board, held, laid = self._on_board(codes), self._held.copy(), []
        for at, code in enumerate(codes):
            held[code] -= at not in on_board
            is_blank = held[code] < 0 and at not in on_board
            laid.append(self._spelled[code].lower() if is_blank else self._spelled[code])
        return "".join(laid)

    def _on_board(self, codes: bytes) -> set[int]:
        """Each stretch lies as early as it can, but the last ends the word."""
        places, start = set[int](), 0
        for number, (search, length, letters) in enumerate(self._stretches, 1):
            found = search(codes, len(codes) - length if number == len(self._stretches) else start)
            assert found, "the word fits the pattern"
            places.update(found.start() + at for at in letters)
            start = found.end()
        return places
