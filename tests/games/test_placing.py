"""A shot finds its game and its place in it, and never a game that only begins alike."""

import random
from dataclasses import replace
from itertools import permutations

import msgspec
import pytest

from feudbot.games.outline import Outline, outline_of, shortlist
from feudbot.games.placing import can_be_one_game, in_order, placing_steps
from feudbot.rules import Move, Rules, TileSet
from feudbot.rules.reading import Doubt
from feudbot.steps import finish
from scripts.measure_filing import Cabinet, Camera, played_games, screenshots, tally
from tests.games.examples import FIRST, SECOND, THIRD, after, danish, shot, shots, start, unmarked

FOURTH = after(THIRD, "EABRIND", ("me", "J15>", "T."), ("opponent", "H7>", "Å"))


def place(new, *games):
    return finish(placing_steps(new, games, lambda _: danish()))


def filed(pile):
    cabinet = Cabinet(danish())
    for each in pile:
        cabinet.file(each)
    return sorted([int(s.name.removesuffix(".png")) for s in game] for game in cabinet.games)


@pytest.fixture(scope="module")
def games():
    return played_games(danish(), 10, seed=11)


def test_any_order_gives_the_same_game():
    for pile in permutations(shots(FIRST, SECOND, THIRD, FOURTH)):
        assert filed(pile) == [[0, 1, 2, 3]]


def test_the_same_position_is_a_twin_also_when_it_is_blurrier():
    game = shots(FIRST, SECOND, THIRD, FOURTH)
    slipped = replace(THIRD, board=THIRD.board_with([(7, 7, "M")]))
    missed = replace(THIRD, board=THIRD.board_with([(7, 7, ".")]), scores=None)
    doubted_rack = shot(
        replace(THIRD, rack=tuple("FABRTIN")), doubts=(Doubt("rack", "Check it.", rack_slot=0),)
    )
    for copy in (
        shot(THIRD),
        shot(replace(THIRD, scores=None, last_move=(), rack=THIRD.rack[::-1])),
        shot(slipped),
        shot(missed, doubts=(Doubt("letter", "Check it.", (7, 7)),)),
        doubted_rack,
    ):
        assert place(copy, game)[:3] == (0, 2, True)
    assert place(shot(FIRST), game)[:3] == (0, 0, True)


def test_the_same_board_and_rack_after_passes_is_no_twin():
    ended = replace(THIRD, scores=(THIRD.scores[0] - 12, THIRD.scores[1] - 15))
    assert THIRD.tiles.total(THIRD.rack) == 12
    for later in (unmarked(THIRD), shot(replace(THIRD, passes=2)), shot(ended)):
        assert place(later, shots(SECOND, THIRD))[:3] == (0, 2, False)
        assert place(shot(THIRD), [shot(SECOND), later])[:3] == (0, 1, False)


def test_games_with_the_same_first_two_words_stay_apart():
    first, second = start("HUSMMIV"), replace(SECOND, rack=tuple("MMIVDDE"))
    third = after(second, "MIDDEEN", ("me", "I11>", "V.M"), ("opponent", "H7>", "Å"))
    pile = shots(FIRST, first, SECOND, second, THIRD, third)
    assert filed(pile) == filed(pile[::-1]) == [[0, 2, 4], [1, 3, 5]]
    assert filed([pile[0], pile[2], pile[3], pile[5], pile[4]]) == [[0, 2, 4], [3, 5]]
    assert filed([pile[0], pile[2], pile[5], pile[4]]) == [[0, 2, 4], [5]]


def test_two_racks_for_the_same_reply_to_the_same_word_are_two_games():
    opened = after(FIRST, "OFAKLBR", ("opponent", "H8>", "HUS"))
    assert filed(shots(opened, replace(opened, rack=tuple("OFAKLMM")))) == [[0], [1]]


def test_an_empty_board_joins_only_where_its_rack_leads_to_the_opening():
    assert filed(shots(start("MMVVDDI"), SECOND, THIRD)) == [[0], [1, 2]]
    assert filed(shots(SECOND, THIRD, start("HUSMMVV"))) == [[0, 1], [2]]
    assert filed(shots(FIRST, start("HUSEAKM"))) == [[0], [1]]


def test_a_swap_on_the_empty_board_needs_more_than_a_few_tiles_in_common():
    empty = start("HOFAVVM")
    opened = after(empty, "HOFAKLE", ("opponent", "H8>", "HUS"))
    later = after(opened, "HKLEBRT", ("me", "J8v", ".OFA"), ("opponent", "I11>", "K.L"))
    assert place(shot(opened), shots(empty)).game is None
    advised = shot(empty)._replace(advised=(Move.swap("VVM"),))
    assert place(shot(opened), [advised])[:2] == (0, 1)
    assert filed(shots(empty, opened, later)) == [[0, 1, 2]]
    assert filed(shots(empty, FIRST, opened, later)) == [[0], [1], [2, 3]]


def test_an_empty_board_joins_after_a_pass_or_a_swap_of_one_tile():
    empty = start("OFAKLMV")
    assert filed(shots(empty, after(empty, "OFAKLME", ("opponent", "H8>", "HUS")))) == [[0, 1]]
    plays = ("opponent", "H8>", "HUS"), ("me", "J8v", ".OFA"), ("opponent", "I11>", "H.T")
    assert filed(shots(empty, after(empty, "KLMVDEN", *plays))) == [[0, 1]]


def test_a_swap_that_is_answered_by_a_pass_stays_in_its_game():
    assert place(unmarked(replace(SECOND, rack=tuple("MMIVDDE"))), shots(FIRST, SECOND))[:2] == (
        0,
        2,
    )


def test_a_shot_joins_the_two_games_that_it_lies_between():
    placing = place(shot(SECOND), shots(FOURTH), shots(start("MMVVDDI")), shots(FIRST))
    assert sorted((placing.game, *placing.joins)) == [0, 2]


def test_another_layout_or_language_is_another_game():
    turned = replace(THIRD.rules, bonuses=THIRD.bonuses[1:] + THIRD.bonuses[:1])
    for rules in (turned, Rules(TileSet.of("nb"))):
        assert place(shot(replace(FOURTH, rules=rules)), shots(THIRD)).game is None


def test_a_guessed_language_gives_way_to_the_game():
    norwegian = Rules(TileSet.of("nb"))
    doubt = Doubt("language", "Check it.")
    guessed = shot(replace(THIRD, rules=norwegian), language_guessed=True, doubts=(doubt,))
    assert place(guessed, shots(SECOND)).reading == shot(THIRD).reading
    empty = shot(replace(FIRST, rules=norwegian), language_guessed=True)
    assert shortlist([outline_of([empty])], shot(SECOND).reading) == [0]
    assert place(shot(SECOND), [empty])[:4] == (0, 1, False, shot(SECOND).reading)


def test_the_order_of_play_keeps_equal_boards_as_given_unless_passes_show():
    swapped = replace(SECOND, rack=tuple("MMIVDDE"))
    assert in_order(shots(THIRD, swapped, FIRST, SECOND)) == [2, 1, 3, 0]
    assert in_order([unmarked(SECOND), shot(SECOND)]) == [1, 0]


def test_only_a_hopeless_join_is_refused():
    slipped = replace(SECOND, board=SECOND.board_with([(7, 7, "M")]))
    assert can_be_one_game(THIRD, slipped) and can_be_one_game(start("MMVVDDI"), THIRD)
    assert not can_be_one_game(THIRD, after(FIRST, "", ("me", "H8v", "KALE")))


def test_an_outline_is_small_and_finds_its_own_game_among_few(games):
    taken = [screenshots(game, at, Camera(missing=0), 0) for at, game in enumerate(games)]
    stored = [msgspec.json.encode(outline_of(game)) for game in taken]
    assert max(map(len, stored)) < 600
    outlines = [msgspec.json.decode(data, type=Outline) for data in stored]
    for at, game in enumerate(taken):
        for each in game:
            listed = shortlist(outlines, each.reading)
            assert at in listed and len(listed) <= 3


def test_a_game_that_is_filed_shuffled_and_twice_is_the_same_game(games):
    game = screenshots(games[2], 2, Camera(missing=0), 0)
    cabinet = Cabinet(danish())
    for each in random.Random(0).sample(game * 2, 2 * len(game)):
        cabinet.file(each)
    assert cabinet.games == [game]


def test_games_that_are_filed_in_turn_come_out_as_they_were_played(games):
    counts = tally(danish(), games, Camera(), seed=11)
    assert counts.pop("games found") == len(games)
    assert min(counts.pop("turns"), counts.pop("counts of passes")) > 50
    assert not +counts
