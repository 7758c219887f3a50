"""Giving a game a training card without studying it, and counting the cards."""

from feudbot.coach.cards import WordToFind
from feudbot.coach.studied import source_of
from feudbot.coach.word_cards import word_card
from feudbot.service import storage
from feudbot.store import TERMINAL
from tests.stored import ask


def give_card(game, owner=TERMINAL, word="HUS", is_practice=False):
    source = source_of(game, is_practice=is_practice)
    with storage.writing() as store:
        store.of(owner).put(word_card(WordToFind(tuple(word), (0,)), "da", 1, source))


def card_count(owner=None):
    return ask("GET /api/train/cards", owner=owner)["count"]
