import random
from dataclasses import replace

import numpy as np
from hypothesis import given, settings

from feudbot import Move, legal_moves
from feudbot.engine import best_replies
from feudbot.engine.rack import rack_codes
from tests.plain import small_games


@settings(max_examples=60)
@given(small_games())
def test_shared_search_finds_the_top_of_each_move_list(game):
    position, lexicon, letters = game
    rng = random.Random(0)
    mine = list(legal_moves(position, lexicon))
    mine = [*rng.sample(mine, min(30, len(mine))), Move.passing()]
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
