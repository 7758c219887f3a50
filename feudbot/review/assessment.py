"""Asking the engine about one of my turns, or about a position by itself."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from itertools import islice

from feudbot.engine import legal_moves, valued_parts
from feudbot.errors import IllegalMoveError
from feudbot.review.consult import WordChoice, consult_steps
from feudbot.review.game_report import Assessment, Danger, ReviewedTurn, Study
from feudbot.review.going_out import too_slow
from feudbot.review.grades import LEAST_COST, is_mistake
from feudbot.rules import EMPTY, Move, Position, words_on
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.near_tie import NEAR_POINTS
from feudbot.strategy.opponent.rating import rate_from_board
from feudbot.strategy.options import Options
from feudbot.strategy.replies import DANGER, answers_to
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon, unknown_words

_CLOSER = 4  # times the work of a brief look, which makes it the default advice's
_AN_OPPONENTS_WORTH = 12  # points: rating the opponent seldom favours a move further behind
_MOST_SWAPS = 4  # that are rated, where the racks allow several
_MOST_DANGERS = 5
_RARE = 0.05  # of racks: too few to call a danger

Adviser = Callable[..., Steps[Advice]]  # called as `advice_steps` is


def closer(brief: Thinking) -> Thinking:
    """Return the thinking for a closer look. It differs only where `effort` limits the work."""
    is_limited = brief.strategy == "strong" and brief.seconds is None
    return replace(brief, effort=brief.effort * _CLOSER) if is_limited else brief


def assessment_steps(turn: ReviewedTurn, lexicon: Lexicon, thinking: Thinking) -> Steps[Assessment]:
    """Judge my move. A brief look can clear it, but only a closer one calls it a mistake."""
    looks = [*dict.fromkeys((thinking, closer(thinking)))]
    verdict = yield from unshown(verdict_steps(turn, lexicon, looks, advice_steps))
    if turn.position.in_bag:
        may_be_advised = (verdict.cost or 0) <= _AN_OPPONENTS_WORTH
    else:  # a lost endgame's advice gives up points for the chance of their mistake
        may_be_advised = verdict.best.win_chance == 0
    if verdict.found_best is False and may_be_advised and thinking.minds_opponent:
        # The grades assume an equal opponent, but the advice that I followed may have rated them.
        rated = replace(looks[-1], opponent=rate_from_board(turn.position, lexicon))
        advice = yield from unshown(advice_steps(turn.position, lexicon, rated, rate=()))
        if any(c and turn.may_be(c.move) for c in (advice.candidates[0], advice.best_sure)):
            return replace(verdict, cost=0.0, found_best=True, too_slow=False)
    return verdict


def verdict_steps(
    turn: ReviewedTurn,
    lexicon: Lexicon,
    looks: Sequence[Thinking],
    advise: Adviser,
) -> Steps[Assessment]:
    """Judge my move. Any of the looks can clear it, but only the last calls it a mistake."""
    position, move, listed = turn.position, turn.move, lexicon
    if taken := [word for word in (move.words if move else ()) if not lexicon.is_sure(word)]:
        lexicon = lexicon.changed(allow=taken)  # the app took them, so they are sure
    sure_plays = (m for m in legal_moves(position, lexicon) if all(map(lexicon.is_sure, m.words)))
    plays = [*islice(sure_plays, 1), *([move] if move and move.placements else [])]
    rated = [move] if move else _possible_swaps(turn, lexicon)
    for look in looks:
        advice = yield from _rating(advise, position, lexicon, look, rated)
        if advice.candidates[0].unsure:  # nobody is charged for missing a word that we doubt
            advice = yield from _rating(advise, position, lexicon, replace(look, sure=True), rated)
        if (scorer := advice.top_scorer) and scorer.move.placements and not scorer.unsure:
            plays.append(scorer.move)
        top = max(plays, key=lambda play: play.score, default=None)
        best = advice.candidates[0]
        if not advice.yours:
            idle = [c for c in (best, advice.best_swap) if c and c.move.kind != "play"]
            is_worse = turn.score == 0 and all(is_mistake(best, c) for c in idle)
            return Assessment(best, top, None, False if is_worse else None)
        mine = best if turn.may_be(best.move) else _best_possible(turn, advice)
        cleared = Assessment(best, top, 0.0, True, mine)
        if best.value - mine.value <= NEAR_POINTS and not is_mistake(best, mine):
            return cleared
    if not is_mistake(best, mine):
        return cleared
    # A move that is not even listed here cannot come first in the advice.
    is_listed = any(turn.may_be(candidate.move) for candidate in advice.candidates)
    if is_listed and (own := (yield from _as_advised(turn, listed, look, advise))):
        return Assessment(own, top, 0.0, True, own)
    cost = round(max(LEAST_COST, float(best.value - mine.value)), 1)
    slow = yield from too_slow(position, advice, [mine], lexicon, look)
    return replace(cleared, cost=cost, found_best=False, too_slow=bool(slow))


def _rating(
    advise: Adviser, position: Position, lexicon: Lexicon, look: Thinking, rated: Sequence[Move]
) -> Generator[None, None, Advice]:
    try:
        return (yield from unshown(advise(position, lexicon, look, rate=rated)))
    except IllegalMoveError:  # by rules that this adviser does not know, such as stacking
        return (yield from unshown(advise(position, lexicon, look)))


def _possible_swaps(turn: ReviewedTurn, lexicon: Lexicon) -> list[Move]:
    """The best few by equity. A tile that is on both racks may have been swapped and drawn anew."""
    if turn.kind != "swap":
        return []
    parts = valued_parts(turn.position, lexicon, leaves_for(lexicon.language))
    swaps = (Move.swap(tiles) for tiles, _, _ in parts if tiles)
    return list(islice(filter(turn.may_be, swaps), _MOST_SWAPS))


def _best_possible(turn: ReviewedTurn, advice: Advice) -> Candidate:
    """Of the moves that I may have made, take the one that is charged least."""
    best, others = advice.candidates[0], () if turn.move else advice.candidates
    possible = [*advice.yours, *(c for c in others if turn.may_be(c.move))]
    return max(possible, key=lambda c: (not is_mistake(best, c), c.value))


def _as_advised(
    turn: ReviewedTurn, lexicon: Lexicon, look: Thinking, advise: Adviser
) -> Generator[None, None, Candidate | None]:
    """Return my move if the advice gives it, as the best move or as the best sure one.

    The advice can differ from the looks: it knew neither my move nor that the app took its words,
    and a screenshot alone does not show the passes before it.
    """
    for position in dict.fromkeys((turn.position, replace(turn.position, passes=0))):
        advice = yield from unshown(advise(position, lexicon, look, rate=()))
        for candidate in (advice.candidates[0], advice.best_sure):
            if candidate and turn.may_be(candidate.move):
                return replace(candidate, unsure=())
    return None


def study_steps(
    reading: Reading, lexicon: Lexicon, words: WordChoice, thinking: Thinking
) -> Steps[Study]:
    position = reading.position
    is_on = bool(position.rack) and not reading.game_over
    dangers = (
        (yield from _dangers(position, lexicon, thinking)) if is_on and position.placed else ()
    )
    report = (
        (yield from unshown(consult_steps(reading, words, closer(thinking)))) if is_on else None
    )
    return Study(
        words=tuple(sorted({word for word, _ in words_on(position)})),
        unknown_words=tuple(unknown_words(position, lexicon)),
        dangers=dangers,
        report=report,
    )


def _dangers(
    position: Position, lexicon: Lexicon, thinking: Thinking
) -> Generator[None, None, tuple[Danger, ...]]:
    """The bonus squares that the opponent would take if I left the board as it is."""
    options = Options(n=thinking.n, seed=thinking.seed, threads=1)
    [answers] = yield from answers_to(position, [Move.passing()], lexicon, options)
    dangers = [
        Danger((row, column), position.bonuses[row][column], share)
        for (row, column), share in answers.landings
        if position.bonuses[row][column] != EMPTY and share >= _RARE
    ]
    dangers.sort(key=lambda danger: -danger.share * DANGER[danger.bonus])
    return tuple(dangers[:_MOST_DANGERS])
