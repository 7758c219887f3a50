import random
from dataclasses import replace
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feudbot import FeudbotError, Lexicon, advise, solve_endgame
from feudbot.engine import solver
from feudbot.rules import judge
from feudbot.steps import finish
from tests.plain import (
    endgame_of,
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


def test_without_time_the_line_is_legal_and_not_called_proven():
    position, lexicon = position_when(lambda p: p.in_bag == 0 and len(p.unseen) > 4)
    end = solve_endgame(position, lexicon, seconds=0)
    assert not end.exact
    assert end.spread == spread_of(end.line, position, lexicon)


def test_a_search_that_is_interrupted_and_short_of_room_ends_the_same(monkeypatch):
    position, lexicon = position_when(lambda p: p.in_bag == 0 and len(p.rack + p.unseen) < 10)
    usual = solve_endgame(position, lexicon, seconds=None)
    monkeypatch.setattr(solver, "_ROOM", 4)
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
