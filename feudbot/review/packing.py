"""An assessment in a few hundred bytes: compressed MessagePack, without what the position gives.

Cards keep this form for good, so a new field must come last in its row, and have a default.
"""

import math
import zlib
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from feudbot.errors import FeudbotError
from feudbot.games.move_search import laid
from feudbot.messages import Message
from feudbot.review.game_report import Assessment
from feudbot.rules import Move, Placement, Position, Square, judge
from feudbot.rules.parsing import HIGHEST_SCORE, checked_squares
from feudbot.store import require
from feudbot.strategy.advice import Candidate, Risk
from feudbot.strategy.thinking import MOST_RACKS

Figure = Annotated[float, Meta(ge=-HIGHEST_SCORE, le=HIGHEST_SCORE)]
_Count = Annotated[int, Meta(ge=0, le=MOST_RACKS)]
_LARGEST = 100_000  # bytes, when unpacked


class _Row(Struct, frozen=True, array_like=True):
    """A row is packed without the names of its fields."""


class _PackedMove(_Row, frozen=True):
    placements: tuple[Placement, ...]
    swapped: tuple[str, ...]

    @staticmethod
    def of(move: Move) -> "_PackedMove":
        return _PackedMove(move.placements, move.tiles if move.kind == "swap" else ())

    def opened(self, position: Position) -> Move:
        if self.placements:
            return judge(position, self.placements)
        position.check_rack_holds(self.swapped)
        return Move.swap(self.swapped) if self.swapped else Move.passing()


class _PackedRisk(_Row, frozen=True):
    square: Square
    is_opened: bool
    share: Figure
    points: _Count
    example: tuple[Placement, ...]
    worsened: bool

    @staticmethod
    def of(risk: Risk) -> "_PackedRisk":
        example = risk.example.placements if risk.example else ()
        return _PackedRisk(
            risk.square, risk.opened, risk.share, risk.points, example, risk.worsened
        )

    def opened(self, after: Position) -> Risk:
        [(row, column)] = checked_squares([self.square], "square", after.rules.size)
        bonus = after.bonuses[row][column]
        require(bonus in "dtDT")
        example = laid(after, frozenset(self.example)) if self.example else None
        return Risk(
            self.square, bonus, self.is_opened, self.share, self.points, example, self.worsened
        )


class _PackedLandings(_Row, frozen=True):
    """The shares as counts on a grid, which compresses far better than squares and fractions."""

    racks: Annotated[int, Meta(ge=1)]
    counts: tuple[_Count, ...]  # for each square, in reading order

    @staticmethod
    def of(landings: tuple[tuple[Square, float], ...], size: int) -> "_PackedLandings":
        shares = {at: Fraction(share).limit_denominator(MOST_RACKS) for at, share in landings}
        racks = math.lcm(*(share.denominator for share in shares.values()))
        squares = (divmod(at, size) for at in range(size * size))
        return _PackedLandings(racks, tuple(int(shares.get(at, 0) * racks) for at in squares))

    def opened(self, size: int) -> tuple[tuple[Square, float], ...]:
        require(len(self.counts) == size * size)
        return tuple((divmod(at, size), n / self.racks) for at, n in enumerate(self.counts) if n)


class _PackedCandidate(_Row, frozen=True):
    move: _PackedMove
    risk: _PackedRisk | None
    landings: _PackedLandings
    instead_of: "_PackedCandidate | None"
    value: Figure
    unsure: tuple[str, ...]
    expected_reply: Figure | None
    leave_value: Figure | None
    win_chance: Annotated[float, Meta(ge=0, le=1)] | None
    noise: Figure | None
    close_to_next: bool | None
    blocks: tuple[Square, ...]

    @staticmethod
    def of(candidate: Candidate, size: int) -> "_PackedCandidate":
        return _PackedCandidate(
            _PackedMove.of(candidate.move),
            _PackedRisk.of(candidate.risk) if candidate.risk else None,
            _PackedLandings.of(candidate.landings, size),
            _PackedCandidate.of(candidate.instead_of, size) if candidate.instead_of else None,
            **{name: getattr(candidate, name) for name in _PLAIN_FIELDS},
        )

    def opened(self, position: Position) -> Candidate:
        move = self.move.opened(position)
        after = replace(position, board=position.board_with(move.placements))
        return Candidate(
            move,
            kept=position.leave_of(move),
            risk=self.risk.opened(after) if self.risk else None,
            landings=self.landings.opened(position.rules.size),
            instead_of=self.instead_of.opened(position) if self.instead_of else None,
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        )


# Those that a candidate and its packed form have alike.
_PLAIN_FIELDS = _PackedCandidate.__struct_fields__[4:]


class _PackedAssessment(_Row, frozen=True):
    best: _PackedCandidate
    played: _PackedCandidate | None  # None also where it is `best`
    is_best_played: bool
    top: _PackedMove | None
    cost: Figure | None
    found_best: bool | None
    too_slow: bool


def packed(verdict: Assessment, position: Position) -> bytes:
    size, is_best_played = position.rules.size, verdict.played is verdict.best
    other = None if is_best_played else verdict.played
    row = _PackedAssessment(
        _PackedCandidate.of(verdict.best, size),
        _PackedCandidate.of(other, size) if other else None,
        is_best_played,
        _PackedMove.of(verdict.top) if verdict.top else None,
        verdict.cost,
        verdict.found_best,
        verdict.too_slow,
    )
    return zlib.compress(msgspec.msgpack.encode(row))


def unpacked(data: bytes, position: Position) -> Assessment:
    """Raise a `FeudbotError` unless this is an assessment of moves in that position."""
    row = _decoded(data)
    best, top = row.best.opened(position), row.top.opened(position) if row.top else None
    other = row.played.opened(position) if row.played else None
    played = best if row.is_best_played else other
    return Assessment(best, top, row.cost, row.found_best, played, row.too_slow)


def check_packed(data: bytes) -> None:
    """Check all that can be checked without the position."""
    _decoded(data)


def _decoded(data: bytes) -> _PackedAssessment:
    try:
        body = zlib.decompressobj().decompress(data, _LARGEST)
        return msgspec.msgpack.decode(body, type=_PackedAssessment)
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise FeudbotError(Message("file_damaged")) from None
