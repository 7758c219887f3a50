"""All that is shown for a game. Whatever is not known is None."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from feudbot.games.record import GameRecord, Gap, Player, RecordedTurn, Scores, Shot
from feudbot.messages import Message
from feudbot.review.grades import Grade, grade_of_mistake
from feudbot.review.mistake_kinds import MistakeKind
from feudbot.review.report import Report
from feudbot.rules import Move, Position, Square
from feudbot.strategy.advice import Candidate

_COSTLIEST = 3


@dataclass(frozen=True)
class Assessment:
    """An assessment says what there was to be had on one of my turns."""

    best: Candidate  # the strategy's choice among the moves whose words are sure
    top: Move | None  # the sure play that scores most, if there is any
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

    @property
    def grade(self) -> Grade | None:
        if self.played is None or self.cost is None:
            return None
        if not self.found_best:
            return grade_of_mistake(self.best, self.played, self.cost)
        return "best" if self.played.value >= self.best.value and self.chance_lost <= 0 else "good"


@dataclass(frozen=True)
class ReviewedTurn(RecordedTurn):
    """This is a turn with what the analysis says about it."""

    unknown_words: tuple[str, ...] = ()  # made by the move, but not in the word list
    verdict: Assessment | None = None
    luck: float | None = None  # points that my rack was better than the average draw
    swapped: tuple[str, ...] = ()  # what a swap of unknown tiles must have included
    is_advised: bool = False  # feudbot told me to make this move
    saw_answer: bool = False  # feudbot showed me its advice before I moved, whatever I played
    hinted: bool = False
    first_try: Move | None = None  # what I laid for the coach, before any help
    mistake_kind: MistakeKind | None = None

    @staticmethod
    def of(turn: RecordedTurn, advised: Sequence[Move]) -> "ReviewedTurn":
        mine = ReviewedTurn(**vars(turn))
        return replace(mine, is_advised=mine.is_advised or any(map(mine.may_be, advised)))

    def may_be(self, move: Move) -> bool:
        """Return whether that is the move that was made, as far as it is known."""
        if self.move:
            return is_same_move(self.move, move)
        return self.kind == move.kind == "swap" and Counter(self.swapped) <= Counter(move.tiles)

    @property
    def grade(self) -> Grade | None:
        return "best" if self.is_advised else self.verdict.grade if self.verdict else None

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


def is_same_move(first: Move, second: Move) -> bool:
    return first.placements == second.placements and sorted(first.tiles) == sorted(second.tiles)


def _unjudged_turn(record: GameRecord, at: int) -> ReviewedTurn:
    """Add what the shots say of a turn: the advice on it, and the tiles that a swap gave up."""
    turn, shots = record.turns[at], record.shots
    seen = [n for n, shot in enumerate(shots) if _shows(shot, turn.position)]
    mine = ReviewedTurn(**vars(turn))
    if turn.kind == "swap" and not turn.move and seen and seen[-1] + 1 < len(shots):
        after = shots[seen[-1] + 1]
        later = next((t for t in record.turns[at + 1 :] if t.player == "me"), None)
        if later is None or _shows(after, later.position):  # or I may have swapped twice
            mine = replace(mine, swapped=turn.position.rack_without(after.position.rack))
    advised = [move for n in seen for move in shots[n].advised]
    return replace(
        ReviewedTurn.of(mine, advised),
        saw_answer=any(shots[n].advised and not shots[n].hindsight for n in seen),
        hinted=any(shots[n].hinted for n in seen),
        first_try=next(filter(None, (shots[n].first_try for n in seen)), None),
    )


def _shows(shot: Shot, position: Position) -> bool:
    seen = shot.position
    return bool(seen.rack) and (seen.board, seen.rack) == (position.board, position.rack)


class Incident(NamedTuple):
    """An incident is a line of a practice game's score sheet that is not a move."""

    after_turn: int  # how many of the game's turns come before it
    player: Player
    kind: Literal["misspelt", "overtime", "resign"]
    points: int
    scores: Scores  # after it
    words: tuple[str, ...] = ()  # that were misspelt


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
    incidents: tuple[Incident, ...] = ()
    study: Study | None = None  # for a game with just one screenshot
    name: str | None = None  # what the player calls the game
    resigned: Player | None = None  # as the player has said of a filed game
    is_over: bool = False  # and played to its end, so that the scores say who won
    outlook: Candidate | None = None  # my best move in `position`, whose figures alone are shown
    outlook_luck: float | None = None  # of the rack in `position`
    # The indexes of my turns that are yet to be judged. Once there are none, the index after the
    # last turn stands for what remains: my luck, and the latest position.
    waiting: tuple[int, ...] = ()

    @classmethod
    def unjudged(cls, record: GameRecord) -> "GameReport":
        """Return the report on a game before any of its turns has been judged."""
        fields = vars(record).copy()
        fields["turns"] = tuple(_unjudged_turn(record, at) for at in range(len(record.turns)))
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
        if self.resigned:
            return Message(f"resigned_by_{self.resigned}")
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
