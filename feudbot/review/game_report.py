"""All that is shown for a game. Whatever is not known is None."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from feudbot.games.record import GameRecord, Gap, RecordedTurn, Scores, Shot
from feudbot.review.report import Report
from feudbot.rules import Move, Square
from feudbot.strategy.advice import Candidate

_COSTLIEST = 3


@dataclass(frozen=True)
class Assessment:
    """An assessment says what there was to be had on one of my turns."""

    best: Candidate  # the strategy's choice
    top: Move | None  # the play that scores most, if there is any play
    cost: float | None  # `behind`, if my move was a mistake, and otherwise 0
    found_best: bool | None  # or a move that cannot be shown to be worse
    played: Candidate | None = None  # my move, valued beside `best`
    too_slow: bool = False  # my mistake was to let the opponent go out first

    @property
    def behind(self) -> float | None:
        return self.best.value - self.played.value if self.played else None

    @property
    def chance_lost(self) -> float:
        best, mine = self.best.win_chance, self.played.win_chance if self.played else None
        return 0 if best is None or mine is None else best - mine

    @property
    def best_score(self) -> int:
        return self.top.score if self.top else 0


@dataclass(frozen=True)
class ReviewedTurn(RecordedTurn):
    """This is a turn with what the analysis says about it."""

    unknown_words: tuple[str, ...] = ()  # made by the move, but not in the word list
    verdict: Assessment | None = None
    luck: float | None = None  # points that my rack was better than the average draw

    @property
    def is_mistake(self) -> bool:
        return bool(self.verdict and self.verdict.found_best is False)

    @property
    def missed(self) -> int | None:
        if self.verdict is None or self.score is None:
            return None
        return self.verdict.best_score - self.score

    @property
    def cost(self) -> float | None:
        return self.verdict.cost if self.verdict else None


class Danger(NamedTuple):
    """A danger is a bonus square within the opponent's reach, as the board stands."""

    square: Square
    bonus: str
    share: float  # of their possible racks have their best play there


@dataclass(frozen=True)
class Study:
    """A study is the analysis of a single position."""

    words: tuple[str, ...]
    unknown_words: tuple[str, ...]
    dangers: tuple[Danger, ...]
    report: Report | None  # None when there is no rack to advise on


@dataclass(frozen=True)
class GameReport(GameRecord):
    """This is a game with what the analysis says about it."""

    turns: tuple[ReviewedTurn, ...]
    study: Study | None = None  # for a game with just one screenshot
    name: str | None = None  # what the player calls the game
    is_over: bool = False  # and played to its end, so that the scores say who won
    outlook: Candidate | None = None  # my best move in `position`, whose figures alone are shown
    outlook_luck: float | None = None  # of the rack in `position`

    @classmethod
    def unjudged(cls, record: GameRecord) -> "GameReport":
        """Return the report on a game before any of its turns has been judged."""
        fields = vars(record).copy()
        fields["turns"] = tuple(ReviewedTurn(**vars(turn)) for turn in record.turns)
        return cls(**fields, is_over=record.ending in ("out", "passes"))

    def timeline(self) -> Iterator[tuple[int, ReviewedTurn] | Gap]:
        """Yield the turns with their numbers, and the gaps where they fall."""
        for done in range(len(self.turns) + 1):
            yield from (gap for gap in self.gaps if gap.after_turn == done)
            if done < len(self.turns):
                yield done + 1, self.turns[done]

    @property
    def leftovers(self) -> Scores | None:
        """This is what the tiles left on the racks did to each score."""
        position, events = self.position, list(self.timeline())
        if not (self.is_over and events and position.scores):
            return None
        before = (events[-1] if isinstance(events[-1], Gap) else events[-1][1]).scores
        if not before or before == position.scores:
            return None
        mine, theirs = position.scores[0] - before[0], position.scores[1] - before[1]
        # A misread score also makes a difference, which the tiles cannot explain.
        left = position.tiles.total((*position.rack, *position.unseen))
        return (mine, theirs) if max(abs(mine), abs(theirs)) <= left else None

    @property
    def result(self) -> str | None:
        """This says who won, if the last screenshot shows the end."""
        if not (self.ending and self.shots):
            return None
        return replace(self.shots[-1].reading, ended=self.ending).notice

    @property
    def costliest(self) -> list[int]:
        """These are the first few of `mistakes`."""
        return self.mistakes[:_COSTLIEST]

    @property
    def mistakes(self) -> list[int]:
        """These are my mistakes whose move is known, as indexes into `turns`, worst first."""
        costs = {
            at: t.cost for at, t in enumerate(self.turns) if t.is_mistake and t.cost is not None
        }
        return sorted(costs, key=lambda at: -costs[at])

    @property
    def cost(self) -> float:
        return round(sum(turn.cost or 0 for turn in self.turns), 1)

    @property
    def judged(self) -> list[bool]:
        """This says whether I found the best move, for each turn where that can be told."""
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


def with_names(analysis: Analysis, name: Callable[[Sequence[Shot]], str | None]) -> Analysis:
    games = tuple(replace(game, name=name(game.shots)) for game in analysis.games)
    return replace(analysis, games=games)
