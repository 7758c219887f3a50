"""How the player is doing, over the turns that they played without help."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from feudbot.coach.studied import StudiedGame, StudiedTurn
from feudbot.coach.trend import Loss, Mean, Trend, Week, mean_of, trend_of, weeks_of
from feudbot.games.filed import Result
from feudbot.review.game_report import GameReport
from feudbot.review.mistake_kinds import MistakeKind

_RECENT = 150  # turns, about ten games, decide what to work on
_A_HABIT = 3  # mistakes of a kind
_NO_TIME = 10**9  # any moment will do, but Windows has no local dates around 1970


class Curve(NamedTuple):
    mean: Mean
    weeks: list[Week]
    trend: Trend


class KindOfMistake(NamedTuple):
    kind: MistakeKind
    mistakes: int
    curve: Curve  # of the points that this kind lost, over all the turns


class Sevens(NamedTuple):
    found: int
    offered: int


class Record(NamedTuple):
    name: str
    won: int
    lost: int
    drawn: int


@dataclass(frozen=True)
class Progress:
    games: int
    curve: Curve | None  # None until a turn has been judged
    kinds: tuple[KindOfMistake, ...]  # the costliest first
    work_on: MistakeKind | None
    sevens: Sevens


def progress_of(games: Iterable[StudiedGame]) -> Progress:
    """A turn that two games hold counts for the first of them."""
    counted = dict[str, tuple[StudiedGame, StudiedTurn]]()
    for game in games:
        for turn in game.turns:
            if turn.is_unaided and turn.cost is not None:
                counted.setdefault(turn.position, (game, turn))
    in_order = sorted(counted.values(), key=lambda pair: pair[1].time)
    turns = [turn for _, turn in in_order]
    losses = [
        Loss(t.cost or 0, date.fromtimestamp(t.time), g.id, (g.language, g.is_practice))
        for g, t in in_order
    ]
    kinds = []
    for kind, mistakes in Counter(turn.kind for turn in turns).items():
        pairs = zip(losses, turns, strict=True)
        of_kind = [loss if turn.kind == kind else loss._replace(points=0) for loss, turn in pairs]
        if kind and (curve := _curve(of_kind)):
            kinds.append(KindOfMistake(kind, mistakes, curve))
    sevens = [turn.found_seven for turn in turns if turn.found_seven is not None]
    return Progress(
        games=len({loss.game for loss in losses}),
        curve=_curve(losses),
        kinds=tuple(sorted(kinds, key=lambda each: -each.curve.mean.points)),
        work_on=_to_work_on(turns[-_RECENT:]),
        sevens=Sevens(sum(sevens), len(sevens)),
    )


def totals_of(games: Sequence[GameReport]) -> Progress | None:
    """Return the same figures for an analysis, if more than one of its games has a judged turn."""
    totals = progress_of(
        StudiedGame(
            id=str(number),
            language=game.position.language,
            turns=tuple(StudiedTurn.of(turn, _NO_TIME, True) for turn in game.turns),
        )
        for number, game in enumerate(games)
    )
    return totals if totals.games > 1 else None


def records_of(results: Iterable[tuple[str | None, Result | None]]) -> list[Record]:
    """Count the finished games by their names, whatever the case. The most played come first."""
    names, counts = dict[str, str](), dict[str, Counter[Result]]()
    for name, result in results:
        if name and result:
            names.setdefault(name.casefold(), name)
            counts.setdefault(name.casefold(), Counter())[result] += 1
    most_first = sorted(counts.items(), key=lambda item: (-item[1].total(), item[0]))
    return [Record(names[key], c["won"], c["lost"], c["drawn"]) for key, c in most_first]


def _curve(losses: Sequence[Loss]) -> Curve | None:
    mean = mean_of(losses)
    return mean and Curve(mean, weeks_of(losses), trend_of(losses))


def _to_work_on(turns: Sequence[StudiedTurn]) -> MistakeKind | None:
    counts, costs = Counter(turn.kind for turn in turns), dict[MistakeKind, float]()
    for turn in turns:
        if turn.kind and turn.kind != "unclear" and counts[turn.kind] >= _A_HABIT:
            costs[turn.kind] = costs.get(turn.kind, 0) + (turn.cost or 0)
    return max(costs, key=costs.__getitem__, default=None)
