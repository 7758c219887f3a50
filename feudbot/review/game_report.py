"""All that is shown for a game. Whatever is not known is None."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from feudbot.review.report import Report
from feudbot.rules import Move, Placement, Position, Square
from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Candidate

Player = Literal["me", "opponent"]
Kind = Literal["play", "swap", "pass", "pass_or_swap", "unknown"]
Scores = tuple[int, int]  # mine, theirs

_COSTLIEST = 3


class Shot(NamedTuple):
    """A screenshot or a typed position, under the name that its owner knows it by."""

    name: str
    reading: Reading

    @property
    def position(self) -> Position:
        return self.reading.position


@dataclass(frozen=True)
class Assessment:
    """What there was to be had on one of my turns."""

    best: Candidate  # the strategy's choice
    top: Move | None  # the play that scores most, if there is any play
    cost: float | None  # of my move against `best`, by the strategy's own measure
    found_best: bool | None

    @property
    def best_score(self) -> int:
        return self.top.score if self.top else 0


@dataclass(frozen=True)
class ReviewedTurn:
    player: Player
    kind: Kind
    position: Position  # before the move, from my side; the rack is empty unless it is known
    move: Move | None  # None also for a swap of unknown tiles
    scores: Scores | None  # after the move
    file: str | None = None  # the screenshot that shows my rack
    unknown_words: tuple[str, ...] = ()  # made by the move, but not in the word list
    verdict: Assessment | None = None

    @property
    def score(self) -> int | None:
        return self.move.score if self.move else None if self.kind == "unknown" else 0

    @property
    def missed(self) -> int | None:
        if self.verdict is None or self.score is None:
            return None
        return self.verdict.best_score - self.score

    @property
    def cost(self) -> float | None:
        return self.verdict.cost if self.verdict else None


@dataclass(frozen=True)
class Gap:
    """Tiles that reached the board in turns that cannot be told apart."""

    after_turn: int  # how many of the game's turns come before it
    placements: tuple[Placement, ...]
    scores: Scores | None  # after it
    last_move: Move | None = None  # if it was highlighted; whose it was is not known


class Danger(NamedTuple):
    """A bonus square within the opponent's reach, as the board stands."""

    square: Square
    bonus: str
    share: float  # of their possible racks have their best play there


@dataclass(frozen=True)
class Study:
    """A position by itself."""

    words: tuple[str, ...]
    unknown_words: tuple[str, ...]
    dangers: tuple[Danger, ...]
    report: Report | None  # None when there is no rack to advise on


@dataclass(frozen=True)
class GameReport:
    position: Position  # the latest
    turns: tuple[ReviewedTurn, ...]
    gaps: tuple[Gap, ...] = ()
    shots: tuple[Shot, ...] = ()  # in the order of play
    notes: tuple[str, ...] = ()
    study: Study | None = None  # for a game with just one screenshot
    name: str | None = None  # what the player calls the game

    @property
    def result(self) -> str | None:
        """Who won, if the last screenshot shows the end."""
        return next((s.reading.notice for s in self.shots[-1:] if s.reading.game_over), None)

    @property
    def costliest(self) -> list[int]:
        """Indexes into `turns`, the costliest first."""
        costs = {at: turn.cost for at, turn in enumerate(self.turns) if turn.cost}
        return sorted(costs, key=lambda at: -costs[at])[:_COSTLIEST]

    @property
    def judged(self) -> list[bool]:
        """Whether I found the best move, for each turn where that can be told."""
        verdicts = (turn.verdict for turn in self.turns if turn.verdict)
        return [verdict.found_best for verdict in verdicts if verdict.found_best is not None]

    @property
    def missed(self) -> int:
        return sum(turn.missed or 0 for turn in self.turns)


@dataclass(frozen=True)
class Analysis:
    strategy: str
    games: tuple[GameReport, ...]
    duplicates: tuple[tuple[str, str], ...] = ()  # a dropped screenshot, and the one it repeats
    errors: tuple[tuple[str, str], ...] = ()  # a file that could not be read, and why
