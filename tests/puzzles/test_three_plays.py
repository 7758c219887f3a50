import pytest

from feudbot import Lexicon, legal_moves
from feudbot.errors import IllegalMoveError
from feudbot.play.puzzles.best_line import best_line, computer_game
from feudbot.play.puzzles.levels import LEVELS
from feudbot.play.puzzles.openers import OPENERS
from feudbot.play.puzzles.three_plays import BONUSES, ThreePlays, ThreePlaysDeal, deal, rules_of
from feudbot.rules import LANGUAGES, Move, TileSet
from feudbot.words.notation import parse_play
from tests.puzzles.examples import DAY, YEAR

WORDS = Lexicon.from_words("CAT CATS SIX AT TAX TAXI OX RETAINS TOE TEA ANT", "en")


def played(tiles, *plays):
    game = ThreePlays.start(ThreePlaysDeal(DAY, "en", "easy", tuple(tiles.ljust(21, "U"))))
    for play in plays:
        game = game.after(game.judge(play and parse_play(play, game.position), WORDS))
    return game


def test_the_layout_is_symmetrical_with_a_double_centre():
    assert BONUSES == BONUSES[::-1] == tuple(map("".join, zip(*BONUSES, strict=True)))
    assert BONUSES[3][3] == "D" and set("".join(BONUSES)) == set(".dtDT") and len(BONUSES) == 7


def test_english_has_values_of_its_own_and_other_languages_wordfeuds():
    tiles = rules_of("en").tiles
    assert "".join(map(str, tiles.points)) == "13321422164121138111144638"
    assert rules_of("da").tiles == TileSet.of("da")


def test_a_bonus_counts_only_when_first_covered():
    game = played("CATSIXO", "D4 across CAT", "G4 down SIX")
    # CAT doubles on the centre. Then S lies on a double letter, in both SIX and CATS.
    assert [move.score for move in game.moves] == [(3 + 1 + 1) * 2, (2 + 1 + 6) + (3 + 1 + 1 + 2)]


def test_all_seven_tiles_earn_twenty():
    assert played("RETAINS", "A4 across RETAINS").score == (2 + 5 + 2) * 2 + 20


def test_the_rack_is_refilled_in_order_and_a_pass_keeps_it():
    assert played("CATSIXOBDEF", "D4 across CAT").position.rack == tuple("SIXOBDE")
    game = played("CATSIXOBDEF", "", "D4 across CAT", "")
    assert (game.position.rack, game.plays_left, game.score) == (tuple("SIXOBDE"), 0, 10)


@pytest.mark.parametrize(
    ("plays", "reason"),
    [
        (["D4 across AT"], "AT is too short"),
        (["A1 across CAT"], "must cover the centre, D4"),
        (["D4 across ACT"], "ACT is not in the word list"),
        (["D4 across CAT", "F5 down SIX"], "TSIX is not in the word list"),
        (["D4 across CAT", "C5 across SIX"], "CI is too short"),
        (["", "", "", "D4 across CAT"], "All three plays are made"),
    ],
)
def test_an_illegal_play_gets_its_reason(plays, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        played("CATSIXO", *plays)


def test_par_is_rounded_down_exactly():
    deals = [deal(DAY, "en", level) for level in LEVELS]
    assert [dealt.par(99) for dealt in deals] == [49, 59, 69, 84]
    assert deals[2].par(90) == 63  # 90 * 0.7 is 62.99…


def plain_best(game, lexicon):
    """Every line, with passes anywhere and openings both ways."""
    if not game.plays_left:
        return game.score
    moves = [*legal_moves(game.position, lexicon), Move.passing()]
    moves = moves[:1] if game.plays_left == 1 else moves
    return max(plain_best(game.after(move), lexicon) for move in moves)


def rejudged(answer, lexicon):
    game = ThreePlays.start(answer.deal)
    for move in answer.moves:
        game = game.after(game.judge(move.placements, lexicon))
    return game


def test_the_best_line_is_what_trying_everything_finds():
    whole = Lexicon.load("en")
    rows = whole.sure_rows[whole.sure_rows[:, 6] == 0][::10]
    lexicon = Lexicon.from_words((bytes(row[row > 0] + 64).decode() for row in rows), "en")
    gains = []
    for day, level in zip(YEAR[:4], LEVELS, strict=True):
        dealt = deal(day, "en", level)
        best = best_line(dealt, lexicon)
        assert best.proven and best.game == rejudged(best.game, lexicon)
        assert best.game.score == plain_best(ThreePlays.start(dealt), lexicon)
        gains.append(best.game.score - computer_game(dealt, lexicon).score)
    assert min(gains) >= 0 < max(gains)


def test_the_computer_takes_the_top_score_three_times():
    lexicon, dealt = Lexicon.load("da"), deal(DAY, "da", "medium")
    game = ThreePlays.start(dealt)
    for move in computer_game(dealt, lexicon).moves:
        assert move.score == max(other.score for other in legal_moves(game.position, lexicon))
        game = game.after(move)
    assert not game.plays_left


def test_a_search_that_is_cut_short_says_so():
    lexicon, dealt = Lexicon.load("en"), deal(DAY, "en", "easy")
    best = best_line(dealt, lexicon, most_pairs=500)
    assert not best.proven and best.game == rejudged(best.game, lexicon)
    assert best.game.score >= computer_game(dealt, lexicon).score


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_can_be_played(language):
    lexicon = Lexicon.from_words(OPENERS[language], language)
    best = best_line(deal(DAY, language, "expert"), lexicon).game
    assert best.score > 0 and best == rejudged(best, lexicon)


def test_with_no_play_the_computer_passes():
    best = best_line(deal(DAY, "en", "easy"), Lexicon.from_words("ZZZ", "en"))
    assert (best.game.moves, best.proven) == ((Move.passing(),) * 3, True)
