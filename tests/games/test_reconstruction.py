"""Turns are told right, or said to be unknown."""

import gc
import random
import weakref
from dataclasses import replace

import pytest

from feudbot.games.move_search import ONE_ROUND, MoveSearch
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.rules import Game
from feudbot.steps import finish
from scripts.measure_analysis import HABITS, Habits, is_true, self_play, tally
from tests.games.examples import FIRST, SECOND, THIRD, after, danish, shots, start, told
from tests.rules.examples import position

WHOLE = [("me", "HUS"), ("opponent", "SOFA"), ("me", "KAL"), ("opponent", "LYGTE")]


def retraced(*positions, words=None):
    return finish(reconstruction_steps(shots(*positions), danish() if words is None else words))


def bare(position):
    return replace(position, scores=None, last_move=())


def test_two_moves_lie_between_two_of_my_turns():
    game = retraced(FIRST, SECOND, THIRD)
    assert told(game) == WHOLE
    assert [turn.scores for turn in game.turns[1::2]] == [SECOND.scores, THIRD.scores]
    assert [turn.position.rack for turn in game.turns] == [FIRST.rack, (), SECOND.rack, ()]
    assert [turn.file for turn in game.turns] == ["0.png", None, "1.png", None]
    assert game.gaps == ()


def test_a_search_lets_go_of_its_word_list_without_a_collection():
    words = {"HUS", "SOFA"}
    held = weakref.ref(words)
    gc.disable()
    try:
        assert finish(MoveSearch(FIRST, SECOND, words).accounts(ONE_ROUND))
        del words
        assert held() is None
    finally:
        gc.enable()


def test_the_racks_alone_separate_the_moves_and_the_score_is_added_up():
    game = retraced(*map(bare, (FIRST, SECOND, THIRD)))
    assert told(game) == WHOLE
    assert game.position.scores == THIRD.scores


def test_a_word_list_that_lacks_the_words_changes_nothing():
    assert told(retraced(FIRST, SECOND, THIRD, words=set())) == WHOLE


def test_a_missing_screenshot_costs_only_the_rack():
    game = retraced(FIRST, THIRD)
    assert told(game) == WHOLE
    assert [bool(turn.position.rack) for turn in game.turns] == [True, False, False, False]


def test_what_cannot_be_checked_is_a_gap():
    game = retraced(FIRST, replace(THIRD, scores=None))
    assert told(game) == [("me", "unknown")]
    assert game.turns[0].score is None
    [gap] = game.gaps
    assert (gap.after_turn, gap.placements, gap.scores) == (1, THIRD.placed, None)
    assert gap.last_move.word == "LYGTE"


def test_two_readings_that_fit_equally_well_are_not_chosen_between():
    # I played HUSE and drew an E, or I played HUS and the opponent added the E.
    later = bare(after(FIRST, "AKLEBRT", ("me", "H8>", "HUSE")))
    assert told(retraced(bare(FIRST), later)) == [("me", "unknown")]


def test_the_opponents_opening_is_a_turn_but_a_longer_past_is_a_gap():
    opened = after(FIRST, "EAKLBRT", ("opponent", "H8>", "HUS"))
    assert told(retraced(opened)) == [("opponent", "HUS")]
    late = retraced(THIRD)
    assert (late.turns, late.gaps[0].placements) == ((), THIRD.placed)


@pytest.mark.parametrize(("rack", "kind"), [("EAKLBRT", "pass_or_swap"), ("EAKMMVV", "swap")])
def test_my_turn_without_a_play(rack, kind):
    game = retraced(FIRST, SECOND, after(SECOND, rack, ("opponent", "I11>", "H.T")))
    assert told(game)[2:] == [("me", kind), ("opponent", "HAT")]
    assert (game.turns[2].score, game.turns[2].position.rack) == (0, SECOND.rack)


def test_a_swap_on_one_of_two_turns_is_given_to_neither():
    later = after(FIRST, "MMVVDDI", ("opponent", "H8>", "HUS"), ("opponent", "J8v", ".OFA"))
    game = retraced(FIRST, later)
    assert told(game) == [("opponent", "HUS"), ("me", "pass_or_swap"), ("opponent", "SOFA")]
    assert game.turns[1].position.rack == ()


def test_a_screenshot_after_my_move_adds_no_pass_but_two_of_my_plays_do():
    moved = after(FIRST, SECOND.rack, ("me", "H8>", "HUS"))
    assert told(retraced(FIRST, moved, SECOND)) == WHOLE[:2]
    again = after(moved, "AKLBRTN", ("me", "K8>", "E"))
    expected = [("me", "HUS"), ("opponent", "pass_or_swap"), ("me", "HUSE")]
    assert told(retraced(FIRST, moved, again)) == expected


def test_the_last_turn_is_the_last_move_on_the_board():
    assert told(retraced(FIRST, SECOND, replace(SECOND, rack=tuple("MMVVDDI")))) == WHOLE[:2]


def test_a_blank_is_told_from_its_letter():
    first = start("HU?EAKL")
    second = after(first, "EAKLBRT", ("me", "H8>", "HUs"), ("opponent", "J8v", ".OFA"))
    assert retraced(first, second).turns[0].move.tiles == ("H", "U", "?")


def test_misread_scores_are_named_and_a_misread_rack_is_not_judged():
    game = retraced(FIRST, replace(SECOND, scores=(77, 3)))
    assert told(game) == WHOLE[:2]
    assert "1.png" in game.notes[0]
    game = retraced(start("NUSEAKL"), SECOND)
    assert (told(game), game.turns[0].position.rack) == (WHOLE[:2], ())


def test_the_screenshot_of_a_finished_game_gives_its_last_moves():
    for seed in range(4):
        *_, (_, before, _), (player, position, last) = truth = self_play(danish(), seed, Habits(0))
        racks = position.rack, position.unseen
        game = Game(position.rules, position.board, (), racks, position.scores, int(player != "me"))
        game = replace(game.after(last, random.Random(0)), player=0)
        end = replace(game.position, scores=game.final_scores)
        found = retraced(position if player == "me" else before, end)
        plays = [turn.move for turn in truth[-1 - (player != "me") :] if turn.move.kind == "play"]
        assert [turn.move for turn in found.turns if turn.kind == "play"] == plays
        assert all(is_true(turn, truth) for turn in found.turns)
        assert (found.notes, found.position.scores) == ((), game.final_scores)


def test_whole_games_with_passes_swaps_and_unlisted_words_come_back_whole():
    counts = tally(danish(), range(4, 8), Habits())
    assert (counts["games found"], counts["mixed"], counts["wrong turns"]) == (4, 0, 0)
    assert counts["plays found"] == counts["plays"] > 100


@pytest.mark.parametrize("habits", list(HABITS)[1:])
def test_with_less_to_go_by_nothing_is_invented(habits):
    counts = tally(danish(), range(4, 7), HABITS[habits])
    assert (counts["mixed"], counts["wrong turns"]) == (0, 0)
    assert counts["plays found"] > 0.4 * counts["plays"] > 0


def test_a_start_that_short_accounts_share_is_not_believed_against_a_longer_one():
    # One of these games hides five plays and the opponent's passes between two screenshots.
    assert tally(danish(), range(20, 24), HABITS["a quarter missing"])["wrong turns"] == 0


def test_more_highlighted_tiles_than_a_rack_holds_are_no_play():
    marked = position("A", {"D8": "HUSDYRENE"}, last_move=[[7, at] for at in range(3, 12)])
    report = retraced(marked)
    assert (report.turns, [gap.last_move for gap in report.gaps]) == ((), [None])
