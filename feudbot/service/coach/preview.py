"""What the page asks while the player is still looking at a card."""

from msgspec import Struct

from feudbot.coach.mistake_cards import judging_steps
from feudbot.engine import legal_moves
from feudbot.review.my_moves import parse_move
from feudbot.rules import Move
from feudbot.service.coach.cards import Deck
from feudbot.service.coach.training import CardAnswer
from feudbot.steps import finish
from feudbot.words import define


class Preview(Struct):
    score: int | None


def preview(asked: CardAnswer) -> Preview:
    """What a move on a card scores. It is no answer, but loads what the answer will need."""
    deck = Deck(asked.who)
    card = deck.named(asked.id)
    for word in card.words:
        define(word, card.language)
    if not card.mistake:
        return Preview(None)
    position, lexicon = card.mistake.position, deck.words(card.language, card.dictionary)
    legal_moves(position, lexicon)  # which opens the index
    if asked.move is not None:
        return Preview(parse_move(asked.move, position).score)
    # A browser compiles the kernels as they first run, which would slow the real answer.
    finish(judging_steps(card.mistake, Move.passing(), lexicon))
    return Preview(None)
