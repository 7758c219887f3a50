import random
from dataclasses import replace
from functools import cache
from itertools import islice
from threading import Event

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot import FeudbotError, Lexicon, advise, solve_endgame
from feudbot.engine import solver
from feudbot.engine.transpositions import PROOF, UNKNOWN, empty_table, recall, remember
from feudbot.render.sentences.advice import endgame_opening
from feudbot.rules import judge
from feudbot.steps import finish
from tests.plain import (
    endgame_of,
    plain_reaches,
    plain_spread,
    position_with,
    small_games,
    with_endings,
    with_unseen,
)
from tests.strategy.games import danish, position_when, positions_of


@st.composite
def small_endgames(draw):
    position, lexicon, letters = draw(small_games(sizes=(5,), most_turns=3))
    rng = random.Random(draw(st.integers(0, 99)))
    mine = rng.choices(letters, k=draw(st.integers(1, 3)))
    theirs = rng.choices(letters, k=draw(st.integers(1, 2)))
    if draw(st.integers(0, 4)) == 4:
        rng.choice([mine, theirs])[0] = "?"
    position = replace(position, rack=tuple(mine), passes=draw(st.integers(0, 2)))
    position = draw(st.just(position) | with_endings(position))
    return with_unseen(position, theirs), lexicon


def spread_of(line, position, lexicon):
    game = endgame_of(position)
    for move in line:
        assert not game.over
        assert move.kind == "pass" or judge(game.position, move.placements, lexicon) == move
        game = game.after(move, random.Random(0))
    assert game.over
    return game.final_scores[0] - game.final_scores[1]


@settings(max_examples=120)
@given(small_endgames())
def test_the_search_agrees_with_trying_every_line(endgame):
    position, lexicon = endgame
    end, known = solve_endgame(position, lexicon, seconds=None), {}
    assert end.exact
    assert end.spread == plain_spread(endgame_of(position), lexicon, known)
    assert end.spread == spread_of(end.line, position, lexicon)
    for candidate in advise(position, lexicon, "strong", k=3).candidates:
        after = endgame_of(position).after(candidate.move, random.Random(0))
        assert candidate.value == candidate.move.score - plain_spread(after, lexicon, known)


@cache
def real_endgames(tiles, count, work):
    """The first that are proven with so many seconds of work, each with its spread."""
    games = (positions_of(seed) for seed in range(99))
    ends = (p for game in games for p in game if not p.in_bag and len(p.rack + p.unseen) in tiles)
    solved = (
        (p, finish(solver.Solver(endgame_of(p), danish(), work, Event()).solve(work))) for p in ends
    )
    return list(islice(((p, found.spread) for p, found in solved if found.exact), count))


def test_larger_real_endgames_agree_with_a_plain_search():
    for position, _ in real_endgames(range(7, 11), 4, 0.001):
        end = solve_endgame(position, danish(), seconds=None)
        assert end.exact and end.spread == spread_of(end.line, position, danish())
        assert plain_reaches(endgame_of(position), danish(), end.spread)
        assert not plain_reaches(endgame_of(position), danish(), end.spread + 1)


def test_threads_that_share_a_small_table_prove_the_same(monkeypatch):
    endgames = real_endgames(range(11, 15), 3, 0.06)
    monkeypatch.setattr(solver, "_ALONE", 0)
    monkeypatch.setattr(solver, "cores", lambda: 4)
    monkeypatch.setattr(solver, "empty_table", lambda _: empty_table(20_000))
    for position, spread in endgames:
        end = solve_endgame(position, danish(), 3600, threads=4)
        assert (end.exact, end.spread) == (True, spread)
        assert end.spread == spread_of(end.line, position, danish())


def test_an_entry_that_mixes_two_writes_is_not_believed():
    tables = empty_table(0), empty_table(0)
    for table, spread in zip(tables, (10, 50), strict=True):
        remember(table.view(np.recarray), 77, 2 * spread + 1, PROOF, -99, 99, 0, 0)
    [at] = np.flatnonzero(tables[0]["check"])
    entry = tables[0].view(np.recarray)[at]
    assert recall(entry, 77, PROOF, -99, 99)[0] == 2 * 10 + 1
    entry.proven = tables[1]["proven"][at]
    assert recall(entry, 77, PROOF, -99, 99)[0] == UNKNOWN


@pytest.mark.parametrize("margin", [-25, -1, 0, 1, 25])
def test_who_wins_is_proven_before_the_spread(margin):
    only_decided = 0
    for position, spread in real_endgames(range(11, 15), 3, 0.06):
        position = replace(position, scores=(500 + margin, 500 + spread))
        for effort in (0.001, 0.004, 0.016):
            advice = advise(position, danish(), k=2, n=1, effort=effort)
            end, chance = advice.endgame, advice.candidates[0].win_chance
            assert end.spread == spread_of(end.line, position, danish())
            if end.decided:
                assert chance == (np.sign(margin) + 1) / 2
                assert np.sign(end.final_scores[0] - end.final_scores[1]) == np.sign(margin)
            else:
                assert chance < 1
            if end.decided and not end.exact:
                only_decided += 1
                said = endgame_opening(end)[1]
                assert (said.code, said.params) == ("endgame_decided", {"wins": margin > 0})
    assert only_decided or margin != 25


def test_a_proven_win_is_not_given_up_for_a_larger_guess():
    found = solver._Findings(lead=-9)
    found.note(1, 10, proven=True, cut=True)
    found.note(2, 40, proven=False, cut=False)
    assert found.best() == (1, 10) and found.window() == (9, 10)
    found.note(2, 10, proven=True, cut=True)
    assert found.best() == (2, 40)


def test_without_time_the_line_is_legal_and_not_called_proven():
    position, lexicon = position_when(lambda p: p.in_bag == 0 and len(p.unseen) > 4)
    end = solve_endgame(position, lexicon, seconds=0)
    assert not end.exact
    assert end.spread == spread_of(end.line, position, lexicon)


def test_a_search_that_is_interrupted_and_short_of_room_ends_the_same(monkeypatch):
    position, lexicon = position_when(lambda p: p.in_bag == 0 and len(p.rack + p.unseen) < 10)
    usual = solve_endgame(position, lexicon, seconds=None)
    monkeypatch.setattr(solver, "ROOM", 4)
    monkeypatch.setattr(solver, "_STRETCH", 0.0001)
    cramped = solve_endgame(position, lexicon, seconds=None)
    assert usual.exact and (cramped.spread, cramped.exact) == (usual.spread, True)


def test_going_out_wins_the_leftovers_twice():
    position = with_unseen(position_with("S", ("CAT", 7, 7, "across"), scores=[100, 120]), "Q")
    advice = advise(position, Lexicon.from_words(["CATS"], "en"), "strong")
    assert advice.endgame.opponent_rack == ("Q",)
    assert (advice.endgame.spread, advice.endgame.final_scores) == (27, (117, 110))
    assert advice.candidates[0].win_chance == 1


def test_when_nobody_can_play_three_passes_end_it():
    position = with_unseen(position_with("V", ("CAT", 7, 7, "across")), "Q")
    end = solve_endgame(position, Lexicon.from_words(["CAT"], "en"))
    assert ([move.kind for move in end.line], end.spread) == (["pass"] * 3, 10 - 4)


def test_a_very_long_line_fits():
    """The tiles go one at a time, with four or five passes before each."""
    position = with_unseen(position_with("A" * 7, ("A", 0, 0, "across")), "A" * 7)
    position = replace(position, rules=replace(position.rules, pass_limit=6))
    lexicon = Lexicon.from_words(["A" * n for n in range(2, 16)], "en")
    search, turns = solver.Solver(endgame_of(position), lexicon, 0.01, Event()), 0
    while not search.game.over:
        waits = search.game.passes < 5 if turns < 6 else search.game.passes < 4
        search.bar(lambda move, waits=waits: len(move.tiles) != (0 if waits else 1))
        search.follow(finish(search.solve(0.01)).move)
        turns += 1
    assert (turns, sorted(map(len, search.game.racks))) == (66, [0, 1])


def test_a_stop_at_any_moment_gives_no_wrong_proof():
    class Fuse(Event):
        def __init__(self, looks):
            super().__init__()
            self.looks = looks

        def is_set(self):
            self.looks -= 1
            return self.looks < 0

    proofs = set()
    for seed in range(4):
        for position in (
            p for p in positions_of(seed) if not p.in_bag and len(p.rack + p.unseen) < 11
        ):
            truth = solve_endgame(position, danish(), None)
            position = replace(position, scores=(0, truth.spread - 1))  # won by a point
            for looks in range(16):
                advice = advise(position, danish(), k=2, n=1, stop=Fuse(looks))
                end = advice.endgame
                assert end.spread == spread_of(end.line, position, danish())
                assert not end.exact or end.spread == truth.spread
                assert advice.candidates[0].win_chance != 0 or not end.exact
                proofs.add(end.exact)
    assert proofs == {False, True}


def test_a_bag_with_tiles_is_refused():
    with pytest.raises(FeudbotError, match="no endgame yet"):
        solve_endgame(position_with("AB"), Lexicon.from_words(["AB"], "en"))


def test_no_move_has_a_chance_where_a_better_one_is_proven_to_lose():
    position, lexicon = position_when(lambda p: not p.in_bag and len(p.unseen) < 6)
    advice = advise(replace(position, scores=(100, 400)), lexicon, effort=0.1)
    assert len(advice.candidates) > 1
    assert {candidate.win_chance for candidate in advice.candidates} == {0}
