import pytest
from hypothesis import given, settings

from feudbot import FeudbotError, Lexicon, legal_moves
from feudbot.rules import judge
from tests.plain import plain_moves, position_with, small_games

PLAIN = ["." * 15] * 15


def moves(position, *words):
    return legal_moves(position, Lexicon.from_words(words, position.language))


@settings(max_examples=80)
@given(small_games())
def test_the_generator_finds_what_the_plain_one_does(game):
    position, lexicon, _ = game
    assert list(legal_moves(position, lexicon)) == plain_moves(position, lexicon)


def test_a_blank_is_tried_in_each_place_of_a_repeated_letter():
    found = moves(position_with("A?", ("B", 7, 7, "across")), "ABA")
    across = {move.placements for move in found if move.direction == "across"}
    assert across == {((7, 6, "A"), (7, 8, "a")), ((7, 6, "a"), (7, 8, "A"))}


def test_two_blanks_for_one_letter_make_one_move():
    assert len(moves(position_with("??", ("B", 7, 7, "across")), "ABA")) == 2  # across and down


def test_a_blank_on_the_board_scores_nothing():
    (move,) = moves(position_with("S", ("qI", 7, 7, "across"), bonuses=PLAIN), "QIS")
    assert move.score == 2


def test_one_tile_that_makes_two_words_is_one_move():
    position = position_with("T", ("CA", 7, 5, "across"), ("I", 6, 7, "across"), bonuses=PLAIN)
    found = [move for move in moves(position, "CAT", "IT") if move.placements == ((7, 7, "T"),)]
    assert [(move.words, move.score) for move in found] == [(("CAT", "IT"), 8)]


def test_a_word_does_not_run_into_a_neighbour():
    position = position_with("AT", ("C", 7, 7, "across"), ("X", 7, 10, "across"))
    assert [move.direction for move in moves(position, "CAT")] == ["down"]


def test_a_word_does_not_run_off_the_edge():
    assert not moves(position_with("AT", ("C", 13, 13, "across")), "CAT")
    assert not moves(position_with("CA", ("T", 1, 1, "across")), "CAT")


def test_a_letter_bonus_counts_under_a_word_bonus():
    bonuses = [*PLAIN[:7], "......t.T......", *PLAIN[8:]]
    position = position_with("CT", ("A", 7, 7, "across"), bonuses=bonuses)
    assert moves(position, "CAT")[0].score == (4 * 3 + 1 + 1) * 3


@pytest.mark.parametrize("rack", ["", "V", "VVQ??"])
def test_nothing_to_play_gives_an_empty_list(rack):
    assert moves(position_with(rack, ("C", 7, 7, "across")), "OBOE") == []


def test_c_and_h_do_not_stand_in_for_ch():
    assert not moves(position_with("CHOO", language="es"), "OCHO")
    assert moves(position_with("[CH]OO", language="es"), "OCHO")[0].tiles == ("O", "CH", "O")


def test_a_very_long_list_is_whole_and_in_order():
    lexicon, position = Lexicon.load("da"), position_with("AERST??", language="da")
    found = legal_moves(position, lexicon)
    listed = list(found)
    assert len(listed) == len({move.placements for move in listed}) > 20_000
    assert listed == sorted(listed, key=lambda move: (-move.score, move.placements))
    assert all(judge(position, move.placements, lexicon) == move for move in listed[::500])
    assert legal_moves(position, lexicon)[:10] == listed[:10]
    assert found[-1] == listed[-1]
    with pytest.raises(IndexError):
        found[len(found)]


def test_a_word_list_in_another_alphabet_is_refused():
    with pytest.raises(FeudbotError, match="English but the word list is Danish"):
        legal_moves(position_with("AB"), Lexicon.from_words(["AB"], "da"))


def test_a_third_blank_is_refused():
    with pytest.raises(FeudbotError, match="3 blanks"):
        moves(position_with("???"), "AB")
