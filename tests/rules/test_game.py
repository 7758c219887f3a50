import random
from collections import Counter
from dataclasses import replace

import pytest

from feudbot.errors import IllegalMoveError
from feudbot.rules import Game, Move, Rules, TileSet, judge
from tests.rules.examples import laid

RULES = Rules(TileSet.of("da"))


def dealt():
    return Game.deal(RULES, random.Random(1))


def test_a_player_sees_all_but_the_bag_and_the_other_rack():
    game = dealt()
    assert game.position.unseen == tuple(sorted(game.bag + game.racks[1]))
    assert game.position.in_bag == len(game.bag) == 90


def test_a_play_scores_refills_and_hands_over():
    game = replace(dealt(), racks=(tuple("HUSABCD"), tuple("EEEEEEE")), passes=2)
    after = game.after(judge(game.position, laid("G8", "HUS")), random.Random(0))
    assert after.racks[0] == (*"ABCD", *game.bag[:3])
    assert (after.position.scores, after.passes) == ((0, 9), 0)
    assert after.last_move == ((7, 6), (7, 7), (7, 8))


def test_a_swap_draws_first_and_loses_no_tile():
    game = dealt()
    after = game.after(Move.swap(game.racks[0]), random.Random(0))
    assert after.racks[0] == game.bag[:7]
    assert Counter(after.bag + after.racks[0] + after.racks[1]) == RULES.tiles.bag()


def test_a_swap_needs_seven_in_the_bag():
    game = replace(dealt(), bag=tuple("EEEEEE"))
    with pytest.raises(IllegalMoveError, match="at least 7"):
        game.after(Move.swap(game.racks[0][:1]), random.Random(0))


def test_the_third_pass_ends_it_and_both_lose_their_leftovers():
    game = replace(dealt(), racks=(("Z",), ("E", "?")), scores=(100, 90))
    for _ in range(3):
        assert not game.over
        game = game.after(Move.passing(), random.Random(0))
    assert (game.over, game.final_scores) == (True, (91, 89))


def test_going_out_takes_the_others_leftovers():
    game = replace(dealt(), racks=(tuple("HUS"), ("Z",)), bag=())
    game = game.after(judge(game.position, laid("G8", "HUS")), random.Random(0))
    assert (game.over, game.final_scores) == (True, (18, -9))


def test_other_rules_have_their_own_last_pass_and_transfer_no_leftovers():
    rules = replace(RULES, pass_limit=4, leftovers="deducted")
    game = replace(dealt(), rules=rules, racks=(tuple("HUS"), ("Z",)), bag=(), passes=3)
    passed = game.after(Move.passing(), random.Random(0))
    assert (game.over, passed.over, passed.position.passes_left) == (False, True, 0)
    out = game.after(judge(game.position, laid("G8", "HUS")), random.Random(0))
    assert (out.over, out.final_scores) == (True, (9, -9))


def test_a_covered_tile_leaves_the_game():
    game = Game.deal(replace(RULES, stacking=True), random.Random(1))
    tiles = sorted(game.bag + game.racks[0] + game.racks[1])
    for tile in "HUSM":
        tiles.remove(tile)
    game = replace(game, racks=(tuple("HUS"), ("M",)), bag=tuple(tiles))
    for word in ("HUS", "M"):
        game = game.after(judge(game.position, laid("G8", word)), random.Random(0))
    assert game.board[7][6:9] == tuple("MUS")
    assert game.position.unseen == tuple(sorted(game.bag + game.racks[1]))
