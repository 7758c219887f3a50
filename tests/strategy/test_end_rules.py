"""The advice follows the position's pass limit and leftover rule, whichever they are."""

import random
from dataclasses import replace

import pytest

from feudbot import Lexicon, Move, Position, advise, legal_moves
from feudbot.engine import Lookahead
from feudbot.rules import Rules, TileSet
from feudbot.steps import finish
from tests.plain import (
    ENDINGS,
    endgame_of,
    plain_last_draws,
    plain_spread,
    with_ending,
    with_unseen,
)
from tests.strategy.test_pre_endgame import EVERYTHING, LEAVES, WORDS, listed, tiny

pytestmark = pytest.mark.parametrize(("limit", "leftovers"), ENDINGS)
ENDGAME_WORDS = Lexicon.from_words(["AT", "AX", "TEA", "SAT", "SEA", "TAX", "EX"], "en")


def endgame(rng, mine, theirs):
    rules = Rules(TileSet.of("en"), tuple("".join(rng.choices("...dtDT", k=5)) for _ in range(5)))
    position = Position(rules, rules.empty_board(), tuple(mine))
    board = position.board_with([(2, 2, "A"), (2, 3, "T")])
    return with_unseen(replace(position, board=board), theirs)


def final_scores(position, *line):
    game = replace(endgame_of(position), scores=position.scores or (0, 0))
    for move in line:
        game = game.after(move, random.Random(0))
    assert game.over
    return game.final_scores


def test_endgames_agree_with_trying_every_line(limit, leftovers):
    rng = random.Random(f"{limit} {leftovers}")
    for _ in range(3):
        start = endgame(rng, rng.sample("SETAXQ", 3), rng.sample("SETAXQ", 2))
        known = {}
        for passes in range(limit):
            position = with_ending(start, limit, leftovers, passes)
            spread = plain_spread(endgame_of(position), ENDGAME_WORDS, known)
            margin = rng.choice((-1, 0, 1))  # so that a point too many changes who wins
            position = replace(position, scores=(300 + margin, 300 + spread))
            advice = advise(position, ENDGAME_WORDS, k=3, n=1)
            end, best = advice.endgame, advice.candidates[0]
            assert (end.exact, end.spread, best.win_chance) == (True, spread, (margin + 1) / 2)
            assert end.final_scores == final_scores(position, *end.line)
            for each in advice.candidates:
                after = endgame_of(position).after(each.move, rng)
                assert each.value == each.move.score - plain_spread(after, ENDGAME_WORDS, known)


def test_the_last_draws_agree_with_trying_every_line(limit, leftovers):
    known = {}
    for passes in range(limit):
        position = with_ending(tiny(3 * limit), limit, leftovers, passes)
        moves = [*legal_moves(position, WORDS)[:1], Move.passing()]
        search = Lookahead(position, WORDS, LEAVES, threads=1)
        gains = finish(search.gains(moves, listed(position), EVERYTHING))
        assert gains.tolist() == [plain_last_draws(position, WORDS, move, known) for move in moves]


def test_the_last_draws_count_going_out_as_the_game_does(limit, leftovers):
    position = with_ending(endgame(random.Random(0), "S", "AXQQQQQQ"), limit, leftovers)
    moves, known = legal_moves(position, ENDGAME_WORDS)[:1], {}
    search = Lookahead(position, ENDGAME_WORDS, LEAVES, threads=1)
    gains = finish(search.gains(moves, listed(position), EVERYTHING))
    assert gains.tolist() == [plain_last_draws(position, ENDGAME_WORDS, *moves, known)]


@pytest.mark.parametrize("strategy", ["reply", "equity", "neural", "strong"])
def test_going_out_is_worth_what_the_game_gives(limit, leftovers, strategy):
    position = with_ending(endgame(random.Random(0), "S", "QX"), limit, leftovers)
    best = advise(position, ENDGAME_WORDS, strategy).candidates[0]
    mine, theirs = final_scores(position, best.move)
    assert best.value == mine - theirs


@pytest.mark.parametrize("strategy", ["neural", "strong"])
def test_only_the_last_pass_is_a_certain_win(limit, leftovers, strategy):
    start = replace(with_unseen(tiny(0), "SETA" * 5), scores=(400, 300))
    for passes in range(limit):
        position = with_ending(start, limit, leftovers, passes)
        best = advise(position, WORDS, strategy, k=1, n=1, effort=0.001).candidates[0]
        is_last = passes == limit - 1
        assert ((best.move, best.win_chance) == (Move.passing(), 1)) == is_last
