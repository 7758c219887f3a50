"""In an endgame that is proven lost, the move that gives the opponent most room to go wrong."""

import random
from collections import Counter
from collections.abc import Generator
from dataclasses import replace

import numpy as np

from feudbot.engine import legal_moves
from feudbot.rules import Game, Move, Position
from feudbot.steps import unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.budget import Budget
from feudbot.strategy.endgame.solving import chance_after, game_of, line_after, solver_for
from feudbot.strategy.opponent.model import LEVELS, Opponent
from feudbot.strategy.options import Options
from feudbot.words import Lexicon

_NOTICED = 0.5  # the chance that a person sees a play whose words they know
_MOST_SEEN, _REPLIES = 300, 12  # plays that are weighed, and those that stand for them all
_A_SEARCH = 0.003  # of the budget, after each reply
_MOST_HOPE = 0.9  # anyone may find the right answer
_NEAR = 0.02  # of the chance to win, which a sure move may lack
_WORTH_POINTS = 0.03  # of the chance to win: less does not make up for a larger loss


def with_traps(
    position: Position, lexicon: Lexicon, options: Options, advice: Advice
) -> Generator[None, None, Advice]:
    """Give each move the chance that their answer throws the win away, and order them by it."""
    best, endgame, opponent = advice.candidates[0], advice.endgame, options.opponent
    if not (opponent and opponent.handicap and endgame and advice.is_lost):
        return advice
    hopes = dict[Move, float]()
    for c in (*advice.candidates, *advice.unranked):
        if c.value <= best.value or c.win_chance == 0:  # a word that the list lacks may win
            hopes[c.move] = yield from _hope(position, lexicon, options, opponent, c.move)

    def may_lead(c: Candidate) -> bool:
        is_listed = all(word in lexicon for word in c.move.words)
        return c.move in hopes and is_listed and options.allows(c.move) and options.is_sure(c.move)

    def hoping(c: Candidate) -> Candidate:
        return (
            replace(c, win_chance=min(hopes[c.move], hopes[first.move])) if c.move in hopes else c
        )

    first = best
    trap = max(filter(may_lead, advice.candidates), key=lambda c: hopes[c.move], default=best)
    needed = hopes[best.move] + (_WORTH_POINTS if options.is_sure(best.move) else -_NEAR)
    if hopes[trap.move] >= max(needed, _WORTH_POINTS):
        line = yield from line_after(position, lexicon, options, trap.move)
        if line.decided:  # a line of mere guesses could end in a win that is not there
            is_exact = endgame.exact and line.exact and line.spread == endgame.spread
            endgame = replace(line, exact=is_exact)
            first = replace(trap, value=min(line.spread, best.value))
    rest = [replace(hoping(c), instead_of=None) for c in advice.candidates if c.move != first.move]
    order = hoping(first), *sorted(rest, key=lambda c: -(c.win_chance or 0))
    unranked = tuple(map(hoping, advice.unranked))
    return replace(advice, candidates=order, unranked=unranked, endgame=endgame)


def _hope(
    position: Position, lexicon: Lexicon, options: Options, opponent: Opponent, move: Move
) -> Generator[None, None, float]:
    """Only their next move counts: after it, both sides play their best."""
    assert position.scores
    game, hope = game_of(position).after(move, random.Random(0)), 0.0
    brief = replace(options.scaled(_A_SEARCH), threads=1)
    budget = Budget(brief)
    for reply, share in () if game.over else _likely_replies(game, lexicon, opponent).items():
        after = game.after(reply, random.Random(0))
        gained, lost = after.final_scores if after.over else after.scores
        scores = position.scores[0] + gained, position.scores[1] + lost
        if after.over:
            hope += share * chance_after(scores, 0, exact=True)
        elif not options.stop.is_set():
            limits, lead = budget.limits(budget.seconds), scores[0] - scores[1]
            found = yield from unshown(solver_for(after, lexicon, brief).solve(*limits, lead))
            hope += share * chance_after(scores, found.spread, found.exact or found.decided)
    # The nearer they are to feudbot's equal, the likelier they are to work the endgame out.
    return round(hope * _MOST_HOPE * min(1, opponent.handicap / LEVELS["ordinary"]), 2)


def _likely_replies(game: Game, lexicon: Lexicon, opponent: Opponent) -> dict[Move, float]:
    """A person takes the highest score that they know and notice. Return each play's share."""
    plays, chances, left = list[Move](), list[float](), 1.0
    for play in legal_moves(game.position, lexicon)[:_MOST_SEEN]:
        is_everyday = all(map(lexicon.is_common, play.words))
        chances.append(left * _NOTICED * (1 if is_everyday else opponent.rare_words))
        plays.append(play)
        if (left := left - chances[-1]) < 0.5 / _REPLIES:
            break
    if left == 1:
        return {plays[0] if plays else Move.passing(): 1}
    steps = (np.arange(_REPLIES) + 0.5) / _REPLIES * (1 - left)
    picked = Counter(np.cumsum(chances).searchsorted(steps).tolist())
    return {plays[at]: count / _REPLIES for at, count in picked.items()}
