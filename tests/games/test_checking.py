"""The last position checks the new one."""

import random
from dataclasses import replace

import pytest

from feudbot.games.checking import checked_against
from feudbot.messages import Message
from feudbot.rules import EMPTY, Rules, TileSet, parse_square
from feudbot.rules.reading import Doubt, Reading
from scripts import measure_checking
from scripts.measure_analysis import Habits, self_play
from tests.games.examples import FIRST, SECOND, THIRD, after, danish

OLD, NEW = parse_square("I8"), parse_square("K13")  # the U of HUS, and the G of LYGTE


def check(earlier, new, **options):
    earlier, new = (r if isinstance(r, Reading) else Reading(r) for r in (earlier, new))
    result = checked_against(earlier, new, danish(), **options)
    assert checked_against(earlier, result, danish(), **options) == result
    return result


def codes(reading):
    return [doubt.message.code for doubt in reading.doubts]


def showing(position, square, tile):
    return replace(position, board=position.board_with([(*square, tile)]))


def with_bonus(position, square, bonus):
    rows = [list(row) for row in position.bonuses]
    rows[square[0]][square[1]] = bonus
    return replace(position, rules=Rules(position.tiles, tuple(map("".join, rows))))


def unsure(trouble="may_be"):
    return Message("tile_unsure", at="", read="", trouble=Message(trouble, others=""))


def doubted(position, square, read, *others, trouble="may_be"):
    doubt = Doubt("letter", unsure(trouble), square, None, read, others)
    return Reading(showing(position, square, read), (doubt,))


def doubted_rack(position, rack, slot, *others, trouble="may_be"):
    doubt = Doubt("rack", unsure(trouble), None, slot, rack[slot], others)
    return Reading(replace(position, rack=tuple(rack)), (doubt,))


def doubted_square(position, square, **fields):
    read = position.bonuses[square[0]][square[1]]
    message = Message("square_unsure", at="", read="", trouble="")
    return Reading(position, (Doubt("square", message, square, None, read, ("T",)),), **fields)


@pytest.mark.parametrize(
    ("earlier", "new"), [(FIRST, SECOND), (SECOND, THIRD), (FIRST, THIRD), (THIRD, THIRD)]
)
def test_a_true_reading_is_left_alone(earlier, new):
    assert check(earlier, new) == Reading(new)


def test_a_doubted_tile_is_what_it_was_and_a_note_says_so():
    result = check(SECOND, doubted(THIRD, OLD, "O", "D"))
    assert (result.position, result.doubts) == (THIRD, ())
    assert [note.code for note in result.notes] == ["square_settled"]
    assert check(SECOND, doubted(THIRD, OLD, "U", "O")) == Reading(THIRD)


def test_a_tile_under_a_spot_comes_back_and_the_board_is_joined_again():
    spotted = doubted_square(showing(THIRD, OLD, EMPTY), OLD)
    lone = Doubt("impossible", Message("lone_tile", places=["H8"]), (7, 7), read="H")
    result = check(SECOND, replace(spotted, doubts=(*spotted.doubts, lone)))
    assert (result.position, result.doubts) == (THIRD, ())


def test_an_old_tile_that_may_be_pending_is_played_and_leaves_the_rack():
    doubts = (
        Doubt("square", Message("maybe_unplayed", at="I8"), OLD),
        Doubt("rack", Message("rack_may_lack_unplayed")),
    )
    position = replace(showing(THIRD, OLD, EMPTY), rack=(*"EABRTI", "U"))
    result = check(SECOND, Reading(position, doubts, unplayed=(OLD,), pending=((*OLD, "U"),)))
    assert result.position == replace(THIRD, rack=tuple("EABRTI"))
    assert (result.unplayed, result.pending) == ((), ())
    assert codes(result) == ["rack_may_lack_unplayed"]  # since the rack is now one short


def test_a_doubt_settles_nothing_and_raises_nothing():
    new = doubted(THIRD, OLD, "O", "U")
    assert check(doubted(SECOND, OLD, "D", "U"), new) == new
    assert check(doubted(SECOND, OLD, "D", "U"), THIRD) == Reading(THIRD)


@pytest.mark.parametrize(("read", "kind"), [("O", "letter"), ("u", "letter"), (EMPTY, "square")])
def test_two_clear_readings_that_disagree_are_doubted_and_not_changed(read, kind):
    new = showing(THIRD, OLD, read)
    result = check(SECOND, new)
    [doubt] = result.doubts
    assert (result.position, doubt.kind, doubt.square) == (new, kind, OLD)
    assert (doubt.message.code, doubt.message.params["was"]) == ("square_was_other", "U")


def test_a_bonus_that_changes_is_doubted():
    [doubt] = check(SECOND, with_bonus(THIRD, (0, 0), "D")).doubts
    assert (doubt.kind, doubt.square, doubt.alternatives) == ("square", (0, 0), ("t",))


def test_a_corrected_square_is_neither_changed_nor_doubted():
    new = showing(THIRD, OLD, "O")
    assert check(SECOND, new, fixed={OLD}) == Reading(new)
    raised = check(SECOND, new)
    assert check(SECOND, raised, fixed={OLD}) == Reading(new)


def test_a_doubted_bonus_is_settled_only_where_no_new_tile_can_hide():
    far, near = (0, 0), parse_square("G8")
    result = check(SECOND, doubted_square(with_bonus(THIRD, far, "D"), far))
    assert (result.position, result.doubts) == (THIRD, ())
    assert codes(check(SECOND, doubted_square(THIRD, near))) == ["square_unsure"]
    assert not check(SECOND, doubted_square(THIRD, near, tiles_left=THIRD.in_bag)).doubts
    assert not check(SECOND, doubted_square(THIRD, near, unplayed=(near,))).doubts


def test_the_score_settles_a_new_tile():
    result = check(SECOND, doubted(THIRD, NEW, "C", "G", "g"))
    assert (result.position, result.doubts) == (THIRD, ())


def test_two_letters_of_one_value_stay_in_doubt():
    new = doubted(THIRD, NEW, "B", "G")
    assert THIRD.tiles.value("B") == THIRD.tiles.value("G")
    assert check(SECOND, new) == new


def test_a_smudged_tile_is_not_settled_by_a_chance_fit():
    new = doubted(THIRD, NEW, "C", "B", trouble="tile_smudged")
    assert check(SECOND, new) == new


def test_the_score_counts_a_bonus_that_a_new_tile_hides():
    earlier = with_bonus(SECOND, NEW, "T")
    played = after(earlier, "EABRTIN", ("me", "I11>", "K.L"), ("opponent", "K11v", ".YGTE"))
    new = with_bonus(played, NEW, EMPTY)
    assert check(earlier, new) == Reading(new)
    assert check(earlier, doubted(new, NEW, "C", "G")).position == new


def test_a_kept_tile_settles_the_rack_but_a_drawn_one_stays_in_doubt():
    result = check(SECOND, doubted_rack(THIRD, "EADRTIN", 2, "B"))
    assert (result.position, result.doubts) == (THIRD, ())
    smudged = doubted_rack(THIRD, "EADRTIN", 2, "O", trouble="tile_smudged")
    assert check(SECOND, smudged).position == THIRD
    drawn = doubted_rack(THIRD, "EABRTIN", 6, "M")
    assert check(SECOND, drawn) == drawn


@pytest.mark.parametrize("new", [showing(THIRD, NEW, "C"), replace(THIRD, scores=(900, 40))])
def test_a_score_that_does_not_fit_is_doubted(new):
    result = check(SECOND, new)
    assert (result.position, codes(result)) == (new, ["scores_were_other"])


def test_a_doubted_score_does_not_check_the_next():
    earlier = check(FIRST, replace(SECOND, scores=(900, 40)))
    assert codes(earlier) == ["scores_were_other"]
    assert not check(earlier, THIRD).doubts


def test_a_kept_tile_that_is_gone_is_doubted_unless_i_could_have_swapped():
    assert codes(check(SECOND, replace(THIRD, rack=tuple("EADRTIN")))) == ["rack_was_other"]
    assert not check(SECOND, replace(SECOND, rack=tuple("EAKLDRT"))).doubts
    assert not check(SECOND, after(SECOND, "EAKLDRT", ("opponent", "I11>", "K.L"))).doubts


def test_a_word_that_grew_in_turns_without_a_screenshot_fits():
    plays = ("me", "H8>", "HUS"), ("opponent", "H8>", "...E"), ("me", "H8>", "....T")
    assert not check(FIRST, after(FIRST, "EAKLBRI", *plays)).doubts


def test_another_language_checks_nothing():
    english = replace(SECOND, rules=Rules(TileSet.of("en")))
    assert not check(english, showing(THIRD, OLD, "O")).doubts


@pytest.fixture(scope="module")
def games():
    return {seed: self_play(danish(), seed, Habits()) for seed in range(2, 6)}


@pytest.mark.parametrize("habits", measure_checking.HABITS.values(), ids=measure_checking.HABITS)
def test_whole_games_get_no_false_doubt_and_no_wrong_tile(games, habits):
    rng, outcomes = random.Random(0), []
    for seed, turns in games.items():
        for earlier, new in measure_checking.pairs(turns, seed, habits):
            assert check(earlier, new) == new
            plant = rng.choice(list(measure_checking.MISREADS.values()))
            if misread := plant(earlier.position, new, rng):
                check(earlier, misread)
                outcomes.append(measure_checking.outcome(earlier, new, misread, danish()))
    assert "wrong" not in outcomes
    assert outcomes.count("caught") > len(outcomes) / 3


def test_the_leftovers_of_a_finished_game_fit(games):
    for turns in games.values():
        for _, position, _ in turns[::4]:  # as if three passes had ended it there
            theirs = position.tiles.total(position.unseen[-7:])
            lost = position.tiles.total(position.rack), theirs
            scores = tuple(score - loss for score, loss in zip(position.scores, lost, strict=True))
            assert not check(position, replace(position, scores=scores)).doubts
        player, position, move = turns[-1]
        if move.kind == "play":
            rack = () if player == "me" else position.rack
            end = replace(position, board=position.board_with(move.placements), rack=rack)
            left, (mine, theirs) = end.tiles.total(end.rack or end.unseen), position.scores
            gain = move.score + left
            scores = (
                (mine + gain, theirs - left) if player == "me" else (mine - left, theirs + gain)
            )
            assert not check(position, replace(end, scores=scores, last_move=())).doubts


def test_a_tile_that_is_missed_in_the_last_racks_is_doubted(games):
    for seed, turns in games.items():
        earlier, new = next(
            (earlier, new)
            for earlier, new in measure_checking.pairs(turns, seed, Habits())
            if not earlier.position.in_bag
        )
        short = replace(new.position, rack=new.position.rack[1:])
        assert codes(check(earlier, replace(new, position=short))) == ["rack_was_other"]
