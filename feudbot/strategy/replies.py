"""What the opponent can do after each of my moves: how much, and where."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import replies_steps
from feudbot.rules import Move, Position, Square
from feudbot.strategy.advice import Risk
from feudbot.strategy.exposure import RARE, STANDING, Exposure, exposure_steps, good_score
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import sample_racks
from feudbot.words import Lexicon

DANGER = {"T": 3.0, "D": 2.0, "t": 1.5, "d": 1.0}  # which bonus gets the blame for a reply
_DANGERS = np.array([DANGER.get(chr(code), 0) for code in range(128)])
_MOVES_AT_ONCE = 20  # more would share more work, but take more memory
_MORE_BLAMED = 1.5  # times as much as without my move, for a square that the move may have opened


@dataclass(frozen=True)
class Answers:
    scores: NDArray[np.int32]  # each rack's best
    landings: tuple[tuple[Square, float], ...] = ()
    risk: Risk | None = None
    blocks: tuple[Square, ...] = ()

    @cached_property
    def mean(self) -> float:
        return int(self.scores.sum()) / len(self.scores)


def answers_to(
    position: Position, moves: Sequence[Move], lexicon: Lexicon, options: Options
) -> Generator[None, None, list[Answers]]:
    """Return the answers to each move. They have risks and blocks only with `options.explain`."""
    # Every move meets the same racks, so the luck of the draw cancels out of the comparison.
    racks = sample_racks(position, options.n, options.rng(), options.inference)
    answers = []
    for at in range(0, len(moves), _MOVES_AT_ONCE):
        group = moves[at : at + _MOVES_AT_ONCE]
        answers += yield from _answers(position, group, racks, lexicon, options)
    return answers


def _answers(
    position: Position,
    moves: Sequence[Move],
    racks: NDArray[np.int8],
    lexicon: Lexicon,
    options: Options,
) -> Generator[None, None, list[Answers]]:
    tried, threads = [*moves, Move.passing()], options.thread_count
    replies = yield from replies_steps(position, tried, racks, lexicon, threads)
    counts, points = replies.landings()
    answers = [Answers(np.zeros(len(racks), np.int32))] * len(moves)
    answered = [row for row, move in enumerate(moves) if not position.ends_game(move)]
    for row in answered:
        answers[row] = Answers(replies.scores[row], _landings(counts[row] / len(racks)))
    if not options.explain:
        return answers
    # Where the best replies land only points to squares. A search through each then judges it.
    blame = points * _dangers(position) * (counts >= RARE * len(racks))
    suspects = {row: _suspects(blame[row], blame[STANDING]) for row in answered}
    squares = dict.fromkeys(square for some in suspects.values() for square in some)
    good, exposures = good_score(replies.scores[STANDING]), {}
    for square in squares:
        search = exposure_steps(position, moves, square, good, racks, lexicon, options)
        exposures[square] = yield from search
    for row, some in suspects.items():
        risk = _risk(position, row, {square: exposures[square] for square in some}, lexicon)
        blocks = tuple(square for square, found in exposures.items() if found.is_blocked(row))
        answers[row] = replace(answers[row], risk=risk, blocks=blocks)
    return answers


def _landings(shares: NDArray[np.float64]) -> tuple[tuple[Square, float], ...]:
    covered = np.argwhere(shares).tolist()
    return tuple(((row, column), float(shares[row, column])) for row, column in covered)


def _dangers(position: Position) -> NDArray[np.float64]:
    codes = np.frombuffer("".join(position.bonuses).encode("ascii"), np.uint8)
    return _DANGERS[codes].reshape(position.rules.size, -1)


def _suspects(blame: NDArray[np.float64], without_move: NDArray[np.float64]) -> list[Square]:
    """The most blamed bonus square, and the most blamed of those that the move may have opened."""
    grown = blame * (blame > _MORE_BLAMED * without_move)
    return [divmod(int(table.argmax()), len(table)) for table in (blame, grown) if table.any()]


def _risk(
    position: Position, row: int, suspects: dict[Square, Exposure], lexicon: Lexicon
) -> Risk | None:
    """A threat that the move makes goes before one that it merely leaves."""
    risks = [
        Risk(
            square,
            position.bonuses[square[0]][square[1]],
            opened=exposure.is_opened(row),
            share=exposure.share(row),
            points=exposure.points,
            worsened=exposure.is_worsened(row),
        )
        for square, exposure in suspects.items()
        if exposure.is_threat(row) and not exposure.is_blocked(row)
    ]
    if not risks:
        return None
    risk = next((risk for risk in risks if risk.is_my_doing), risks[0])
    return replace(risk, example=suspects[risk.square].typical_play(row, position, lexicon))
