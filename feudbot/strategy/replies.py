"""What the opponent can do after each of my moves: how much, and where."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import best_replies
from feudbot.engine.kernel import Records
from feudbot.engine.rack import rack_codes
from feudbot.engine.replies import landings, scores_on
from feudbot.rules import RACK_SIZE, Move, Position, Square
from feudbot.strategy.advice import Risk
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

DANGER = {"T": 3.0, "D": 2.0, "t": 1.5, "d": 1.0}  # which bonus gets the blame for a reply
_DANGERS = np.array([DANGER.get(chr(code), 0) for code in range(128)])
_SQUARES = [divmod(cell, 16) for cell in range(256)]
_MOVES_AT_ONCE = 20  # more would share more work, but take more memory
_RACKS_A_STEP = 500  # for each thread
_RARE = 0.07  # of racks: too few to call a risk


@dataclass(frozen=True)
class Answers:
    scores: NDArray[np.int32]  # each rack's best
    risk: Risk | None
    landings: tuple[tuple[Square, float], ...]

    @cached_property
    def mean(self) -> float:
        return int(self.scores.sum()) / len(self.scores)


def sample_racks(position: Position, n: int, rng: np.random.Generator) -> Records:
    """Racks that the opponent may hold. With an empty bag there is only one."""
    if not position.in_bag:
        return rack_codes(position.unseen, position.tiles)[None]
    unseen = np.array([position.tiles.code(tile) for tile in position.unseen], np.int8)
    # Each tile draws a lot, which carries the tile in its last bits. It is quicker than shuffling.
    lots = rng.integers(1 << 26, size=(n, len(unseen)), dtype=np.int32) << 5 | unseen
    lots.sort()
    return (lots[:, :RACK_SIZE] & 31).astype(np.int8)


def answers_to(
    position: Position, moves: Sequence[Move], lexicon: Lexicon, options: Options
) -> Generator[None, None, list[Answers]]:
    # Every move meets the same racks, so the luck of the draw cancels out of the comparison.
    racks = sample_racks(position, options.n, options.rng())
    groups = (moves[at : at + _MOVES_AT_ONCE] for at in range(0, len(moves), _MOVES_AT_ONCE))
    threads = options.thread_count
    answers, step = list[Answers](), _RACKS_A_STEP * threads
    for group in groups:
        # The replies to a pass show what was open already.
        tried, replies = [*group, Move.passing()], []
        for at in range(0, len(racks), step):
            if at or answers:
                yield None
            replies.append(best_replies(position, tried, racks[at : at + step], lexicon, threads).T)
        answers += _summed_up(position, group, np.concatenate(replies).T)
    return answers


def _summed_up(position: Position, moves: Sequence[Move], replies: Records) -> list[Answers]:
    racks, scores = replies.shape[1], np.ascontiguousarray(replies["score"])
    counts, points = landings(replies)
    layout = "".join(row.ljust(16) for row in position.bonuses).ljust(len(_SQUARES))
    dangers = _DANGERS[np.frombuffer(layout.encode("ascii"), np.uint8)]
    blame = points * dangers * (counts >= _RARE * racks)
    worst = blame.argmax(axis=1)
    scored = np.sort(scores_on(replies, worst))
    answers = []
    for at, (move, cell) in enumerate(zip(moves, worst.tolist(), strict=False)):
        if position.ends_game(move):
            answers.append(Answers(np.zeros(racks, np.int32), None, ()))
            continue
        risk = None
        if blame[at, cell]:
            risk = _risk(position, cell, scored[at], int(counts[at, cell]), int(counts[-1, cell]))
        covered = counts[at].nonzero()[0]
        squares = map(_SQUARES.__getitem__, covered.tolist())
        shares = zip(squares, (counts[at, covered] / racks).tolist(), strict=True)
        answers.append(Answers(scores[at], risk, tuple(shares)))
    return answers


def _risk(position: Position, cell: int, scored: Records, there: int, before: int) -> Risk:
    """The last `there` of the sorted scores are made on the cell, and `before` without my move."""
    row, column = _SQUARES[cell]
    # A round figure that three in four of the replies there reach.
    usual = int(scored[there // 4 - there])
    points = usual if len(scored) == 1 else usual // 5 * 5 or usual
    share = 1 - int(scored.searchsorted(points)) / len(scored)
    return Risk(
        (row, column), position.bonuses[row][column], 3 * before < there, round(share, 6), points
    )
