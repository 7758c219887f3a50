import io
from dataclasses import replace

import pytest
from rich.console import Console

from feudbot.messages import Voice, speaking
from feudbot.render.terminal.advice import ReadingView, ReportView
from feudbot.rules import Move, Position
from feudbot.rules.reading import Doubt
from feudbot.rules.typed import parse_typed
from feudbot.strategy.advice import Candidate
from tests.render import examples
from tests.render.examples import BOLD, DOUBT, ENDGAME, POSITION, REPLY, SPANISH, STRONG


def drawn(view, width=100, colour=None):
    console = Console(file=io.StringIO(), width=width, color_system=colour, no_color=False)
    with speaking(Voice("en", "terminal")):
        console.print(view, crop=False)
    return console.file.getvalue()


def said(report, **options):
    """With the spacing and the line breaks taken out."""
    return " ".join(drawn(ReportView(report), **options).split())


def test_the_move_and_its_blank_show_without_colour():
    text = drawn(ReportView(REPLY))
    assert " 9  .  .  .  .  .  .  .  . [Å][r] .  ." in text
    assert "Rack [Å] R  E  T  K  Ø [?]" in text
    assert "Play År at I9 across for 10 points." in text
    assert "Use the blank as R on J9." in text


def test_the_table_of_reply():
    assert (
        "# Word At Points Reply Net Keeps Also makes "
        "1 År I9 across 10 -19.5 -9.5 EKRTØ SÅ 2 SÅRET I8 down 11 -32.0 -21.0 ?KØ "
        "Ordered by net points. Reply:"
    ) in said(REPLY)


def test_the_table_of_strong():
    text = said(STRONG)
    assert "Points Lead Win Keeps Also makes 1 År I9 across 10 +15.5 61% ~ EKRTØ SÅ!" in text
    assert ">99%" in text
    assert "Ordered by the expected final lead." in text
    in_parts = " ".join(drawn(ReportView(STRONG, parts=True)).split())
    assert "Points Kept Reply Later Net Lead Win" in in_parts
    assert "10 +3.2 -19.5 -3.2 -9.5 +15.5 61%" in in_parts


def test_columns_that_a_strategy_leaves_out_are_not_shown():
    assert "# Word At Points Keeps 1 " in said(examples.report(examples.candidate("J8", "ET")))


def test_it_says_why_the_top_scorer_loses():
    risk = "opens the triple word at K15: 38% of racks can score 60 or more through it."
    assert "SÅRET at I8 scores 1 more, but it allows a reply of 12 points more" in said(REPLY)
    assert f"It {risk}" in said(examples.report(BOLD))


def test_doubts_come_before_the_advice():
    text = said(STRONG)
    assert text.index("H U? S") < text.index(DOUBT.message) < text.index("Play År")
    assert "--fix H8=Ø" in text


def test_an_unsure_word_brings_the_best_sure_move():
    assert "may reject SÅ. The best sure move is SÅRET at I8 down for 11 points." in said(STRONG)


def test_the_endgame():
    text = said(ENDGAME)
    assert "The opponent holds NZ. The endgame, proven best" in text
    assert "You År at I9 across for 10 points Final score: you 230" in text  # and no pass
    assert "Final score: you 230, opponent 191, so you win by 39." in text
    assert "only if Wordfeud accepts SÅ" in text
    assert "read right" not in text
    assert "read right" in said(replace(ENDGAME, reading=examples.reading(doubts=[DOUBT])))


def test_an_unproven_endgame_claims_no_proof():
    end = replace(ENDGAME.advice.endgame, exact=False, final_scores=None, spread=-4)
    text = said(examples.report(examples.SAFE, endgame=end))
    assert "not proven" in text
    assert "you lose 4 against the opponent" in text
    assert "proof" not in text


@pytest.mark.parametrize(
    ("passes", "warning"),
    [(1, "the second"), (2, "so it ends the game")],
)
def test_a_pass_warns_of_the_third(passes, warning):
    passing = Candidate(Move.passing(), 0, kept=POSITION.rack)
    assert warning in said(examples.report(passing, of=replace(POSITION, passes=passes)))


def test_unseen_tiles_are_in_the_alphabets_order():
    assert "X YY Z ÆÆ Ø Å ?" in said(REPLY)


def test_a_swap():
    assert "Swap KØ and keep ?ERTÅ." in said(examples.report(Candidate(Move.swap("ØK"), 0)))


def test_two_letter_tiles_keep_the_columns_straight():
    lines = drawn(ReportView(SPANISH)).splitlines()
    assert lines[1].index("H") == lines[9].index("CH") == lines[11].index("LL")
    assert "[rr]" in lines[12]


@pytest.mark.parametrize("width", [34, 40, 48, 60, 80])
def test_a_narrow_terminal_loses_no_square_and_no_word(width):
    text = drawn(ReportView(STRONG), width)
    assert max(map(len, text.splitlines())) <= width
    assert list("ABCDEFGHIJKLMNO") in [line.split() for line in text.splitlines()]
    assert "SÅ!" in text
    assert "+15.5" in text  # which orders the table


def test_colour_shows_the_bonuses_and_the_new_tiles():
    text = drawn(ReportView(REPLY), colour="truecolor")
    assert "48;2;147;40;47m TW" in text
    assert "48;2;95;240;160m[Å]" in text


def test_a_file_name_stays_text():
    named = replace(REPLY, reading=examples.reading(notes=["[red]a\x1b[2J:smile:.png"]))
    assert "[red]a\\x1b[2J:smile:.png" in said(named)


@pytest.mark.parametrize("position", [POSITION, SPANISH.reading.position])
def test_a_reading_with_doubts_reads_back_from_a_narrow_terminal(position):
    text = drawn(ReadingView(examples.reading(position, [DOUBT], ["A note " * 20])), 30)
    assert DOUBT.message in text
    assert Position.from_dict(parse_typed(text.encode()).fields) == position


def with_unseen(count):
    """All other tiles are laid from the top, so that the bag is empty."""
    tiles = ["e" if tile == "?" else tile for tile in POSITION.unseen[count:]]
    laid = [(*divmod(at, 15), tile) for at, tile in enumerate(tiles)]
    return replace(POSITION, board=POSITION.board_with(laid))


def test_a_known_rack_is_no_share_of_racks():
    text = said(examples.report(BOLD, of=with_unseen(7)))
    assert "triple word at K15: the opponent can score 60 through it." in text
    assert "game is over" not in text


def test_a_finished_game_is_called_so():
    assert "The game is over" in said(examples.report(BOLD, of=with_unseen(0)))


def test_a_pass_that_ends_the_game_risks_nothing():
    passing = replace(BOLD, move=Move.passing())
    assert "K15" in said(examples.report(passing))
    assert "K15" not in said(examples.report(passing, of=replace(POSITION, passes=2)))


def test_no_correction_is_offered_for_the_last_move():
    doubt = Doubt("last move", "It is not clear.")
    text = said(examples.report(BOLD, doubts=[doubt]))
    assert doubt.message in text
    assert "--fix" not in text
