import random
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from feudbot import FeudbotError, Lexicon, Move, Position, advise, legal_moves
from feudbot.engine import Deals, Lookahead, Reach, lookahead
from feudbot.engine.transpositions import PROOF
from feudbot.rules import Rules, TileSet
from feudbot.steps import finish
from feudbot.strategy.advice import Candidate
from feudbot.strategy.endgame import pre_endgame
from feudbot.strategy.learned import leaves_for
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.deals import deal
from feudbot.strategy.simulation.trials import Trial
from tests.plain import plain_last_draws, with_unseen
from tests.strategy.games import position_when

WORDS = Lexicon.from_words(["AT", "TEA", "SAT", "SEA"], "en")
LEAVES = leaves_for("en")
EVERYTHING = Reach(1 << 40, PROOF, 3600)


def tiny(seed):
    """Most tiles cannot be played, so that every line can be tried."""
    rng = random.Random(seed)
    bonuses = tuple("".join(rng.choices("...dtDT", k=5)) for _ in range(5))
    rules = Rules(TileSet.of("en"), bonuses, pass_limit=rng.randint(2, 3))
    position = Position(rules, rules.empty_board(), (*rng.sample("SETA", 2), *"VVVVV"))
    position = replace(position, board=position.board_with([(2, 2, "A"), (2, 3, "T")]))
    unseen = [*rng.sample("SETA", 2), *"Q" * (6 + seed % 3)]
    return with_unseen(replace(position, passes=rng.randint(0, 1)), unseen)


def listed(position):
    """In the order of `plain_last_draws`."""
    bags = permutations(position.unseen, position.in_bag)
    rows = [[*(Counter(position.unseen) - Counter(bag)).elements(), *bag[::-1]] for bag in bags]
    unseen = np.array([[*map(position.tiles.code, row)] for row in rows], np.int8)
    return Deals(unseen, np.zeros(len(rows), np.int64))


@pytest.mark.parametrize("seed", range(6))
def test_the_search_agrees_with_trying_every_line_on_every_draw(seed, monkeypatch):
    position, known = tiny(seed), {}
    moves = [*legal_moves(position, WORDS)[:2], Move.passing()]
    monkeypatch.setattr(lookahead, "ROOM", 2 if seed % 2 else 1000)
    search = Lookahead(position, WORDS, LEAVES, threads=1 + seed % 2)
    gains = finish(search.gains(moves, listed(position), EVERYTHING))
    assert gains.tolist() == [plain_last_draws(position, WORDS, move, known) for move in moves]


@pytest.mark.parametrize("seed", [0, 1, 3, 4])
def test_the_advice_is_the_move_that_wins_most_often(seed):
    position, known = tiny(seed), {}
    moves = [*legal_moves(position, WORDS), Move.passing()]
    gains = {move: np.array(plain_last_draws(position, WORDS, move, known)) for move in moves}
    behind = int(max(map(np.median, gains.values())))
    advice = advise(replace(position, scores=(500, 500 + behind)), WORDS, k=20, n=1, threads=1)
    best = advice.candidates[0]
    wins = {move: (np.sign(row - behind).mean() + 1) / 2 for move, row in gains.items()}
    assert wins[best.move] == pytest.approx(max(wins.values()), abs=0.02)
    assert best.win_chance == pytest.approx(wins[best.move], abs=0.05)
    assert best.value == pytest.approx(gains[best.move].mean(), abs=1)
    assert position.passes_left < 2 or Move.passing() in [c.move for c in advice.candidates]


def test_gains_and_work_are_the_same_on_any_number_of_threads():
    position, lexicon = position_when(lambda p: p.in_bag == 7)
    moves = [legal_moves(position, lexicon)[0], Move.swap(position.rack[:3]), Move.passing()]
    deals, found = deal(position, 6, np.random.default_rng(0)), []
    for threads in (1, 3):
        search = Lookahead(position, lexicon, leaves_for("da"), threads)
        found.append((finish(search.gains(moves, deals, Reach(2, 4))).tolist(), search.seconds))
    assert found[0] == found[1]
    assert all(len(set(row)) > 1 for row in found[0][0])


def test_a_deal_that_has_had_its_share_is_finished_quickly():
    position, lexicon = position_when(lambda p: p.in_bag == 5)
    search = Lookahead(position, lexicon, leaves_for("da"), 1)
    deals = deal(position, 1, np.random.default_rng(0))
    [[gain]] = finish(search.gains([Move.passing()], deals, Reach(4, PROOF, 0.001)))
    assert abs(gain) < 300 and search.seconds < 0.1


def test_a_small_budget_searches_only_where_the_bags_are_few():
    def is_searched(in_bag, effort):
        position, _ = position_when(lambda p: p.in_bag == in_bag)
        return pre_endgame.search_pays(position, Options(effort=effort))

    assert [is_searched(in_bag, 0.05) for in_bag in (1, 2, 3, 7)] == [True, True, False, False]
    assert [is_searched(in_bag, 1) for in_bag in (3, 7, 8)] == [True, True, False]


def test_figures_are_weighted_and_the_dropped_keep_their_distance():
    searched, dropped = (
        Trial(Candidate(Move.swap(t), 0), np.array([g, g]))
        for t, g in zip("AB", (10.0, 4.0), strict=True)
    )
    figures = pre_endgame._Figures(tiny(0), [searched, dropped], np.array([3.0, 1.0]), None)
    figures.improve([searched], slice(0, 2), np.array([[20, 40]]), 1)
    assert (searched.gains.mean(), dropped.gains.mean()) == (25, 19)


def test_other_tiles_and_other_bags_are_refused():
    search = Lookahead(tiny(0), WORDS, LEAVES, 1)
    with pytest.raises(FeudbotError, match="deal"):
        finish(search.gains([Move.passing()], listed(tiny(1)), EVERYTHING))
    for unseen in ("Q" * 7, "Q" * 15):
        with pytest.raises(FeudbotError, match="1 to 7 tiles"):
            Lookahead(with_unseen(tiny(0), unseen), WORDS, LEAVES, 1)
