"""A small digest of each filed game, so that a new shot is compared with only a few games."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from feudbot.games.comparing import LONG_OPENING, MOST_SLIPS, TELLING
from feudbot.games.record import Shot
from feudbot.rules import EMPTY, RACK_SIZE, STANDARD_BONUSES, Position
from feudbot.rules.position import rack_tile
from feudbot.rules.reading import Reading

_DOUBTED = "?"
_MOST_EARLY = 12  # games that only a rack or an opening speaks for: the most recent so many
_LONGEST_POOL = 50  # tiles: so many hold nearly any rack


class Outline(msgspec.Struct, frozen=True, array_like=True):
    """An outline has enough of a game to rule out most shots. A tile is one character in it."""

    language: str  # empty while it is only guessed
    board: str  # the latest, row after row; `_DOUBTED` stands for a doubted square
    count: int  # of the tiles on that board
    layout: str  # the first shot's triple word squares, or nothing for the standard layout
    first_count: int  # of the tiles on the first board
    racks: tuple[str, ...]  # mine while the board was empty, each sorted
    pool: str  # the tiles on the first board and rack, sorted
    may_swap: bool  # a swap was advised on the empty board


def outline_of(shots: Sequence[Shot]) -> Outline:
    """Return the outline of a game, whose shots are in the order of play."""
    first, last = shots[0].position, shots[-1].position
    sure = [shot.position.language for shot in shots if not shot.reading.language_guessed]
    empty = [shot for shot in shots if not shot.position.placed]
    return Outline(
        language=sure[-1] if sure else "",
        board=_board(shots[-1].reading),
        count=len(last.placed),
        layout=_layout(first),
        first_count=len(first.placed),
        racks=tuple(_sorted(shot.position.rack) for shot in empty[-3:]),
        pool=_pool(first) if len(first.placed) < _LONGEST_POOL else "",
        may_swap=any(_is_swap_advised(shot) for shot in empty),
    )


def shortlist(outlines: Sequence[Outline], new: Reading) -> list[int]:
    """Return the indexes of the games that a reading may belong to, in the order given.

    The most recently filed game comes first in `outlines`.
    """
    probe = _Probe(new)
    likely: list[int] = []
    early: list[int] = []
    for at, outline in enumerate(outlines):
        if not probe.has_rules_of(outline):
            continue
        if probe.count and outline.count:
            if probe.shares_board(outline):
                is_telling = min(probe.count, outline.count) >= TELLING
                (likely if is_telling else early).append(at)
        elif not probe.count and probe.rack in outline.racks:
            likely.append(at)
        elif len(early) < _MOST_EARLY:
            is_just_before = at == 1 and 0 in likely + early and not outline.count
            if is_just_before or probe.may_share_opening(outline):
                early.append(at)
    return sorted(likely + early[:_MOST_EARLY])


class _Probe:
    """This is a new reading in the terms of an outline."""

    def __init__(self, new: Reading) -> None:
        position = new.position
        self.language = "" if new.language_guessed else position.language
        self.board, self.count = _board(new), len(position.placed)
        self.layout, self.rack = _layout(position), _sorted(position.rack)
        self.pool = Counter(_pool(position))
        size, middle = position.rules.size, position.rules.centre[0]
        self.centre_lines = [
            Counter(rack_tile(tile[2])[0] for tile in position.placed if tile[axis] == middle)
            for axis in (0, 1)
        ]
        # Another game's board differs at the centre already, so the comparison starts there.
        placed = sorted(position.placed, key=lambda p: abs(p[0] - middle) + abs(p[1] - middle))
        squares = (row * size + column for row, column, _ in placed)
        self.tiles = [(at, self.board[at]) for at in squares if self.board[at] != _DOUBTED]

    def has_rules_of(self, outline: Outline) -> bool:
        languages = self.language, outline.language
        return len(outline.board) == len(self.board) and (
            languages[0] == languages[1] or not all(languages)
        )

    def shares_board(self, outline: Outline) -> bool:
        """Whether the smaller of the two boards lies within the larger, but for a few slips."""
        board, fewest = outline.board, min(self.count, outline.count)
        slips = min(fewest // TELLING, MOST_SLIPS)
        shared = changed = 0
        for at, tile in self.tiles:
            if board[at] == tile:
                shared += 1
            elif board[at] not in (EMPTY, _DOUBTED):
                changed += 1
                if changed > slips:
                    return False
        doubted = board.count(_DOUBTED) + self.board.count(_DOUBTED)
        return shared >= fewest - max(slips, min(slips + doubted, fewest // 4))

    def may_share_opening(self, outline: Outline) -> bool:
        """Whether an empty board, which is one of the two, may come before the other."""
        if self.layout or outline.layout:
            mine, theirs = set(self.layout), set(outline.layout)
            return bool(mine and theirs) and (mine <= theirs or theirs <= mine)
        if not outline.count:
            return outline.may_swap or any(map(self._may_follow, outline.racks))
        rack, pool = self.rack, outline.pool
        return bool(outline.first_count) and all(rack.count(t) <= pool.count(t) for t in rack)

    def _may_follow(self, rack: str) -> bool:
        """Whether an empty board's rack is seen whole, nearly kept, or in the first word."""
        tiles = Counter(rack)
        return (
            tiles <= self.pool
            or (tiles & Counter(self.rack)).total() >= RACK_SIZE - 1
            or any((tiles & line).total() >= LONG_OPENING for line in self.centre_lines)
        )


def _board(reading: Reading) -> str:
    position = reading.position
    squares = [tile[0].upper()[0] for row in position.board for tile in row]
    for doubt in reading.doubts:
        if doubt.square:
            squares[doubt.square[0] * position.rules.size + doubt.square[1]] = _DOUBTED
    return "".join(squares)


def _layout(position: Position) -> str:
    """Give each open triple word square as one character, since a tile hides its bonus."""
    if position.bonuses == STANDARD_BONUSES:
        return ""
    squares = zip("".join(position.bonuses), sum(position.board, ()), strict=True)
    return "".join(chr(0x100 + at) for at, square in enumerate(squares) if square == ("T", EMPTY))


def _pool(position: Position) -> str:
    return _sorted([*(rack_tile(tile) for _, _, tile in position.placed), *position.rack])


def _sorted(tiles: Sequence[str]) -> str:
    return "".join(sorted(tile[0] for tile in tiles))


def _is_swap_advised(shot: Shot) -> bool:
    return any(move.kind == "swap" for move in shot.advised)
