import pytest

from feudbot.errors import IllegalMoveError
from feudbot.rules import judge, words_on
from tests.rules.examples import laid, position

HUS = {"G8": "HUS"}  # H is 4, U is 3 and S is 2


@pytest.mark.parametrize(
    ("rack", "board", "where", "tiles", "words", "score"),
    [
        ("HUS", {}, "G8", "HUS", ("HUS",), 9),  # the centre doubles nothing
        ("HUSET", {}, "H8", "HUSET", ("HUSET",), 24),  # double word at L8
        ("HU?", {}, "G8", "HUs", ("HUS",), 7),
        ("ET", {"G8": "hUS"}, "J8", "ET", ("HUSET",), 8),  # a blank on the board stays at 0
        ("Å", {"I8": "HUS"}, "K9", "Å", ("SÅ",), 10),  # double letter at K9
        ("ÅR", {"I8": "HUS"}, "K9", "ÅR", ("ÅR", "SÅ"), 19),  # which counts in both words
        ("ÅRET", {"I8": "HUS"}, "K9 down", "ÅRET", ("SÅRET",), 28),  # and a double word at K11
        ("ET", {"H8": "HUS"}, "K8", "ET", ("HUSET",), 24),
        ("S", {"H8": "HUSET"}, "M8", "S", ("HUSETS",), 14),  # a covered bonus is spent
        ("HUSENES", {}, "H8", "HUSENES", ("HUSENES",), 14 * 2 + 40),
        ("NES", {"H8": "HUSE"}, "L8", "NES", ("HUSENES",), 28),  # seven letters are no bingo
        ("LEJER", {"H8": "SKO"}, "K8", "LEJER", ("SKOLEJER",), (7 + 8 + 2) * 2),  # DL under DW
    ],
)
def test_scores(rack, board, where, tiles, words, score):
    move = judge(position(rack, board), laid(where, tiles))
    assert (move.words, move.score) == (words, score)


def test_one_tile_is_named_by_its_longer_word():
    move = judge(position("E", {"G8": "HUS", "I7": "AD"}), laid("J8", "E"))
    assert (move.words, move.start, move.direction) == (("HUSE", "DE"), (7, 6), "across")


@pytest.mark.parametrize(
    ("board", "placements", "cause"),
    [
        ({}, [], "at least one tile"),
        ({}, laid("A1", "ET"), "cover the centre, H8"),
        ({}, laid("H8", "E"), "One letter"),
        ({}, laid("H8", "E.T"), "no gap"),
        (HUS, laid("A1", "ET"), "must touch"),
        (HUS, laid("A1", "E"), "must touch"),
        (HUS, laid("H8", "E"), "H8 already has a tile"),
        (HUS, laid("O1", "ET"), "off the board"),
        (HUS, laid("J8", "E") + laid("K9", "T"), "one row or one column"),
        (HUS, laid("J8", "EE"), "rack lacks E"),
        (HUS, laid("J8", "e"), r"rack lacks \?"),
        (HUS, laid("J8", "Q"), "not a letter in Danish"),
        (HUS, laid("J8", "TE"), "HUSTE is not in the word list"),
        (HUS, laid("H9", "ET"), "UE is not in the word list"),
    ],
)
def test_an_illegal_play_is_told_why(board, placements, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        judge(position("ET", board), placements, {"ET", "HUSET"})


def test_c_and_h_do_not_stand_in_for_ch():
    spanish = position("CH[CH]OO", language="es")
    assert judge(spanish, laid("H8", "O[CH]O"), {"OCHO"}).tiles == ("O", "CH", "O")
    with pytest.raises(IllegalMoveError, match=r"laid as O\[CH\]O"):
        judge(spanish, laid("H8", "OCHO"), {"OCHO"})


def test_words_on_the_board():
    found = words_on(position("", {"G8": "HUs", "I9": "Å"}))
    assert found == [("HUS", ((7, 6), (7, 7), (7, 8))), ("SÅ", ((7, 8), (8, 8)))]
