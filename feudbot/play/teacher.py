"""The one opinion on a turn, from which its hint, its lesson and its analysis all come."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from feudbot.play.levels import level_named
from feudbot.play.practice import Practice
from feudbot.play.turns import lexicon_of
from feudbot.review.analysis import known_turn
from feudbot.review.assessment import verdict_steps
from feudbot.review.game_report import Assessment
from feudbot.rules import Move, Position
from feudbot.steps import Steps, unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.drafts import paced
from feudbot.strategy.equity import equities, landmarks
from feudbot.strategy.options import Options, accepted_words
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

EFFORT = 1.0  # that of the advice on a screenshot


def advice_on_turn(practice: Practice) -> Steps[Advice]:
    """For the player who is to move."""
    position = practice.position_in(practice.game)
    return _advice(None, position, lexicon_of(practice), _thinking(practice))


def verdict_on(practice: Practice, line: int) -> Steps[Assessment]:
    """On the move at that line of the score sheet. What its lesson said stands."""
    turn, position = practice.turns[line], practice.position_in(practice.games[line])
    if turn.lesson and not turn.lesson.is_relative:
        return turn.lesson.verdict
    assert turn.move
    mine = known_turn("me", position, turn.move)
    advise = partial(_advice, turn.hint.move if turn.hint else None)
    return (yield from verdict_steps(mine, lexicon_of(practice), [_thinking(practice)], advise))


def _thinking(practice: Practice) -> Thinking:
    return Thinking(effort=EFFORT, common=practice.settings.everyday)


def _advice(
    hinted: Move | None,
    position: Position,
    lexicon: Lexicon,
    thinking: Thinking,
    *,
    rate: Sequence[Move] = (),
) -> Steps[Advice]:
    """The teacher stands by the move of a hint, unless the player has found a better one."""
    if hinted and thinking.sure and not all(map(lexicon.is_sure, hinted.words)):
        hinted = None
    asked = [*rate, hinted] if hinted else rate
    if position.rules.stacking:
        advice = yield from _stacking_advice(position, lexicon, thinking, asked)
    else:
        advice = yield from advice_steps(position, lexicon, thinking, rate=asked)
    if hinted and advice.candidates[0].move not in asked:
        advice = replace(advice, candidates=advice.yours[-1:])
    return replace(advice, yours=advice.yours[: len(rate)])


def _stacking_advice(
    position: Position, lexicon: Lexicon, thinking: Thinking, rate: Sequence[Move]
) -> Steps[Advice]:
    def marked(candidate: Candidate) -> Candidate:
        unsure = tuple(word for word in candidate.move.words if not lexicon.is_sure(word))
        return replace(candidate, kept=position.leave_of(candidate.move), unsure=unsure)

    options = Options(accepts=accepted_words(lexicon, common=thinking.common, sure=thinking.sure))
    choose = level_named(thinking.strategy, stacking=True)
    advice = yield from unshown(paced(choose(position, lexicon, options)))
    others = equities(position, lexicon, landmarks(position, lexicon, options))
    top = max([*advice.candidates, *others], key=lambda candidate: candidate.move.score)
    yours = tuple(marked(equities(position, lexicon, [move])[0]) for move in rate)
    best = marked(advice.candidates[0])
    return Advice(advice.strategy, (best,), yours=yours, top_scorer=marked(top))
