"""Today's cards, the slow work that makes them, and their answers."""

import time
from collections.abc import Callable, Generator
from functools import cached_property, partial
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.coach import schedule
from feudbot.coach.cards import Card, CardHeading
from feudbot.coach.mistake_cards import confirming_steps, judging_steps
from feudbot.coach.plan import Plan, daily_plan, game_plan, places_left
from feudbot.coach.self_play import self_played_steps
from feudbot.coach.word_cards import rack_for, useful_cards, word_answered
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.training import (
    AnswerJson,
    TodayJson,
    card_json,
    mistake_answer_json,
    today_json,
    word_answer_json,
)
from feudbot.review.my_moves import parse_move
from feudbot.rules import TileSet
from feudbot.service import storage
from feudbot.service.coach.cards import Deck, OfOneGame, add_new
from feudbot.service.coach.studying import Studies, study_steps
from feudbot.service.owners import Whose
from feudbot.steps import Steps, finish

Job = Callable[[], Generator[None, None, object]]

_LATEST_GAMES = 3  # are always studied, and the others only if the day still has room
_MOST_DEALS = 3  # of self-played positions whose lesson does not hold, before giving up


class WhichCards(OfOneGame):
    language: Annotated[str | None, Meta(description="Only the cards in this language.")] = None
    usual: Annotated[str, Meta(description="The language for a player who has no games.")] = "da"


class CardAnswer(Whose):
    id: Annotated[str, Meta(max_length=40)]
    move: Annotated[
        Annotated[str, Meta(max_length=100)] | None,
        Meta(description="As `move` or `laid` of `best`, or a word. Null gives up."),
    ]


class Prepared(Struct):
    waiting: bool  # so ask again


class _Session:
    """This is the day's training as the store now has it."""

    def __init__(self, asked: WhichCards) -> None:
        self.owner, self.source, self.day = asked.who, asked.source(), schedule.today()
        self.deck, self.studies = Deck(asked.who), Studies(asked.who)
        self.only = None if asked.language is None else TileSet.of(asked.language).language
        self.language = self.only or self._latest_language() or TileSet.of(asked.usual).language

    def _latest_language(self) -> str | None:
        if games := [g for g in self.studies.games if self.source in (None, g.source)]:
            return games[0].language
        answered = ((card.last, card.language) for card in self.deck.headings if card.last)
        return max(answered, default=(None, None))[1]

    def is_wanted(self, language: str, source: str | None) -> bool:
        return self.only in (None, language) and self.source in (None, source)

    @cached_property
    def cards(self) -> list[CardHeading]:
        return [card for card in self.deck.headings if self.is_wanted(card.language, card.source)]

    def may_ask(self, card: CardHeading) -> bool:
        is_wanted = card.source or card.due or card.language == self.language
        return bool(is_wanted and self.deck.card(card.id))

    @cached_property
    def plan(self) -> Plan:
        return (game_plan if self.source else daily_plan)(self.cards, self.day, self.may_ask)

    def useful_words_lacking(self) -> list[Card]:
        """Return new cards, so that there are enough of them to fill the day."""
        spare = (card for card in self.cards if not (card.mistake or card.source or card.due))
        lacking = places_left("word", self.plan.done) - sum(map(self.may_ask, spare))
        if self.source or lacking <= 0:
            return []
        ids = {card.id for card in self.deck.headings}
        useful = useful_cards(self.deck.words(self.language), int(time.time()))
        return list(islice((card for card in useful if card.id not in ids), lacking))

    def next_job(self) -> Job | None:
        """One position is made ready first, so that the player has something to begin on."""
        plan, latest = self.plan, self.studies.games[:_LATEST_GAMES]
        games = [g for g in self.studies.waiting if self.is_wanted(g.language, g.source)]
        unready = [card for card in plan.cards if not card.is_ready]
        has_position = any(card.mistake for card in plan.ready)
        if not (self.source or plan.has_room):
            games = [game for game in games if game in latest and (unready or has_position)]
        studying = {game.source for game in games}
        settled = [card for card in unready if card.source not in studying]
        if settled and not (games and has_position):
            return partial(self._confirm, settled[0].id)
        if games:
            return partial(study_steps, self.owner, games[0])
        return self._self_play if plan.wants_self_played else None

    def _confirm(self, id: str) -> Generator[None, None, None]:
        card = self.deck.card(id)
        assert card and card.mistake
        lexicon = self.deck.words(card.language, card.dictionary)
        confirmed = yield from confirming_steps(card.mistake, lexicon)
        with storage.writing() as store:
            if now := (own := store.of(self.owner)).get(Card, id):
                if confirmed:
                    own.put(replace(now, mistake=confirmed))
                else:
                    own.delete(Card, id)

    def _self_play(self) -> Generator[None, None, None]:
        lexicon, ids = self.deck.words(self.language), {card.id for card in self.deck.headings}
        for deal in range(_MOST_DEALS):
            seed = f"{self.day} {sum(bool(card.mistake) for card in self.cards)} {deal}"
            card = yield from self_played_steps(lexicon, seed, int(time.time()))
            if not (card and card.mistake) or card.id in ids:
                continue
            if confirmed := (yield from confirming_steps(card.mistake, lexicon)):
                with storage.writing() as store:
                    add_new(store.of(self.owner), [replace(card, mistake=confirmed)])
                return
        raise _NoLessonError


class _NoLessonError(Exception):
    """Self-play found no position to make a card of."""


def today(asked: WhichCards) -> TodayJson:
    """The cards that are due now, without their answers. While `waiting`, `prepare` adds more."""
    session = _Session(asked)
    if new := session.useful_words_lacking():
        with storage.writing() as store:
            add_new(store.of(asked.who), new)
        session = _Session(asked)
    deck, due = session.deck, []
    for card in filter(None, (deck.card(heading.id) for heading in session.plan.ready)):
        lexicon = deck.words(card.language, card.dictionary)
        rack = rack_for(card, lexicon, session.day) if card.word else None
        due.append(card_json(card, session.studies.studied.get(card.source or ""), rack))
    waiting = session.next_job() is not None
    return today_json(session.language, session.plan, due, len(session.cards), waiting)


def prepare(asked: WhichCards) -> Steps[Prepared]:
    """Do a few seconds of the work on today's cards."""
    job = _Session(asked).next_job()

    def steps() -> Steps[Prepared]:
        try:
            if job:
                yield from job()
        except _NoLessonError:
            return Prepared(False)
        return Prepared(bool(job and _Session(asked).next_job()))

    return steps()


def answer(asked: CardAnswer) -> AnswerJson:
    """Judge an answer, and show the right one. Only a card's first answer on a day counts."""
    deck, day = Deck(asked.who), schedule.today()
    card = deck.named(asked.id)
    lexicon = deck.words(card.language, card.dictionary)
    if card.mistake:
        move = None if asked.move is None else parse_move(asked.move, card.mistake.position)
        rated = finish(judging_steps(card.mistake, move, lexicon)) if move else None
        card = _answered(asked.who, card, bool(rated and rated.is_right))
        return mistake_answer_json(card, move, rated, lexicon)
    rack = rack_for(card, lexicon, day)
    word = None if asked.move is None else word_answered(card, rack, asked.move)
    return word_answer_json(_answered(asked.who, card, word in lexicon), word, lexicon)


def _answered(owner: str, card: Card, is_correct: bool) -> Card:
    with storage.writing() as store:
        if (now := store.of(owner).get(Card, card.id)) is None:
            raise FeudbotError(Message("no_such_card", id=card.id))
        if (after := now.answered(schedule.today(), is_correct)) != now:
            store.of(owner).put(after)
    return after
