"""Asking for a word, and reading the answer."""

from datetime import date
from itertools import islice

import pytest

from feudbot import FeudbotError, Lexicon
from feudbot.coach.cards import WordToFind
from feudbot.coach.word_cards import pattern_of, rack_for, useful_cards, word_answered, word_card
from feudbot.rules import LANGUAGES

DAY = date(2027, 3, 14)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_useful_word_can_be_made_and_no_other_tile_of_its_rack_fits(language):
    lexicon = Lexicon.load(language)
    cards = list(islice(useful_cards(lexicon, 0), 100))
    assert len(cards) == 100
    for card in cards:
        card.check()
        [word], rack = card.words, rack_for(card, lexicon, DAY)
        assert word_answered(card, rack, word.lower()) == word
        if pattern_of(card.word).count(None) == 1:
            made = [word_answered(card, rack, tile) for tile in rack]
            assert [each for each in made if each in lexicon] == [word]


def test_a_banned_word_is_not_taught():
    lexicon = Lexicon.load("da")
    first, second = islice(useful_cards(lexicon, 0), 2)
    assert next(useful_cards(lexicon.changed(ban=first.words), 0)) == second


def test_the_rack_stays_all_day_and_changes_afterwards():
    lexicon, card = Lexicon.load("da"), word_card(WordToFind(("W", "C"), (1,)), "da", 0)
    rack, answered = rack_for(card, lexicon, DAY), card.answered(DAY, False)
    assert rack_for(answered, lexicon, DAY) == rack
    assert rack_for(answered, lexicon, date(2027, 3, 15)) != rack


@pytest.mark.parametrize("text", ["chal", "[CH]AL", "ch", " Ch á l "])
def test_an_answer_may_be_written_loosely(text):
    card = word_card(WordToFind(("CH", "A", "L"), (0,)), "es", 0)
    assert word_answered(card, ["CH", "M"], text) == "CHAL"


@pytest.mark.parametrize("text", ["", "HUSE", "BUS", "HAS", "7", "<b>"])
def test_an_answer_that_the_rack_cannot_make_is_refused(text):
    card = word_card(WordToFind(("H", "U", "S"), (0,)), "da", 0)
    with pytest.raises(FeudbotError) as caught:
        word_answered(card, ["H", "X"], text)
    assert caught.value.code == "answer_does_not_fit"
