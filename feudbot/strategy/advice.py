"""What a strategy hands on."""

from dataclasses import dataclass

from feudbot.rules import Move, Square


@dataclass(frozen=True)
class Risk:
    """The most dangerous bonus square that a move leaves to the opponent."""

    square: Square
    bonus: str  # d, t, D or T
    opened: bool  # by this move, rather than open before it
    share: float  # of the sampled racks score `points` or more there
    points: int


@dataclass(frozen=True)
class Candidate:
    """A move with its reasons. What a strategy does not work out is None."""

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


@dataclass(frozen=True)
class Endgame:
    """The best play for both sides once the bag is empty."""

    spread: int  # what the player to move gains from here, leftovers included
    exact: bool  # proven, for this word list and this board
    line: tuple[Move, ...]  # both players' moves in turn
    opponent_rack: tuple[str, ...]
    final_scores: tuple[int, int] | None = None  # when the scores are known and the line ends
    unsure: tuple[str, ...] = ()  # words in the line that the app may reject
    decided: bool = False  # who wins is proven, even if the spread is not


@dataclass(frozen=True)
class Advice:
    """The candidates, best first and never none."""

    strategy: str
    candidates: tuple[Candidate, ...]
    best_sure: Candidate | None = None  # only when the best move makes an unsure word
    endgame: Endgame | None = None
