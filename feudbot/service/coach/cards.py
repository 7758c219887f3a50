"""One owner's cards in the store."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from feudbot.coach.cards import Card, CardHeading
from feudbot.coach.studied import StudiedGame, source_of
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.savegame import GameId, SavedGame
from feudbot.service import storage
from feudbot.service.history.shelf import Shelf
from feudbot.service.owners import Whose
from feudbot.store import Documents, UnreadableError, decoded
from feudbot.words import Lexicon

_HEADING = msgspec.json.Decoder(CardHeading)
WithCards = Annotated[bool, Meta(description="Delete its cards and its part of the progress too.")]


class OfOneGame(Whose):
    game: Annotated[
        Annotated[str, Meta(max_length=60)] | None,
        Meta(description="Only the cards from the game with this id or name."),
    ] = None
    practice: Annotated[GameId | None, Meta(description="The same for a practice game.")] = None

    def source(self) -> str | None:
        if self.game is not None:
            return source_of(Shelf(self.who).named(self.game))
        if self.practice is None:
            return None
        with storage.reading() as store:
            if not store.of(self.who).has(SavedGame, self.practice):
                raise FeudbotError(Message("game_deleted"))
        return source_of(self.practice, is_practice=True)


class CardCount(Struct):
    count: int
    in_progress: bool  # the game has a part in the figures, even if it has given no cards


class DeletedCards(Struct):
    """This is all that the coach had kept of a game, so that deleting it can be undone."""

    cards: list[dict[str, Any]] = []
    progress: list[dict[str, Any]] = []


class Deck:
    """It reads the headings, a card or a word list when they are first asked for."""

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self._cards: dict[str, Card | None] = {}
        self._lexicons: dict[tuple[str, str | None], Lexicon] = {}

    @cached_property
    def headings(self) -> list[CardHeading]:
        with storage.reading() as store:
            return headings_in(store.of(self.owner))

    def words(self, language: str, dictionary: str | None = None) -> Lexicon:
        if (language, dictionary) not in self._lexicons:
            self._lexicons[language, dictionary] = Lexicon.load(language, dictionary)
        return self._lexicons[language, dictionary]

    def card(self, id: str) -> Card | None:
        """None for a card that is damaged, or that has a word which is no longer sure."""
        if id not in self._cards:
            card = None
            with suppress(UnreadableError), storage.reading() as store:
                card = store.of(self.owner).get(Card, id)
            is_sound = card and all(
                map(self.words(card.language, card.dictionary).is_sure, card.words)
            )
            self._cards[id] = card if is_sound else None
        return self._cards[id]

    def named(self, text: str) -> Card:
        """The card whose id was typed or sent, or a refusal."""
        if (card := self.card(text.strip().lower())) is None:
            raise FeudbotError(Message("no_such_card", id=text))
        return card


def count(asked: OfOneGame) -> CardCount:
    """How many cards there are, in all or from one game."""
    source, studied = asked.source(), None
    with suppress(UnreadableError), storage.reading() as store:
        studied = store.of(asked.who).get(StudiedGame, source or "")
    cards = sum(source in (None, card.source) for card in Deck(asked.who).headings)
    return CardCount(cards, bool(studied and studied.counts))


def headings_in(own: Documents) -> list[CardHeading]:
    """A heading only repeats its card, so one that cannot be read is made again."""
    headings = []
    for id, data in own.headings(Card).items():
        try:
            headings.append(_HEADING.decode(data or b""))
        except (msgspec.DecodeError, UnicodeDecodeError):
            with suppress(UnreadableError):
                headings += [card.heading() for card in [own.get(Card, id)] if card]
    return headings


def add_new(own: Documents, cards: Iterable[Card]) -> None:
    for card in cards:
        if not own.has(Card, card.id):
            own.put(card)


def delete_of_game(own: Documents, source: str) -> DeletedCards:
    """Delete a game's cards and its part of the progress."""
    deleted = DeletedCards()
    ids = [card.id for card in headings_in(own) if card.source == source]
    for kind, of_kind, kept in (
        (Card, ids, deleted.cards),
        (StudiedGame, [source], deleted.progress),
    ):
        for id in of_kind:
            with suppress(UnreadableError):
                kept += [msgspec.to_builtins(found) for found in [own.get(kind, id)] if found]
            own.delete(kind, id)
    return deleted


def restore(own: Documents, deleted: DeletedCards) -> None:
    """Bring back what `delete_of_game` gave."""
    kinds: Sequence[tuple[type[Card | StudiedGame], list[dict[str, Any]]]] = (
        (Card, deleted.cards),
        (StudiedGame, deleted.progress),
    )
    for kind, documents in kinds:
        for data in documents:
            own.merge(decoded(kind, str(data.get("id")), msgspec.json.encode(data)))
