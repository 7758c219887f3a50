"""Asking the engine about one of my turns, or about a position by itself."""

from collections.abc import Generator
from functools import partial
from threading import Event

from feudbot.engine import legal_moves
from feudbot.errors import IllegalMoveError
from feudbot.review.consult import Thinking, WordChoice, consult_steps
from feudbot.review.game_report import Assessment, Danger, ReviewedTurn, Study
from feudbot.rules import EMPTY, Move, Position, words_on
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, unshown
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.options import Options
from feudbot.strategy.replies import DANGER, answers_to
from feudbot.words import Lexicon, unknown_words

_A_TIE = 0.05  # points: a smaller difference would show as none
_MOST_DANGERS = 5
_RARE = 0.05  # of racks: too few to call a danger


def assessment_steps(
    turn: ReviewedTurn, lexicon: Lexicon, thinking: Thinking, stop: Event | None = None
) -> Steps[Assessment]:
    position, move = turn.position, turn.move
    if taken := [word for word in (move.words if move else ()) if not lexicon.is_sure(word)]:
        lexicon = lexicon.changed(allow=taken)  # the app took them, so they are sure
    ask = partial(advice_steps, position, lexicon, thinking, stop=stop)
    try:
        candidates = (yield from unshown(ask(include=[move] if move else []))).candidates
    except IllegalMoveError:  # by a practice game's own rules, such as stacking
        candidates = (yield from unshown(ask())).candidates
    plays = [*legal_moves(position, lexicon)[:1], *([move] if move and move.placements else [])]
    best, top = candidates[0], max(plays, key=lambda play: play.score, default=None)
    mine = next((c for c in candidates if move and _is_same(c.move, move)), None)
    if mine is None:
        is_worse = turn.score == 0 and best.move.kind == "play"
        return Assessment(best, top, None, False if is_worse else None)
    # A likelier win or a surer word may go before more points, and that is no gain to the player.
    cost = best.value - mine.value
    return Assessment(best, top, round(max(0.0, float(cost)), 1), abs(cost) < _A_TIE)


def _is_same(first: Move, second: Move) -> bool:
    return first.placements == second.placements and sorted(first.tiles) == sorted(second.tiles)


def study_steps(
    reading: Reading, lexicon: Lexicon, words: WordChoice, thinking: Thinking
) -> Steps[Study]:
    position = reading.position
    is_on = bool(position.rack) and not reading.game_over
    dangers = (
        (yield from _dangers(position, lexicon, thinking)) if is_on and position.placed else ()
    )
    report = (yield from unshown(consult_steps(reading, words, thinking))) if is_on else None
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
