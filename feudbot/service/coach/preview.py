"""What the page asks while the player is still looking at a card."""

from msgspec import Struct

from feudbot.engine import legal_moves
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.my_moves import parse_move
from feudbot.service.coach.cards import Deck
from feudbot.service.coach.training import CardAnswer
from feudbot.words import define


class Preview(Struct):
    score: int | None


def preview(asked: CardAnswer) -> Preview:
    """What a move on a card scores. It judges nothing, but loads what the answer will need."""
    deck = Deck(asked.who)
    if (card := deck.card(asked.id.strip().lower())) is None:
        raise FeudbotError(Message("no_such_card", id=asked.id))
    for word in card.words:
        define(word, card.language)
    if not card.mistake:
        return Preview(None)
    position = card.mistake.position
    legal_moves(position, deck.words(card.language, card.dictionary))  # which opens the index
    return Preview(None if asked.move is None else parse_move(asked.move, position).score)
