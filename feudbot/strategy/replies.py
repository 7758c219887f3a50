"""What the opponent can do after each of my moves: how much, and where."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import Replies, replies_steps
from feudbot.rules import RACK_SIZE, Move, Position, Square
from feudbot.strategy.advice import Risk
from feudbot.strategy.noise import Samples
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import sample_racks
from feudbot.words import Lexicon

DANGER = {"T": 3.0, "D": 2.0, "t": 1.5, "d": 1.0}  # which bonus gets the blame for a reply
_DANGERS = np.array([DANGER.get(chr(code), 0) for code in range(128)])
_MOVES_AT_ONCE = 20  # more would share more work, but take more memory
RARE = 0.07  # of racks: too few to call a risk
_LOOKED_AT = 12  # replies, in choosing one that is typical


@dataclass(frozen=True)
class Answers:
    scores: NDArray[np.int32]  # each rack's best
    risk: Risk | None
    landings: tuple[tuple[Square, float], ...]

    @cached_property
    def mean(self) -> float:
        return int(self.scores.sum()) / len(self.scores)


def answers_to(
    position: Position, moves: Sequence[Move], lexicon: Lexicon, options: Options
) -> Generator[None, None, list[Answers]]:
    # Every move meets the same racks, so the luck of the draw cancels out of the comparison.
    racks = sample_racks(position, options.n, options.rng(), options.inference)
    groups = (moves[at : at + _MOVES_AT_ONCE] for at in range(0, len(moves), _MOVES_AT_ONCE))
    answers = []
    for group in groups:
        tried = [*group, Move.passing()]  # the replies to a pass show what was open already
        replies = yield from replies_steps(position, tried, racks, lexicon, options.thread_count)
        answers += _summed_up(position, group, replies, lexicon if options.explain else None)
    return answers


def _summed_up(
    position: Position, moves: Sequence[Move], replies: Replies, lexicon: Lexicon | None
) -> list[Answers]:
    """Without a lexicon, the risks get no example."""
    racks, line = replies.scores.shape[1], range(position.rules.size)
    squares = list(product(line, line))
    dangers = _DANGERS[np.frombuffer("".join(position.bonuses).encode("ascii"), np.uint8)]
    counts, points = (totals.reshape(-1, len(squares)) for totals in replies.landings())
    blame = points * dangers * (counts >= RARE * racks)
    worst = blame.argmax(axis=1).tolist()
    on_worst = replies.scores_on([squares[place] for place in worst])
    order, scored = on_worst.argsort(kind="stable"), np.sort(on_worst)
    answers = []
    for at, (move, place) in enumerate(zip(moves, worst, strict=False)):
        if position.ends_game(move):
            answers.append(Answers(np.zeros(racks, np.int32), None, ()))
            continue
        risk = None
        if blame[at, place]:
            there, before = int(counts[at, place]), int(counts[-1, place])
            risk = _risk(position, squares[place], scored[at], there, before)
            if lexicon is not None:
                nearest = order[at, scored[at].searchsorted(risk.points) :][:_LOOKED_AT].tolist()
                likely = likeliest(position, replies.moves(at, nearest), lexicon)
                risk = replace(risk, example=next(likely))
        covered = counts[at].nonzero()[0]
        shares = (counts[at, covered] / racks).tolist()
        landings = zip(map(squares.__getitem__, covered.tolist()), shares, strict=True)
        answers.append(Answers(replies.scores[at], risk, tuple(landings)))
    return answers


def _risk(position: Position, square: Square, scored: Samples, there: int, before: int) -> Risk:
    """The last `there` of the sorted scores are on the square, and `before` without my move."""
    row, column = square
    # A round figure that three in four of the replies there reach.
    usual = int(scored[there // 4 - there])
    points = usual if len(scored) == 1 else usual // 5 * 5 or usual
    share = 1 - int(scored.searchsorted(points)) / len(scored)
    return Risk(
        (row, column), position.bonuses[row][column], 3 * before < there, round(share, 6), points
    )


def likeliest(position: Position, replies: Iterable[Move], lexicon: Lexicon) -> Iterator[Move]:
    """Yield everyday words first, then sure ones, each kind by how many racks can make them."""
    unseen, drawn = Counter(position.unseen), RACK_SIZE / max(RACK_SIZE, len(position.unseen))

    def ease(reply: Move) -> float:
        """Roughly the chance that a rack has its tiles."""
        chance, tiles = 1.0, reply.tiles
        for at, tile in enumerate(tiles):
            chance *= 1 - (1 - drawn) ** (unseen[tile] - tiles[:at].count(tile))
        return chance

    rare, unsure = [], []
    for reply in sorted(replies, key=ease, reverse=True):
        if not all(map(lexicon.is_sure, reply.words)):
            unsure.append(reply)
        elif lexicon.is_common(reply.word):
            yield reply
        else:
            rare.append(reply)
    yield from rare + unsure
