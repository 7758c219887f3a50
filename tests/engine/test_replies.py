import random
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings

from feudbot import Lexicon, Move, legal_moves
from feudbot.engine import best_replies, rack_codes
from feudbot.play.puzzles import three_plays
from feudbot.play.puzzles.best_line import best_line, computer_game
from feudbot.play.puzzles.levels import DEFAULT_LEVEL
from tests.plain import small_games
from tests.strategy.games import position_when


@settings(max_examples=60)
@given(small_games())
def test_shared_search_finds_the_top_of_each_move_list(game):
    position, lexicon, letters = game
    rng = random.Random(0)
    mine = list(legal_moves(position, lexicon))
    mine = [*rng.sample(mine, min(70, len(mine))), Move.passing()]
    racks = [
        (*rng.choices(letters, k=size), *"?" * blanks)
        for size, blanks in [(7, 0), (7, 0), (6, 1), (5, 2), (2, 0), (0, 1), (0, 0)]
    ]
    codes = np.array([rack_codes(rack, position.tiles) for rack in racks])
    replies = best_replies(position, mine, codes, lexicon, threads=2)["score"]
    for move, scores in zip(mine, replies.tolist(), strict=True):
        after = replace(position, board=position.board_with(move.placements))
        lists = (legal_moves(replace(after, rack=rack), lexicon) for rack in racks)
        assert scores == [moves[0].score if moves else 0 for moves in lists]


@pytest.mark.parametrize("count", [0, 31, 32, 200])
def test_any_number_of_moves_gets_replies(count):
    position, lexicon = position_when(lambda p: "?" in p.rack and p.placed)
    mine, rack = legal_moves(position, lexicon)[:count], position.unseen[::9][-7:]
    replies = best_replies(position, mine, rack_codes(rack, position.tiles)[None], lexicon)
    after = (replace(position, board=position.board_with(m.placements), rack=rack) for m in mine)
    assert replies.shape == (count, 1)
    assert replies["score"][:, 0].tolist() == [legal_moves(p, lexicon)[0].score for p in after]


def test_a_real_puzzle_has_more_moves_for_one_choice_of_tiles_than_one_search_holds():
    lexicon, deal = Lexicon.load("da"), three_plays.deal(date(2027, 3, 3), "da", DEFAULT_LEVEL)
    assert best_line(deal, lexicon).game.score >= computer_game(deal, lexicon).score > 0
