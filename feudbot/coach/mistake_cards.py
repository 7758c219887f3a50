"""Making a card of a mistake, confirming its lesson, and judging an answer to it."""

from collections.abc import Generator
from dataclasses import replace

import msgspec

from feudbot.coach.cards import Card, Mistake, RatedMove, position_key
from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.review.game_report import ReviewedTurn, is_same_move
from feudbot.review.grades import is_mistake
from feudbot.review.packing import packed
from feudbot.rules import Move, judge, spell, square_name
from feudbot.steps import unshown
from feudbot.strategy.advice import Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.beside import value_beside
from feudbot.strategy.options import Options
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

LEAST_COST = 10  # points: a smaller gap is no clear lesson
SECOND_LOOK = Thinking(k=15, seed=1, sure=True)  # the review had seed 0
# A sampled gap of a few points may vanish with more thought, so such an answer is right.
_FORGIVEN_POINTS, _FORGIVEN_CHANCE = 4, 0.03
_QUICK_EFFORT = 0.2  # for an answer that the second look did not list


def mistake_card(
    turn: ReviewedTurn, lexicon: Lexicon, made: int, source: str | None, dictionary: str | None
) -> Card | None:
    """Return a card if the turn seems to have a clear lesson. It is yet to be confirmed."""
    position, verdict, kind = turn.position, turn.verdict, turn.mistake_kind
    if not (turn.move and verdict and verdict.played and kind):
        return None
    words = verdict.best.move.words
    if not (_is_well_ahead(verdict.best, verdict.played) and all(map(lexicon.is_sure, words))):
        return None
    if not position.in_bag and verdict.played.noise != 0:  # an endgame that is not proven
        return None
    mistake = Mistake(
        stored=position.to_dict(),
        packed=packed(verdict, position),
        kind=kind,
        cost=verdict.cost or 0,
    )
    return Card(
        id=position_key(position),
        language=position.language,
        dictionary=dictionary,
        source=source,
        made=made,
        words=words,
        mistake=mistake,
    )


def confirming_steps(mistake: Mistake, lexicon: Lexicon) -> Generator[None, None, Mistake | None]:
    """Look again on other deals. Return the mistake with its answers rated, if it holds."""
    verdict = mistake.verdict
    assert verdict.played
    asked = verdict.best.move, verdict.played.move
    advice = yield from unshown(advice_steps(mistake.position, lexicon, SECOND_LOOK, rate=asked))
    leader, (best, played) = advice.candidates[0], advice.yours
    if is_mistake(leader, best) or not _is_well_ahead(best, played):
        return None
    rated = {move_key(c.move): rating(best, c) for c in (*advice.candidates, best)}
    return msgspec.structs.replace(mistake, rated=rated)


def judging_steps(
    mistake: Mistake, move: Move, lexicon: Lexicon
) -> Generator[None, None, RatedMove]:
    """Judge an answer. A word that the list lacks is refused, as Wordfeud would refuse it."""
    position, verdict = mistake.position, mistake.verdict
    if verdict.played and is_same_move(move, verdict.played.move):
        return RatedMove(False, mistake.cost)
    if unlisted := [word for word in dict.fromkeys(move.words) if word not in lexicon]:
        raise IllegalMoveError(Message("not_in_word_list", words=unlisted))
    if move.placements:
        judge(position, move.placements, set(move.words))  # CH is not C and H
    if known := (mistake.rated or {}).get(move_key(move)):
        return known
    options = Options(**vars(replace(SECOND_LOOK, effort=_QUICK_EFFORT, threads=1)))
    answer = yield from value_beside(position, lexicon, verdict.best, move, options)
    return rating(verdict.best, answer)


def rating(best: Candidate, answer: Candidate) -> RatedMove:
    """Any move that would not be a mistake is right."""
    behind = float(best.value - answer.value)
    chance_lost = (best.win_chance or 0) - (answer.win_chance or 0)
    is_near = answer.noise != 0 and behind <= _FORGIVEN_POINTS and chance_lost < _FORGIVEN_CHANCE
    return RatedMove(is_near or not is_mistake(best, answer), round(behind, 1))


def move_key(move: Move) -> str:
    laid = (f"{square_name((row, column))}={tile}" for row, column, tile in move.placements)
    return ",".join(laid) or f"{move.kind} {spell(sorted(move.tiles))}".strip()


def _is_well_ahead(best: Candidate, played: Candidate) -> bool:
    return best.value - played.value >= LEAST_COST and not rating(best, played).is_right
