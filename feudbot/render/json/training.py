"""The JSON form of today's cards and of an answer. Add to these keys, but change none."""

from collections.abc import Sequence
from typing import TypedDict

from feudbot.coach.cards import Card, CardKind, RatedMove
from feudbot.coach.plan import Plan
from feudbot.coach.schedule import due_day
from feudbot.coach.studied import StudiedGame
from feudbot.coach.word_cards import pattern_of
from feudbot.messages import Message
from feudbot.render.json.advice import Json, MoveJson, NoteJson, coded, move_json, note_json
from feudbot.render.sentences import training as says
from feudbot.render.sentences.analysis import mistake_name
from feudbot.render.sentences.moves import describe
from feudbot.review.game_report import is_same_move
from feudbot.review.mistake_kinds import MistakeKind
from feudbot.rules import Move
from feudbot.words import Lexicon, define


class CardJson(TypedDict):
    """A mistake has a `position`. A word has a `pattern`, with null for a gap, and a `rack`."""

    id: str
    kind: CardKind
    language: str
    new: bool
    question: str
    origin: str
    position: Json | None
    in_bag: int | None
    can_swap: bool
    unseen: list[str] | None
    pattern: list[str | None] | None
    rack: list[str] | None


class TodayJson(TypedDict):
    language: str  # of the new words and the self-played positions
    due: list[CardJson]
    left: int  # with the cards that are not ready yet
    minutes: int
    done: int
    right: int
    cards: int
    waiting: bool
    summary: NoteJson


class CardMoveJson(MoveJson):
    caption: str
    text: str


class MeaningJson(TypedDict):
    word: str
    text: str | None
    url: str | None


class AnswerJson(TypedDict):
    id: str
    kind: CardKind
    correct: bool
    verdict: NoteJson
    mistake_kind: MistakeKind | None
    mistake_name: str | None
    best: CardMoveJson | None
    played: CardMoveJson | None  # the mistake
    yours: CardMoveJson | None  # the answer, if it is neither of those
    behind: float | None
    word: str | None
    letters: list[str] | None  # its tiles
    lesson: list[NoteJson]
    meanings: list[MeaningJson]
    next: str  # the day on which the card is due again
    next_text: str


def card_json(card: Card, game: StudiedGame | None, rack: list[str] | None) -> CardJson:
    position = card.mistake.position if card.mistake else None
    return {
        "id": card.id,
        "kind": "mistake" if card.mistake else "word",
        "language": card.language,
        "new": not card.answers,
        "question": says.question(card),
        "origin": says.origin(card, game),
        "position": position.to_dict() if position else None,
        "in_bag": position.in_bag if position else None,
        "can_swap": bool(position and position.can_swap),
        "unseen": position.tiles.alphabetical(position.unseen) if position else None,
        "pattern": pattern_of(card.word) if card.word else None,
        "rack": rack,
    }


def today_json(
    language: str, plan: Plan, due: list[CardJson], cards: int, is_waiting: bool
) -> TodayJson:
    return {
        "language": language,
        "due": due,
        "left": len(plan.cards),
        "minutes": plan.minutes,
        "done": len(plan.done),
        "right": sum(card.was_right for card in plan.done),
        "cards": cards,
        "waiting": is_waiting,
        "summary": note_json(says.summary(plan, is_waiting)),
    }


def mistake_answer_json(
    card: Card, move: Move | None, rated: RatedMove | None, lexicon: Lexicon
) -> AnswerJson:
    mistake = card.mistake
    assert mistake and mistake.verdict.played
    best, played = mistake.verdict.best.move, mistake.verdict.played.move
    is_another = move and not (is_same_move(move, best) or is_same_move(move, played))

    def shown(role: str, move: Move) -> CardMoveJson:
        text = describe(mistake.position, move)
        text = text if move.start else Message("turn_without_play", what=text)
        return {**move_json(move), "caption": Message(f"card_move_{role}"), "text": text}

    rare = [word for word in dict.fromkeys(best.words) if not lexicon.is_common(word)]
    verdict = says.move_verdict(mistake, move, rated)
    return {
        **_answer(card, bool(rated and rated.is_right), verdict, rare),
        "mistake_kind": mistake.kind,
        "mistake_name": mistake_name(mistake.kind),
        "best": shown("best", best),
        "played": shown("played" if card.source else "tempting", played),
        "yours": shown("yours", move) if move and is_another else None,
        "behind": rated.behind if rated else None,
        "lesson": coded(says.lesson(card, mistake, move, lexicon)),
    }


def word_answer_json(card: Card, word: str | None, lexicon: Lexicon) -> AnswerJson:
    verdict = says.word_verdict(card, word, lexicon)
    return {**_answer(card, word in lexicon, verdict, card.words), "word": card.words[0]}


def _answer(card: Card, is_correct: bool, verdict: Message, words: Sequence[str]) -> AnswerJson:
    meanings = ((word, define(word, card.language)) for word in words)
    return {
        "id": card.id,
        "kind": "mistake" if card.mistake else "word",
        "correct": is_correct,
        "verdict": note_json(verdict),
        "mistake_kind": None,
        "mistake_name": None,
        "best": None,
        "played": None,
        "yours": None,
        "behind": None,
        "word": None,
        "letters": list(card.word.letters) if card.word else None,
        "lesson": [],
        "meanings": [{"word": word, "text": m.text, "url": m.url} for word, m in meanings],
        "next": str(due_day(card.answers)),
        "next_text": says.comes_back(card),
    }
