import pytest

from feudbot.engine import legal_moves
from feudbot.rules import Move, Position, Rules
from feudbot.words import Lexicon, UsefulWord
from scripts.useful_words import ranking
from scripts.useful_words.gains import Tally, Use, self_play
from scripts.useful_words.known import known_words


def tally_of_turn(words, on_board, rack, values):
    """Tally one turn, on which the plays that make these words have these equities."""
    lexicon = Lexicon.from_words(words, "en")
    empty = Position(rules := Rules(lexicon.tiles), rules.empty_board(), ())
    board = empty.board_with((7, 7 + at, letter) for at, letter in enumerate(on_board))
    position = Position(rules, board, tuple(rack))
    plays = {" ".join(move.words): move for move in legal_moves(position, lexicon)}
    choices = [(plays[made], value) for made, value in values.items()]
    tally = Tally(games=1)
    assert tally.add_turn(position, [*choices, (Move.passing(), 0.0)]) == choices[0][0]
    return tally, lexicon


def test_a_word_gains_the_gap_to_the_best_move_without_it():
    values = {"QI QAT": 40.0, "QAT": 31.0, "IT": 6.0}
    tally, _ = tally_of_turn("AT QAT QI IT", "AT", "QI", values)
    qi, qat = tally.words[tuple("QI")], tally.words[tuple("QAT")]
    assert (len(tally.words), qi.gain, qat.gain) == (2, 9.0, 34.0)
    assert (qi.as_hook, qat.as_hook, qat.laid) == ([], [(0, 34.0)], {0: 1})


def test_a_seven_is_credited_to_its_rack_whichever_anagram_is_played():
    values = {"RETAINS": 70.0, "NASTIER": 68.0, "RAT": 20.0}
    tally, _ = tally_of_turn(list(values), "", "AEINRST", values)
    assert tally.words[tuple("RETAINS")].gain == 2.0
    assert tally.sevens == {tuple("AEINRST"): Use(turns=1, gain=50.0)}


def test_sevens_rank_by_their_chance_until_self_play_says_otherwise():
    lexicon = Lexicon.from_words("NASTIER RETAINS ORIENTS JUKEBOX", "en")

    def ranked(**turns):
        tally = Tally(games=100)
        tally.sevens |= {tuple(sorted(word)): Use(n, 30.0 * n) for word, n in turns.items()}
        return ["".join(sorted(word.letters)) for word in ranking.sevens(tally, lexicon, ())]

    assert ranked(JUKEBOX=1)[:2] == ["AEINRST", "EINORST"]
    assert ranked(ORIENTS=50)[:2] == ["EINORST", "AEINRST"]


def test_a_short_word_asks_for_its_hard_letter_and_a_regular_ending_is_no_hook():
    tiles, tally = Lexicon.from_words("AT", "en").tiles, Tally(games=50)
    for word, end in (("FEZ", 0), ("AWEE", 3), ("EMUS", 3)):
        use = tally.words[tuple(word)] = Use(10, 80.0, [(end, 8.0)] * 10)
        use.laid[end] = 10
    assert ranking.short_words(tally, tiles) == [UsefulWord(tuple("FEZ"), (2,), 80.0)]
    assert ranking.hooks(tally, tiles, {"S"}) == [UsefulWord(tuple("AWEE"), (3,), 80.0)]


@pytest.mark.parametrize(
    ("word", "is_known"), [("OG", True), ("ZOO", True), ("CM", False), ("EX", False), ("YT", False)]
)
def test_an_everyday_word_is_known_unless_a_player_would_doubt_it(word, is_known):
    assert known_words(Lexicon.bundled("da"), {"ex": 4.0})(tuple(word)) is is_known


def test_self_play_repeats_and_makes_only_sure_words():
    lexicon = Lexicon.bundled("da")
    tally = self_play(lexicon, 2, seed=1)
    assert tally == self_play(lexicon, 2, seed=1)
    assert len(tally.words) > 40
    assert all(
        lexicon.is_sure("".join(word)) and use.gain >= 0 for word, use in tally.words.items()
    )
