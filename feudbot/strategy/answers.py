"""What the opponent can do after each of my moves: how much, and where."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import best_replies
from feudbot.engine.kernel import Records
from feudbot.engine.rack import rack_codes
from feudbot.rules import RACK_SIZE, Move, Position, Square
from feudbot.strategy.advice import Risk
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

_DANGER = {"T": 3.0, "D": 2.0, "t": 1.5, "d": 1.0}  # which bonus gets the blame for a reply
_SQUARES = [divmod(cell, 16) for cell in range(256)]
_RARE = 0.07  # of racks: too few to call a risk


@dataclass(frozen=True)
class Answers:
    scores: NDArray[np.int32]  # each rack's best
    risk: Risk | None
    landings: tuple[tuple[Square, float], ...]

    @property
    def mean(self) -> float:
        return int(self.scores.sum()) / len(self.scores)


def goes_out(position: Position, move: Move) -> bool:
    return move.kind == "play" and len(move.tiles) == len(position.rack) and not position.in_bag


def sample_racks(position: Position, n: int, luck: np.random.Generator) -> Records:
    """Racks that the opponent may hold. With an empty bag there is only one."""
    if not position.in_bag:
        return rack_codes(position.unseen, position.tiles)[None]
    unseen = np.array([position.tiles.code(tile) for tile in position.unseen], np.int8)
    return luck.permuted(np.tile(unseen, (n, 1)), axis=1)[:, :RACK_SIZE].copy()


def answers_to(
    position: Position, moves: Sequence[Move], lexicon: Lexicon, options: Options
) -> list[Answers]:
    # Every move meets the same racks, so the luck of the draw cancels out of the comparison.
    racks = sample_racks(position, options.n, options.luck())
    # The replies to a pass show what was open already.
    replies = best_replies(position, [*moves, Move.passing()], racks, lexicon, options.threads)
    scores = np.ascontiguousarray(replies["score"])
    move, rack, cell = _covered(replies)
    size = len(replies) * 256
    shares = np.bincount(move * 256 + cell, minlength=size).reshape(-1, 256) / len(racks)
    points = np.bincount(move * 256 + cell, scores[move, rack], size).reshape(-1, 256)
    worst = (points * _dangers(position) * (shares >= _RARE)).argmax(axis=1)
    there = cell == worst[move]
    scored: list[list[int]] = [[] for _ in replies]
    for at, score in zip(move[there].tolist(), scores[move, rack][there].tolist(), strict=True):
        scored[at].append(score)
    return [
        Answers(np.zeros(len(racks), np.int32), None, ())
        if goes_out(position, mine)
        else Answers(
            scores[at],
            _risk(position, worst[at], sorted(scored[at]), len(racks), shares[-1, worst[at]]),
            _landings(shares[at]),
        )
        for at, mine in enumerate(moves)
    ]


def _covered(replies: Records) -> tuple[Records, Records, Records]:
    """For each tile of each reply: the move, the rack, and its square as row × 16 + column."""
    bits = np.unpackbits(
        replies["places"].astype("<i2", order="C").view(np.uint8), bitorder="little"
    )
    tiles = bits.view(bool).nonzero()[0]
    reply, place = tiles >> 4, tiles & 15
    line = replies["line"].ravel()[reply]
    move, rack = np.divmod(reply, replies.shape[1])
    return move, rack, np.where(line < 16, line * 16 + place, place * 16 + line - 16)


def _dangers(position: Position) -> Records:
    return np.array(
        [_DANGER.get(b, 0) for row in position.bonuses for b in row.ljust(16)]
        + [0] * 16 * (16 - position.rules.size)
    )


def _risk(
    position: Position, cell: int, scores: list[int], racks: int, before: float
) -> Risk | None:
    row, column = _SQUARES[cell]
    bonus = position.bonuses[row][column]
    if bonus not in _DANGER or len(scores) < _RARE * racks:
        return None
    # A round figure that three in four of the replies there reach.
    usual = scores[len(scores) // 4]
    points = usual if racks == 1 else usual // 5 * 5 or usual
    share = sum(score >= points for score in scores) / racks
    return Risk((row, column), bonus, bool(before < len(scores) / racks / 3), share, points)


def _landings(shares: Records) -> tuple[tuple[Square, float], ...]:
    cells = shares.nonzero()[0]
    return tuple(
        zip(map(_SQUARES.__getitem__, cells.tolist()), shares[cells].tolist(), strict=True)
    )
