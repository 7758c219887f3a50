import pytest

from feudbot import Lexicon
from feudbot.errors import IllegalMoveError
from feudbot.play.puzzles import arranging
from feudbot.play.puzzles.frames import FRAMES
from feudbot.play.puzzles.free_grid import SIZE, deal, faults, judge, read_grid, tally
from feudbot.play.puzzles.grid_bot import bot_grid
from feudbot.rules import LANGUAGES
from tests.puzzles.examples import DAY, YEAR, deal_of, drawn

WORDS = Lexicon.from_words("CAT CATS AT TO TOE ACE", "en")


@pytest.mark.parametrize(
    ("word", "score"),
    [
        ("A1 T1", 2),
        ("C2 A3 T5", 10),
        ("C3 A3 T5", 22),
        ("C7 A7 T6", 40),
        ("C7 A7 T7", 63),
        ("C7 a7 T7", 63),
    ],
)
def test_a_word_is_doubled_from_11_and_tripled_from_21(word, score):
    grid = drawn(word)
    assert judge(deal_of(grid), grid, WORDS).score == score


def test_a_crossing_tile_counts_twice_and_words_may_stand_apart():
    grid = drawn("C2 A2 T7 .. A1", ".. .. O1 .. T2", ".. .. E1")
    scored = judge(deal_of(grid), grid, WORDS)
    assert {word.text: word.score for word in scored.words} == {"CAT": 22, "TOE": 9, "AT": 3}
    assert scored.score == 34
    assert judge(deal_of(grid, spare=False), grid, WORDS).score == 34 + 75


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([], ["The grid is empty."]),
        (["A1 T1 .. E1"], ["E on D1 stands alone."]),
        (["A1 T1", "t1"], ["AT appears more than once."]),
        (["C1 ?1 T1"], ["The wild on B1 has no letter."]),
        (["A1 T1", "C1 O1"], ["AC is not in the word list.", "CO is not in the word list."]),
    ],
)
def test_a_grid_that_is_not_clean_has_its_faults_named(rows, said):
    grid = drawn(*rows)
    assert [str(fault) for fault in faults(deal_of(grid), grid, WORDS)] == said
    with pytest.raises(IllegalMoveError, match=said[0]):
        judge(deal_of(grid), grid, WORDS)


def test_the_running_score_is_unchecked():
    grid = drawn("Q7 X7")
    assert tally(deal_of(grid), grid).score == 28


def test_c_and_h_do_not_make_the_spanish_ch():
    words = Lexicon.from_words("OCHO", "es")
    one, two = drawn("O1 CH2 O3"), drawn("O1 C2 H2 O3")
    assert judge(deal_of(one, "es"), one, words).score == 6
    assert [fault.kind for fault in faults(deal_of(two, "es"), two, words)] == ["unknown"]


@pytest.mark.parametrize(
    ("tiles", "reason"),
    [
        ([(0, 0, "A", 7)], "no A worth 7"),
        ([(0, 0, "A", 1), (0, 1, "A", 1)], "no second A worth 1"),
        ([(0, 0, "e", 3), (0, 1, "?", 3)], "no second wild worth 3"),
        ([(0, 0, "A", 1), (0, 0, "T", 2)], "the same square"),
        ([(0, 11, "A", 1)], "off the grid"),
        ([(-1, 0, "A", 1)], "off the grid"),
        ([(0, 0, "ing", 3)], "not a letter in English"),
        ([(0, 0, "ſ", 3)], "not a letter in English"),
    ],
)
def test_tiles_that_are_not_the_days_are_refused(tiles, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        read_grid(deal_of(drawn("A1 T2 ?3")), tiles)


HAND = deal_of(drawn("C1 A2 A6 T3 ?1 ?7"), spare=False)


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("A1 across cat", "C1 A6 T3"),
        ("A1 across CA2T", "C1 A2 T3"),
        ("A1 across C_AT", "C1 a7 T3"),
        ("A1 across CATS", "C1 A6 T3 s7"),
        ("A1 across AA6_S1", "A2 A6 s1"),
    ],
)
def test_a_typed_word_takes_the_tiles_asked_for_or_the_dearest(typed, row):
    assert arranging.with_word(HAND, {}, typed) == drawn(row)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("A1 down TO", "A1 has C, not T"),
        ("A3 across T3O", "no T worth 3 left"),
        ("A3 across ZZZ", "no Z and no wild left"),
        ("K3 across TO", "runs off the grid"),
        ("A3 across T-", "'-' is not a letter"),
    ],
)
def test_a_word_that_cannot_be_laid_gets_its_reason(typed, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        arranging.with_word(HAND, drawn("C1 A6 T3"), typed)


def test_a_wild_that_is_moved_forgets_its_letter_and_can_be_given_another():
    swapped = arranging.moved(drawn("C1 a7 T3"), "B1", "A1")
    assert swapped == drawn("?7 C1 T3")
    assert arranging.with_word(HAND, swapped, "A1 across ACT") == drawn("a7 C1 T3")


def test_taking_a_word_back_leaves_the_words_that_cross_it():
    grid = drawn("C1 A2 T3", ".. t1")
    assert arranging.without(grid, ["cat"]) == drawn(".. A2", ".. t1")
    assert arranging.without(grid, ["b2", "A1"]) == drawn(".. A2 T3")


def test_every_frame_has_25_squares_on_the_grid():
    for frame in FRAMES:
        squares = {square for run in frame for square in run}
        assert len(squares) == 25 and all(0 <= at < SIZE for square in squares for at in square)


@pytest.mark.parametrize(("language", "day"), list(zip(LANGUAGES, YEAR[::30], strict=False)))
def test_the_bot_lays_every_tile_in_sure_words(language, day):
    lexicon, dealt = Lexicon.load(language), deal(day, language)
    scored = judge(dealt, bot_grid(dealt, lexicon), lexicon)
    assert scored.bonus == 75 and all(lexicon.is_sure(word.text) for word in scored.words)


def test_the_bot_repeats_itself_and_heeds_bans():
    lexicon, dealt = Lexicon.load("en"), deal(DAY, "en")
    grid = bot_grid(dealt, lexicon)
    assert bot_grid(dealt, lexicon) == grid
    fewer = lexicon.changed(ban=[word.text for word in tally(dealt, grid).words])
    assert judge(dealt, bot_grid(dealt, fewer), fewer).bonus == 75


def test_the_bot_does_what_it_can_with_a_tiny_list():
    dealt, few = deal(DAY, "en"), Lexicon.from_words("AT TO TEA RATE", "en")
    assert {"RATE", "TEA"} <= {word.text for word in judge(dealt, bot_grid(dealt, few), few).words}
    assert bot_grid(dealt, Lexicon.from_words("", "en")) == {}
