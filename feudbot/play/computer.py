"""The computer's parts in a game: opponent, giver of hints, and teacher."""

from dataclasses import replace

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.levels import level_named
from feudbot.play.practice import Hint, Lesson, Practice
from feudbot.play.teacher import advice_on_turn, verdict_on
from feudbot.play.turns import check_persons_turn, lexicon_of, moved
from feudbot.steps import Steps, finish, unshown
from feudbot.strategy.drafts import paced
from feudbot.strategy.options import Options

PLAYING_EFFORT = 1.0


def reply(practice: Practice) -> Practice:
    return finish(reply_steps(practice))


def hint(practice: Practice) -> Practice:
    return finish(hint_steps(practice))


def teach(practice: Practice) -> Practice:
    return finish(teach_steps(practice))


def reply_steps(practice: Practice) -> Steps[Practice]:
    """The computer's move, if it is due."""
    if not practice.is_computers_turn:
        return practice
    game, lexicon, settings = practice.game, lexicon_of(practice), practice.settings
    seed = practice.rng("reply").getrandbits(32)
    accepts = lexicon.is_common if settings.everyday else None
    options = Options(seed=seed, effort=PLAYING_EFFORT, explain=False, accepts=accepts)
    player = level_named(settings.opponent, stacking=game.rules.stacking)
    advice = yield from unshown(paced(player(practice.position_in(game), lexicon, options)))
    return moved(practice, advice.candidates[0].move)


def hint_steps(practice: Practice) -> Steps[Practice]:
    """The next hint of this turn. Asking for one that was given costs nothing."""
    check_persons_turn(practice)
    given, style = practice.hint, practice.settings.hint_style
    if given and (given.shows_word or style == "place"):
        return practice
    if practice.hints_left(practice.game.player) == 0:
        raise FeudbotError(Message("no_hints_left"))
    if given:
        return replace(practice, hint=replace(given, shows_word=True, cost=2))
    advice = yield from unshown(advice_on_turn(practice))
    best, top = advice.candidates[0], advice.top_scorer
    trade = (best, top) if top and top.move.score > best.move.score else None
    return replace(practice, hint=Hint(best.move, style == "word", 1, trade))


def is_lesson_due(practice: Practice) -> bool:
    if not practice.settings.teacher or not practice.turns:
        return False
    turn = practice.turns[-1]
    given_away = turn.hint and turn.hint.shows_word
    is_taught = turn.lesson or given_away or practice.settings.is_computer(turn.player)
    return bool(turn.move and not is_taught)


def teach_steps(practice: Practice) -> Steps[Practice]:
    """Add the lesson on the move just made, if one is due."""
    if not is_lesson_due(practice):
        return practice
    verdict = yield from unshown(verdict_on(practice, len(practice.turns) - 1))
    taught = replace(practice.turns[-1], lesson=Lesson(verdict))
    return replace(practice, turns=(*practice.turns[:-1], taught))
