"""The computer's parts in a game: opponent, giver of hints, and teacher."""

from collections.abc import Generator
from dataclasses import replace

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.levels import level_named
from feudbot.play.practice import Hint, Lesson, Practice
from feudbot.play.turns import check_persons_turn, lexicon_of, moved
from feudbot.rules import Game, Move
from feudbot.steps import Steps, finish, unshown
from feudbot.strategy.advice import Candidate
from feudbot.strategy.drafts import paced
from feudbot.strategy.options import Options

PLAYING_EFFORT = 1.0
TEACHING_EFFORT = 0.3  # a lesson comes on top of the wait for the computer's move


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
    seed = practice.rng("reply").getrandbits(32)
    options = Options(seed=seed, effort=PLAYING_EFFORT, explain=False)
    best, *_ = yield from _ask(practice, practice.game, practice.settings.opponent, options)
    return moved(practice, best.move)


def hint_steps(practice: Practice) -> Steps[Practice]:
    """The next hint of this turn. Asking for one that was given costs nothing."""
    check_persons_turn(practice)
    given, style = practice.hint, practice.settings.hint_style
    if given and (given.shows_word or style == "place"):
        return practice
    if practice.hints_left(practice.game.player) == 0:
        raise FeudbotError(Message("no_hints_left"))
    if given:
        return replace(practice, hint=Hint(given.move, shows_word=True, cost=2))
    best = (yield from _weigh(practice, practice.game))[0].move
    return replace(practice, hint=Hint(best, shows_word=style == "word", cost=1))


def teach_steps(practice: Practice) -> Steps[Practice]:
    """Add the lesson on the move just made, if one is due."""
    if not practice.settings.teacher or not practice.turns:
        return practice
    turn, game = practice.turns[-1], practice.games[-2]
    given_away = turn.hint and turn.hint.shows_word
    if not turn.move or turn.lesson or given_away or practice.settings.is_computer(turn.player):
        return practice
    hinted = [turn.hint.move] if turn.hint else []
    candidates = yield from _weigh(practice, game, turn.move, *hinted)
    by_move = {candidate.move: candidate for candidate in candidates}
    # The teacher stands by the place that a hint pointed to.
    best = by_move[turn.hint.move] if turn.hint else candidates[0]
    taught = replace(turn, lesson=_lesson(best, by_move[turn.move]))
    return replace(practice, turns=(*practice.turns[:-1], taught))


def _lesson(best: Candidate, played: Candidate) -> Lesson:
    def less(first: float | None, second: float | None) -> int:
        return 0 if first is None or second is None else round(first - second)

    leave = less(best.leave_value, played.leave_value)
    reply = less(played.expected_reply, best.expected_reply)
    return Lesson(best.move, less(best.value, played.value), leave, reply)


def _weigh(
    practice: Practice, game: Game, *include: Move
) -> Generator[None, None, tuple[Candidate, ...]]:
    options = Options(
        k=5,
        n=100,
        seed=practice.seed,
        effort=TEACHING_EFFORT,
        include=include,
        explain=bool(include),
    )
    return _ask(practice, game, "strong", options)


def _ask(
    practice: Practice, game: Game, level: str, options: Options
) -> Generator[None, None, tuple[Candidate, ...]]:
    lexicon = lexicon_of(practice)
    if practice.settings.everyday:
        options = replace(options, accepts=lexicon.is_common)
    player = level_named(level, stacking=game.rules.stacking)
    advice = yield from unshown(paced(player(practice.position_in(game), lexicon, options)))
    return advice.candidates
