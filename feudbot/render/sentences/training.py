"""What the coach says about a card and its answer."""

from collections.abc import Iterator

from feudbot.coach import schedule
from feudbot.coach.cards import Card, Mistake, RatedMove
from feudbot.coach.plan import Plan
from feudbot.coach.studied import StudiedGame
from feudbot.messages import Message
from feudbot.render.sentences.analysis import with_kept
from feudbot.render.sentences.trade import VISIBLE_GAP, whole_points, why_behind
from feudbot.review.game_report import is_same_move
from feudbot.rules import Move
from feudbot.words import Lexicon


def question(card: Card) -> Message:
    if card.word:
        return Message("ask_letter" if len(card.word.gaps) == 1 else "ask_word")
    return Message("ask_move")


def origin(card: Card, game: StudiedGame | None) -> Message:
    if not card.source:
        return Message("card_useful" if card.word else "card_self_played")
    if game and game.is_practice:
        return Message("card_from_practice")
    name = game and game.name
    return Message("card_from_named", name=name) if name else Message("card_from_game")


def summary(plan: Plan, is_waiting: bool) -> Message:
    if plan.cards:
        return Message("training_left", count=len(plan.cards), minutes=plan.minutes)
    if is_waiting:
        return Message("training_waiting")
    if not plan.done:
        return Message("training_empty")
    right = sum(card.was_right for card in plan.done)
    code = "training_game_done" if plan.is_one_game else "training_done"
    return Message(code, right=right, count=len(plan.done))


def move_verdict(mistake: Mistake, move: Move | None, rated: RatedMove | None) -> Message:
    verdict = mistake.verdict
    if not (move and rated):
        return Message("answer_given_up")
    if is_same_move(move, verdict.best.move):
        return Message("answer_best")
    if rated.is_right:
        return Message("answer_as_good")
    if rated.behind < VISIBLE_GAP:
        return Message("answer_wins_less")
    return Message("answer_behind", points=whole_points(rated.behind))


def lesson(card: Card, mistake: Mistake, move: Move | None, lexicon: Lexicon) -> Iterator[Message]:
    """Give both moves and the reason."""
    position, verdict = mistake.position, mistake.verdict
    best, played = verdict.best, verdict.played
    assert played
    yield with_kept(f"best_was_{best.move.kind}", position, best.move)
    code = f"then_you_did_{played.move.kind}" if card.source else "tempting_was"
    yield with_kept(code, position, played.move)
    yield from why_behind(position, best, played, verdict.too_slow)
    words = move.words if move else ()
    if unsure := [word for word in words if word in lexicon and not lexicon.is_sure(word)]:
        yield Message("may_reject", words=unsure)


def word_verdict(card: Card, word: str | None, lexicon: Lexicon) -> Message:
    [wanted] = card.words
    if word is None:
        return Message("word_given_up", word=wanted)
    if word not in lexicon:
        return Message("word_wrong", given=word, word=wanted)
    if word == wanted:
        return Message("word_right", word=word)
    code = "word_also_right" if lexicon.is_sure(word) else "word_right_but_unsure"
    return Message(code, given=word, word=wanted)


def comes_back(card: Card) -> Message:
    days = ((schedule.due_day(card.answers) or schedule.today()) - schedule.today()).days
    return Message("card_back_tomorrow") if days <= 1 else Message("card_back_in", days=days)
