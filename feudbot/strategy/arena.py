"""Two players against each other, on each deal from both seats."""

import random
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from feudbot.engine import SCORE_ONLY, TO_THE_END, Playouts
from feudbot.rules import Game, Position, Rules
from feudbot.steps import finish
from feudbot.strategy.advising import Strategy
from feudbot.strategy.drafts import paced
from feudbot.strategy.equity import by_equity
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.noise import CONFIDENCE
from feudbot.strategy.options import Options
from feudbot.strategy.scoring import by_score
from feudbot.strategy.simulation.deals import deal
from feudbot.strategy.thinking import MOST_GAMES, check_count
from feudbot.threads import each
from feudbot.words import Lexicon

_ARENA = 2  # keeps these deals apart from those that the values were learned on
_DEALS_A_JOB = 25

Layout = Callable[[random.Random], Rules]


@dataclass(frozen=True)
class Pair:
    """A pair is one deal, played once from each seat."""

    leads: tuple[int, int]  # the first player's, when starting and when not
    forecasts: tuple[tuple[float, float], ...] = ()  # each stated chance to win, and the result


@dataclass(frozen=True)
class Estimate:
    mean: float
    margin: float | None  # half the 95% interval; a single deal has none

    @staticmethod
    def of(samples: list[float]) -> "Estimate":
        if len(samples) < 2:
            return Estimate(samples[0], None)
        error = statistics.stdev(samples) / len(samples) ** 0.5
        return Estimate(statistics.fmean(samples), CONFIDENCE * error)


@dataclass(frozen=True)
class Tenth:
    """This sums up the forecasts that fell in one tenth of the range."""

    start: float
    forecasts: int
    stated: float
    came_true: float


@dataclass
class Match:
    """A match has the first player's results. A deal's two games count as one sample."""

    pairs: list[Pair] = field(default_factory=list)

    @property
    def games(self) -> int:
        return 2 * len(self.pairs)

    @property
    def wins(self) -> Estimate:
        """This is the share won, with a draw as half."""
        return Estimate.of([sum(map(_result, pair.leads)) / 2 for pair in self.pairs])

    @property
    def lead(self) -> Estimate:
        return Estimate.of([sum(pair.leads) / 2 for pair in self.pairs])

    @property
    def calibration(self) -> list[Tenth]:
        tenths: dict[int, list[tuple[float, float]]] = {}
        for pair in self.pairs:
            for forecast in pair.forecasts:
                tenths.setdefault(min(9, int(10 * forecast[0])), []).append(forecast)
        return [
            Tenth(tenth / 10, len(forecasts), *np.mean(forecasts, axis=0).tolist())
            for tenth, forecasts in sorted(tenths.items())
        ]


def play_match(
    players: tuple[Strategy, Strategy],
    lexicon: Lexicon,
    games: int,
    options: Options,
    progress: Callable[[Match], None] = lambda match: None,
    layout: Layout | None = None,
) -> Match:
    """Play the games, rounded up to an even number. The seed gives the deals.

    A `layout` gives each deal its own rules.
    """
    check_count("bad_game_count", games, MOST_GAMES)
    deals, match = (games + 1) // 2, Match()
    if layout is None and all(player in (by_score, by_equity) for player in players):
        pairs = _in_kernel(players, lexicon, deals, options)
    else:
        standard = Rules(lexicon.tiles)
        pairs = _by_advice(players, lexicon, deals, options, layout or (lambda _: standard))
    for pair in pairs:
        match.pairs.append(pair)
        progress(match)
    return match


def _result(lead: int) -> float:
    return 0.5 if lead == 0 else float(lead > 0)


def _by_advice(
    players: tuple[Strategy, Strategy],
    lexicon: Lexicon,
    deals: int,
    options: Options,
    layout: Layout,
) -> Iterator[Pair]:
    game = partial(_play_game, lexicon, layout, replace(options, threads=1, explain=False))

    def play_pair(number: int) -> Pair:
        (lead, forecasts), (deficit, more) = game(players, number), game(players[::-1], number)
        return Pair((lead, -deficit), (*forecasts, *more))

    return each(play_pair, range(deals), options.thread_count, options.stop)


def _play_game(
    lexicon: Lexicon,
    layout: Layout,
    options: Options,
    players: tuple[Strategy, Strategy],
    number: int,
) -> tuple[int, list[tuple[float, float]]]:
    rng = random.Random(f"{options.seed} {number}")
    game, chances = Game.deal(layout(rng), rng), []
    while not game.over and not options.stop.is_set():
        seeded = replace(options, seed=rng.getrandbits(32))
        best = finish(paced(players[game.player](game.position, lexicon, seeded))).candidates[0]
        if best.win_chance is not None:
            chances.append((game.player, best.win_chance))
        game = game.after(best.move, rng)
    lead = game.final_scores[0] - game.final_scores[1]
    return lead, [(chance, _result(-lead if player else lead)) for player, chance in chances]


def _in_kernel(
    players: tuple[Strategy, Strategy], lexicon: Lexicon, deals: int, options: Options
) -> Iterator[Pair]:
    """`greedy` and `equity` need no Python between their turns, and run ten times as fast so."""
    rules = Rules(lexicon.tiles)
    start = Position(rules, rules.empty_board(), ())
    playouts = Playouts(start, lexicon)
    leaves = [
        leaves_for(lexicon.language) if player is by_equity else SCORE_ONLY for player in players
    ]

    def play_pairs(first: int) -> list[Pair]:
        rng = np.random.default_rng([_ARENA, options.seed % 2**64, first])
        dealt = deal(start, _DEALS_A_JOB, rng).some(slice(deals - first))
        starting = playouts.play(dealt, leaves, TO_THE_END).lead
        following = playouts.play(dealt, leaves[::-1], TO_THE_END).lead
        leads = zip(starting.tolist(), (-following).tolist(), strict=True)
        return [Pair(lead) for lead in leads]

    for pairs in each(play_pairs, range(0, deals, _DEALS_A_JOB), options.thread_count):
        yield from pairs
