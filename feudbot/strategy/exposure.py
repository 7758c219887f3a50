"""The one measure of a threat: how many of the opponent's racks can score well through a square.

The advice's risks and the answer about a single square both come from here, so they agree.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from feudbot.engine import Replies, Through, replies_steps
from feudbot.rules import RACK_SIZE, Move, Position, Square
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

RARE = 0.07  # of racks: too few to call a threat
BLOCKED = 0.25  # a block leaves no more than this of the racks that could score well
STANDING = -1  # the row for the board as it stands, without my move
_GOOD_SCORE = 30
_NEARLY = 2 / 3  # of a score: a rack that could get this much already has gained little
_MANY = 0.2  # of racks must gain, for a threat to count as far greater
_LOOKED_AT = 12  # plays, in choosing one that is typical


def good_score(anywhere: NDArray[np.int32]) -> int:
    """Return what counts as scoring well, from each rack's best score on the board as it stands."""
    middle = int(np.sort(anywhere)[len(anywhere) // 2])
    return min(_GOOD_SCORE, middle // 5 * 5 or middle or 1)


@dataclass(frozen=True)
class Exposure:
    """An exposure has each rack's best play through a square, in a row for each of my moves."""

    points: int  # what counts as scoring well. With an empty bag, going out does too
    best: Replies
    out: Replies | None  # with an empty bag, the plays there that go out

    def good(self, row: int) -> NDArray[np.bool_]:
        """Return which racks can score well there."""
        is_good: NDArray[np.bool_] = (self.best.scores[row] >= self.points) | self._goes_out(row)
        return is_good

    def share(self, row: int) -> float:
        return round(float(self.good(row).mean()), 6)

    def is_threat(self, row: int) -> bool:
        return self.share(row) >= RARE

    def is_opened(self, row: int) -> bool:
        """Return whether my move makes a threat where hardly a rack had any play before."""
        return bool(self.best.found[STANDING].mean() < RARE <= self._gaining(row).mean())

    def is_worsened(self, row: int) -> bool:
        """Return whether my move makes a threat, or a far greater one, on an open square."""
        least = _MANY if self.is_threat(STANDING) else RARE
        return bool(self._gaining(row).mean() >= least) and not self.is_opened(row)

    def is_blocked(self, row: int) -> bool:
        """Return whether my move takes away a threat that the board has as it stands."""
        is_mostly_gone = self.good(row).sum() <= BLOCKED * self.good(STANDING).sum()
        return self.is_threat(STANDING) and bool(is_mostly_gone) and not self.is_worsened(row)

    def plays(self, row: int, racks: NDArray[np.bool_]) -> list[Move]:
        """Return each of these racks' play there: one that goes out, or else its best."""
        goes_out = self._goes_out(row)
        plays = self.best.moves(row, (racks & ~goes_out).nonzero()[0].tolist())
        if self.out:
            plays += self.out.moves(row, (racks & goes_out).nonzero()[0].tolist())
        return plays

    def typical_play(self, row: int, position: Position, lexicon: Lexicon) -> Move:
        """Return a likely play with a middling score. If my move made the threat, it is new."""
        is_new = self.is_opened(row) or self.is_worsened(row)
        racks = (self._gaining(row) if is_new else self.good(row)).nonzero()[0]
        by_score = racks[self.best.scores[row, racks].argsort(kind="stable")]
        first = max(0, (len(racks) - _LOOKED_AT) // 2)
        middling = np.zeros_like(self.good(row))
        middling[by_score[first : first + _LOOKED_AT]] = True
        return next(likeliest(position, self.plays(row, middling), lexicon))

    def _gaining(self, row: int) -> NDArray[np.bool_]:
        """The racks that can score well there, and could do nothing like it before my move."""
        before, after = self.best.scores[STANDING], self.best.scores[row]
        scores_more = (after >= self.points) & (before < _NEARLY * after)
        gains: NDArray[np.bool_] = (scores_more | self._goes_out(row)) & ~self._goes_out(STANDING)
        return gains

    def _goes_out(self, row: int) -> NDArray[np.bool_]:
        return self.out.found[row] if self.out else np.zeros(self.best.scores.shape[1], bool)


def exposure_steps(
    position: Position,
    moves: Sequence[Move],
    square: Square,
    points: int,
    racks: NDArray[np.int8],
    lexicon: Lexicon,
    options: Options,
) -> Generator[None, None, Exposure]:
    """Search the plays whose main word runs over the square, after each move and without one.

    An opponent who knows a share of the rare words gets them with that share of the racks, and
    only everyday words with the rest. An endgame is against best play.
    """
    opponent = options.opponent if position.in_bag and options.minds_opponent else None
    knowing = round(len(racks) * opponent.rare_words) if opponent else len(racks)
    answer = partial(
        replies_steps, position, [*moves, Move.passing()], threads=options.thread_count
    )

    def search(through: Through) -> Generator[None, None, Replies]:
        found = yield from answer(racks[:knowing], lexicon, through=through)
        if knowing == len(racks):
            return found
        return found.joined((yield from answer(racks[knowing:], lexicon.everyday, through=through)))

    best, out = (yield from search(Through(square))), None
    if not position.in_bag:
        out = yield from search(Through(square, len(position.unseen)))
    return Exposure(points, best, out)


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
