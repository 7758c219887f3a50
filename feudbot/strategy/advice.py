"""What a strategy hands on."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from feudbot.rules import Move, Position, Square

_A_THREAT = 20  # points: any ordinary move scores about this much
_SELDOM, _MOSTLY, _A_DIFFERENCE = 0.2, 0.6, 0.1  # chances


@dataclass(frozen=True)
class Risk:
    """A risk is the worst threat on a bonus square that a move makes, or else that it leaves."""

    square: Square
    bonus: str  # d, t, D or T
    opened: bool  # by this move, rather than open before it
    share: float  # of the sampled racks can score `points` or more through the square
    points: int  # what counts as scoring well. With an empty bag, going out does too
    example: Move | None = None  # a likely reply there
    worsened: bool = False  # it was open before, but this move lets racks score far more

    @property
    def is_my_doing(self) -> bool:
        return self.opened or self.worsened

    @property
    def is_trifle(self) -> bool:
        return (self.example.score if self.example else self.points) < _A_THREAT


class Parts(NamedTuple):
    """The parts add up to a candidate's value. Each is signed, and 0 if it is not worked out."""

    points: float  # that the move scores
    kept: float  # what the tiles kept are worth
    reply: float  # the opponent's best answer, on average
    later: float  # all that follows, the leftover tiles included

    def rounded(self) -> "Parts":
        """Round to one decimal, such that the parts still add up to the rounded value."""
        shown = [round(part, 1) for part in self]
        last = max((at for at, part in enumerate(self) if part), default=0)
        shown[last] = round(shown[last] + round(round(sum(self), 9), 1) - sum(shown), 1)
        return Parts(*shown)


@dataclass(frozen=True)
class Candidate:
    """A candidate is a move with its figures. What a strategy does not work out is None."""

    move: Move
    value: float  # the expected point difference, by the strategy's own measure
    expected_reply: float | None = None  # the opponent's mean points next turn
    kept: tuple[str, ...] = ()  # the leave
    unsure: tuple[str, ...] = ()  # those of `move.words` that the app may reject
    leave_value: float | None = None  # what the kept tiles are worth, in points
    win_chance: float | None = None  # from 0 to 1
    close_to_next: bool | None = None  # the gap to the next candidate is within the noise
    risk: Risk | None = None
    landings: tuple[tuple[Square, float], ...] = ()  # the share of replies that cover each square
    instead_of: "Candidate | None" = None  # the unsure move that lost a near tie to this one
    noise: float | None = None  # half the 95% interval of its gap in value to the first candidate
    blocks: tuple[Square, ...] = ()  # the threats that it takes away, of those its rivals leave

    @property
    def parts(self) -> Parts:
        """The parts add up to `value`."""
        points, kept, reply = self.move.score, self.leave_value or 0, -(self.expected_reply or 0)
        return Parts(points, kept, reply, round(self.value - points - kept - reply, 10) or 0)

    def final_lead(self, position: Position) -> float | None:
        """Return my expected lead at the end, if the scores are known and `value` goes so far."""
        if position.scores is None or self.win_chance is None:
            return None
        return position.scores[0] - position.scores[1] + self.value


@dataclass(frozen=True)
class Endgame:
    """An endgame holds the best play for both sides once the bag is empty."""

    spread: int  # what the player to move gains from here, leftovers included
    exact: bool  # proven, for this word list and this board
    line: tuple[Move, ...]  # both players' moves in turn
    opponent_rack: tuple[str, ...]
    final_scores: tuple[int, int] | None = None  # when the scores are known and the line ends
    unsure: tuple[str, ...] = ()  # words in the line that the app may reject
    decided: bool = False  # who wins is proven, even if the spread is not


@dataclass(frozen=True)
class Holding:
    """A holding is the chance that the opponent has a tile, judging by their last move."""

    tile: str
    chance: float
    usual: float  # if the rack were any of the unseen tiles

    @property
    def is_telling(self) -> bool:
        """It is telling if their move makes it likely that they lack the tile, or have it."""
        lacks = self.chance <= min(_SELDOM, self.usual / 2, self.usual - _A_DIFFERENCE)
        return lacks or self.chance >= max(_MOSTLY, self.usual + 2 * _A_DIFFERENCE)


@dataclass(frozen=True)
class Advice:
    """Advice holds the candidates, best first. There is always at least one."""

    strategy: str
    candidates: tuple[Candidate, ...]
    best_sure: Candidate | None = None  # only when the best move makes an unsure word
    endgame: Endgame | None = None
    unranked: tuple[Candidate, ...] = ()  # valued on request, without a place among the candidates
    yours: tuple[Candidate, ...] = ()  # the moves that were to be rated
    top_scorer: Candidate | None = None  # of the moves that could have been advised
    best_swap: Candidate | None = None
    holdings: tuple[Holding, ...] = ()  # only those that are telling

    @property
    def order(self) -> Literal["value", "win_chance"]:
        return order_of(self.candidates)

    @property
    def is_lost(self) -> bool:
        """Whether it is an endgame that is proven lost against best play."""
        scores = self.endgame.final_scores if self.endgame and self.endgame.decided else None
        return scores is not None and scores[0] < scores[1]

    @property
    def hopes_for_error(self) -> bool:
        """Whether it is lost, but the opponent may throw the win away."""
        return self.is_lost and bool(self.candidates[0].win_chance)


def order_of(candidates: Sequence[Candidate]) -> Literal["value", "win_chance"]:
    """Return the figure that never rises down the list, not counting a near tie's winner."""
    rows = candidates[bool(candidates[0].instead_of) :]
    is_by_value = all(upper.value >= lower.value for upper, lower in pairwise(rows))
    return "value" if is_by_value or rows[0].win_chance is None else "win_chance"
