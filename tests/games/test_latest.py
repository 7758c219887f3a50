"""What came just before the last shot: the passes, each player's last turn, and any ending."""

from dataclasses import replace

import pytest

from feudbot.games.latest import latest_steps
from feudbot.games.reconstruction import reconstruction_steps
from feudbot.games.sorting import sorting_steps, without_duplicates
from feudbot.review.game_report import GameReport
from feudbot.steps import finish
from scripts.measure_filing import Camera, played_games, screenshots
from tests.games.examples import FIRST, SECOND, THIRD, after, danish, shot, shots, told, unmarked

MOVED = after(SECOND, THIRD.rack, ("me", "I11>", "K.L"))
ADDED = after(THIRD, THIRD.rack, ("me", "J15>", "T."))


def latest(*game):
    return finish(latest_steps(game, danish()))


def less(position, mine, theirs):
    return replace(position, scores=(position.scores[0] - mine, position.scores[1] - theirs))


def test_a_round_of_plays_gives_both_turns_and_no_passes():
    found = latest(*shots(FIRST, SECOND, THIRD))
    assert (found.mine.move.word, found.mine.position.rack) == ("KAL", SECOND.rack)
    assert found.theirs.move.word == "LYGTE"
    assert found[:2] + found[4:] == (0, 0, False, None, False)


def test_one_shot_alone():
    assert latest(shot(THIRD)) == (0, 0, None, None, False, None, False)
    assert latest(unmarked(THIRD))[:2] == (1, 2)
    assert latest(shot(replace(THIRD, passes=1)))[:2] == (1, 1)
    assert latest(shot(THIRD, my_turn=False)).is_last_move_mine


def test_who_played_last_tells_one_pass_from_two():
    found = latest(shot(SECOND), unmarked(MOVED))
    assert (found[:2], found.theirs.kind, found.is_last_move_mine) == ((1, 1), "pass_or_swap", True)
    assert latest(shot(SECOND), unmarked(THIRD))[:2] == (2, 2)
    assert latest(shot(SECOND), shot(THIRD), unmarked(THIRD))[:2] == (2, 2)


@pytest.mark.parametrize("before", [(), (SECOND,)])
def test_a_new_rack_on_the_same_board_is_my_swap_and_their_pass(before):
    game, swapped = shots(*before, THIRD), replace(THIRD, rack=tuple("EABMMVV"))
    found = latest(*game, shot(swapped, my_turn=True))
    assert found[:2] == latest(*game, shot(swapped))[:2] == (2, 2)
    assert (found.mine.kind, found.mine.position.rack) == ("swap", THIRD.rack)
    assert found.theirs.kind == "pass_or_swap"


def test_after_my_own_move_nobody_has_passed():
    found = latest(shot(FIRST), shot(SECOND), shot(MOVED, my_turn=False))
    assert (found[:2], found.is_last_move_mine, found.mine.move.word) == ((0, 0), True, "KAL")
    unsure = latest(shot(FIRST), shot(SECOND), shot(MOVED))
    assert (unsure.passes, unsure.theirs, unsure.is_last_move_mine) == (1, None, True)


def test_my_last_turn_is_the_one_in_the_whole_record():
    [played] = played_games(danish(), 1, seed=3)
    game = screenshots(played, 0, Camera(missing=0), 0)
    turns = finish(reconstruction_steps(game, danish())).turns
    for count in range(2, len(game) + 1):
        mine = latest(*game[:count]).mine
        assert mine in turns and mine.file == game[count - 2].name


@pytest.mark.parametrize("between", [(), (ADDED,)])
def test_a_game_that_ended_by_passes_is_over_and_its_leftovers_count_once(between):
    pile = shots(THIRD, *between, less(ADDED, 12, 15))
    found = latest(*pile)
    assert (found.ending, found.passes) == ("passes", 3)
    assert not pile[-1].reading.game_over
    assert found.applied_to(pile[-1].reading).notice.code == "game_over"

    kept, duplicates = without_duplicates(pile[::-1])
    [game] = finish(sorting_steps(kept, lambda _: danish()))
    report = GameReport.unjudged(finish(reconstruction_steps(game, danish())))
    assert (game, duplicates, report.notes) == (pile, [], ())
    closing = [(player, "pass_or_swap") for player in ("opponent", "me", "opponent")]
    assert told(report)[-4:] == [("me", "TE"), *closing]
    assert (report.is_over, report.leftovers) == (True, (-12, -15))
    assert report.result.code == "game_over"


@pytest.mark.parametrize("lost", [(13, 15), (12, 0), (12, 90), (0, 15)])
def test_scores_that_the_leftovers_do_not_explain_end_nothing(lost):
    assert latest(*shots(SECOND, THIRD, less(THIRD, *lost))).ending is None


def test_a_resignation_ends_the_game_but_the_scores_name_no_winner():
    end = shot(THIRD, ended="resigned")
    report = GameReport.unjudged(finish(reconstruction_steps([shot(SECOND), end], danish())))
    assert (report.ending, report.leftovers) == ("resigned", None)
    assert str(THIRD.scores[0]) not in report.result
