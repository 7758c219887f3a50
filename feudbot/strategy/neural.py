"""`neural`: the value network's word on each move, with no sampling."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from feudbot.engine import Outcomes, appraise
from feudbot.rules import Move, Position
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.drafts import Drafts
from feudbot.strategy.endgame import passing
from feudbot.strategy.equity import best_by_equity, by_equity, equities
from feudbot.strategy.learned import leaves_for, network_for
from feudbot.strategy.near_tie import sure_first
from feudbot.strategy.noise import Samples, short_of_certain
from feudbot.strategy.opponent.model import Opponent
from feudbot.strategy.opponent.odds import edge_after, missed_of
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.ordering import in_order
from feudbot.strategy.simulation.trials import merit
from feudbot.words import Lexicon

FEWEST_JUDGED = 30  # the best by equity


def by_network(position: Position, lexicon: Lexicon, options: Options) -> Drafts[Advice]:
    if not position.rack or not position.unseen or position.passes_left < 1:  # the game is over
        return replace((yield from by_equity(position, lexicon, options)), strategy="neural")
    yield None
    wider = replace(options, include=(*options.include, *passing.worth_a_try(position)))
    candidates = best_by_equity(position, lexicon, wider, max(options.k, FEWEST_JUDGED))
    judge = partial(judged, position, lexicon, opponent=options.opponent)
    order = passing.settled(position, best_first(judge(candidates)))
    unranked = judge(equities(position, lexicon, options.unranked))
    shown = options.shown(in_order(sure_first(order, options), options))
    return Advice("neural", shown, unranked=tuple(unranked))


def judged(
    position: Position, lexicon: Lexicon, candidates: Sequence[Candidate], opponent: Opponent | None
) -> list[Candidate]:
    """Return the candidates with the network's value and chance in place of their own."""
    if not candidates:
        return []
    leaves, network = leaves_for(lexicon.language), network_for(lexicon.language)
    games = appraise(position, lexicon, moves := [c.move for c in candidates], leaves, network)
    gains, chances = expected(position, games, moves, opponent)
    capped = map(short_of_certain, chances.tolist())
    return [
        replace(candidate, value=gain, win_chance=next(capped, None))
        for candidate, gain in zip(candidates, gains.tolist(), strict=True)
    ]


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda c: -merit(c.value, c.win_chance))


def expected(
    position: Position,
    games: Outcomes,
    moves: Sequence[Move] = (),
    opponent: Opponent | None = None,
) -> tuple[Samples, Samples]:
    """Return what I can expect to gain by the end of each game, and my chance to win it.

    Without the scores there are no chances. With an `opponent`, `moves` are those that the games
    began with.
    """
    gains = games.lead + games.outlook.astype(float)
    scale = np.where(games.over, 0.0, np.maximum(games.uncertainty, 0.5))
    if opponent:
        each = len(gains) // len(moves)
        edge, doubt = (np.repeat(row, each) for row in edge_after(position, moves, opponent))
        gains = gains + edge + np.where(games.turns > 1, missed_of(games.reply, opponent), 0)
        scale = np.hypot(scale, doubt)
    if not position.scores:
        return gains, np.empty(0)
    leads = gains + position.scores[0] - position.scores[1]
    sides = np.where(scale > 0, np.tanh(leads / np.maximum(2 * scale, 1)), np.sign(leads))
    return gains, (sides + 1) / 2
