"""Asking the engine about one of my turns, or about a position by itself."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial

from feudbot.engine import legal_moves
from feudbot.errors import IllegalMoveError
from feudbot.review.consult import WordChoice, consult_steps
from feudbot.review.game_report import Assessment, Danger, GameReport, ReviewedTurn, Study
from feudbot.review.going_out import too_slow
from feudbot.review.luck import kept_before, luck_of_draw
from feudbot.rules import EMPTY, Move, Position, words_on
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, unshown
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.near_tie import NEAR_POINTS
from feudbot.strategy.options import Options
from feudbot.strategy.replies import DANGER, answers_to
from feudbot.strategy.thinking import Thinking
from feudbot.strategy.trade import is_as_good
from feudbot.words import Lexicon, unknown_words

_CLOSER = 4  # times the work of a brief look, which makes it the default advice's
_A_LIKELIER_WIN = 0.005  # enough for the advice to have put the chance before the points
_A_WIN_THROWN = 0.05  # of the chance: a mistake even if it gains points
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
    return verdict_steps(turn, lexicon, looks, advice_steps)


def verdict_steps(
    turn: ReviewedTurn,
    lexicon: Lexicon,
    looks: Sequence[Thinking],
    advise: Adviser,
) -> Steps[Assessment]:
    """Judge my move. Any of the looks can clear it, but only the last calls it a mistake."""
    position, move = turn.position, turn.move
    if taken := [word for word in (move.words if move else ()) if not lexicon.is_sure(word)]:
        lexicon = lexicon.changed(allow=taken)  # the app took them, so they are sure
    plays = [*legal_moves(position, lexicon)[:1], *([move] if move and move.placements else [])]
    for look in looks:
        ask = partial(advise, position, lexicon, look)
        try:
            advice = yield from unshown(ask(rate=[move] if move else []))
        except IllegalMoveError:  # by rules that this adviser does not know, such as stacking
            advice = yield from unshown(ask())
        if advice.top_scorer and advice.top_scorer.move.placements:
            plays.append(advice.top_scorer.move)
        top = max(plays, key=lambda play: play.score, default=None)
        best = advice.candidates[0]
        if not advice.yours:
            idle = [c for c in (best, advice.best_swap) if c and c.move.kind != "play"]
            is_worse = turn.score == 0 and all(_is_mistake(best, c) for c in idle)
            return Assessment(best, top, None, False if is_worse else None)
        mine = best if _is_same(best.move, advice.yours[0].move) else advice.yours[0]
        cleared = Assessment(best, top, 0.0, True, mine)
        if best.value - mine.value <= NEAR_POINTS and not _is_mistake(best, mine):
            return cleared
    # The best sure move is no mistake, since the advice offers it too.
    is_named = not taken and advice.best_sure and _is_same(advice.best_sure.move, mine.move)
    if is_named or not _is_mistake(best, mine):
        return cleared
    cost = round(max(0.0, float(best.value - mine.value)), 1)
    slow = yield from too_slow(position, advice, [mine], lexicon, look)
    return replace(cleared, cost=cost, found_best=False, too_slow=bool(slow))


def _is_mistake(best: Candidate, mine: Candidate) -> bool:
    if is_as_good(best, mine):
        return False
    lost = (best.win_chance or 0) - (mine.win_chance or 0)
    if lost >= _A_WIN_THROWN or lost <= -_A_LIKELIER_WIN:
        return lost > 0
    # Unless the figures are exact, allow a near tie, as the advice itself does.
    margin = 0 if mine.noise == 0 else max(mine.noise or 0, NEAR_POINTS)
    return best.value - mine.value > margin


def _is_same(first: Move, second: Move) -> bool:
    return first.placements == second.placements and sorted(first.tiles) == sorted(second.tiles)


def outlook_steps(game: GameReport, lexicon: Lexicon, thinking: Thinking) -> Steps[GameReport]:
    """Add my draws' luck and the latest position's value, if the strategy gives chances."""
    if not any(t.verdict and t.verdict.best.win_chance is not None for t in game.turns):
        return game

    def luck(position: Position, at: int) -> float | None:
        kept = kept_before(game, at)
        return None if kept is None else luck_of_draw(position, kept, lexicon)

    turns, position = [], game.position
    for at, turn in enumerate(game.turns):
        turns.append(replace(turn, luck=luck(turn.position, at)) if turn.verdict else turn)
        yield None
    game = replace(game, turns=tuple(turns))
    is_my_turn = turns[-1].player == "opponent" and all(
        g.after_turn < len(turns) for g in game.gaps
    )
    if game.is_over or not (is_my_turn and position.rack and position.unseen and position.scores):
        return game
    advice = yield from unshown(advice_steps(position, lexicon, thinking))
    return replace(game, outlook=advice.candidates[0], outlook_luck=luck(position, len(turns)))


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
