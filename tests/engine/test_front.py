"""What the front refuses, and what the engine needs and declares."""

import subprocess
import sys
from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from feudbot import FeudbotError, Lexicon, Move, advise, legal_moves, solve_endgame
from feudbot.engine import SCORE_ONLY, Deals, Playouts, Solver, best_replies, board, kernel, rack
from feudbot.messages import Message
from feudbot.steps import finish
from feudbot.strategy.simulation.deals import deal
from tests.plain import endgame_of, position_with, with_unseen

WORDS = Lexicon.from_words(["CAT", "CATS", "AT", "TA"], "en")
MIDDLE = position_with("ASTQ", ("CAT", 7, 7, "across"))
END = with_unseen(MIDDLE, "TA")
RACKS = np.array([[1, 2, 3, 0, -1, -1, -1]], np.int8)


def with_rules(position, **fields):
    return replace(position, rules=replace(position.rules, **fields))


def with_tiles(position, **fields):
    return with_rules(position, tiles=replace(position.tiles, **fields))


def refused(work, *arguments):
    with pytest.raises(FeudbotError) as caught:
        work(*arguments)
    assert isinstance(caught.value.message, Message)
    return caught.value.code


SPOILT = {
    "eight tiles": lambda p: replace(p, rack=("A",) * 8),
    "three blanks": lambda p: replace(p, rack=("?",) * 3),
    "a strange tile": lambda p: replace(p, rack=("Å",)),
    "a short board": lambda p: replace(p, board=p.board[:-1]),
    "a ragged board": lambda p: replace(
        p, board=(p.board[0][1:], (*p.board[1], "."), *p.board[2:])
    ),
    "a strange letter": lambda p: replace(p, board=(("Å",) * 15, *p.board[1:])),
    "a large board": lambda p: with_rules(p, bonuses=("." * 16,) * 16),
    "a ragged layout": lambda p: with_rules(p, bonuses=(".",) * 15),
    "a strange bonus": lambda p: with_rules(p, bonuses=("ø" * 15,) * 15),
    "words of one letter": lambda p: with_rules(p, shortest_word=1),
    "a huge bingo": lambda p: with_rules(p, bingo_bonus=2**40),
    "many passes": lambda p: with_rules(p, pass_limit=7),
    "dear tiles": lambda p: with_tiles(p, points=(128,) * 26),
    "negative tiles": lambda p: with_tiles(p, points=(-1,) * 26),
    "too many points": lambda p: with_tiles(p, points=(1,) * 80),
    "a vast bag": lambda p: with_tiles(p, counts=(6,) * 26),
    "a bag of blanks": lambda p: with_tiles(p, blanks=30),
    "a long alphabet": lambda p: with_tiles(
        p, letters=(*p.tiles.letters, *"ÄÅÆÉÖ"), counts=(1,) * 31, points=(1,) * 31
    ),
    "negative passes": lambda p: replace(p, passes=-1),
    "passes beyond the limit": lambda p: replace(p, passes=4),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_position_that_no_kernel_can_hold_is_refused(how):
    """By its own constructor or by the front: the kernels rely on both."""
    refused(lambda: legal_moves(SPOILT[how](MIDDLE), WORDS))
    refused(lambda: solve_endgame(SPOILT[how](END), WORDS))


@pytest.mark.parametrize("passes", [1, 3, 6])
def test_a_game_that_passes_have_ended_is_refused(passes):
    for position in (END, MIDDLE, with_unseen(MIDDLE, "A" * 9)):
        over = replace(with_rules(position, pass_limit=passes), passes=passes)
        assert refused(advise, over, WORDS) == "over_by_passes"
        refused(solve_endgame, over, WORDS)


def test_a_finished_game_is_not_searched():
    assert refused(solve_endgame, replace(END, rack=()), WORDS) == "over_by_going_out"
    solver = Solver(endgame_of(END), WORDS, 0.01, Event())
    while not solver.game.over:
        solver.follow(finish(solver.solve(0.01)).move)
    refused(finish, solver.solve(0.01))
    early = replace(endgame_of(END), bag=("A",))
    assert refused(Solver, early, WORDS, 0.01, Event()) == "engine_no_endgame"


@pytest.mark.parametrize("theirs", ["A" * 8, "???", "Å", "a"])
def test_the_waiting_players_rack_is_checked_too(theirs):
    game = replace(endgame_of(END), racks=(END.rack, tuple(theirs)))
    refused(Solver, game, WORDS, 0.01, Event())


@pytest.mark.parametrize(
    "racks",
    [
        RACKS[0],
        RACKS[:, :6],
        RACKS[None],
        RACKS.astype(float),
        RACKS.tolist(),
        RACKS.astype(np.uint8),
        RACKS - 1,
        RACKS + 24,
        RACKS * 0,
        RACKS.astype(int) + 256,
        np.ma.masked_greater(RACKS + 60, 0),
    ],
)
def test_racks_must_be_rows_of_tile_codes(racks):
    assert refused(best_replies, MIDDLE, [Move.passing()], racks, WORDS) == "engine_bad_racks"


def test_racks_may_be_any_integers_in_any_order_in_memory():
    racks = np.asfortranarray([[19, 1, 20, -1, -1, -1, -1]] * 3)
    scores = best_replies(MIDDLE, [Move.passing()], racks, WORDS)["score"]
    assert scores.tolist() == [[legal_moves(replace(MIDDLE, rack=(*"SAT",)), WORDS)[0].score] * 3]


@pytest.mark.parametrize(
    "placements",
    [
        [(15, 0, "A")],
        [(0, 15, "A")],
        [(-1, 0, "A")],
        [(99, 99, "A")],
        [(0, 0, "A"), (1, 1, "S")],
        [(0, 0, "A"), (0, 0, "S")],
        [(0, column, "A") for column in range(8)],
        [(0, 0, "Å")],
        [(0, 0, ".")],
        [(0.5, 0, "A")],
    ],
)
@pytest.mark.parametrize("direction", ["across", "down"])
def test_a_move_that_cannot_be_laid_is_refused(placements, direction):
    move = Move("play", placements=tuple(placements), direction=direction)
    assert refused(best_replies, MIDDLE, [move], RACKS, WORDS) == "engine_bad_move"
    assert refused(Playouts, MIDDLE, WORDS, move) == "engine_bad_move"


def test_a_playout_takes_only_the_positions_tiles():
    refused(Playouts, MIDDLE, WORDS, Move.swap("ZZ"))
    unseen, seeds = deal(MIDDLE, 2, np.random.default_rng(0))
    for deals in Deals(unseen + 40, seeds), Deals(unseen[:, 1:], seeds), Deals(unseen, seeds[:1]):
        refused(Playouts(MIDDLE, WORDS).play, deals, (SCORE_ONLY,) * 2, 3)


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_the_engine_imports_and_lists_its_kernels_without_numba():
    code = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
import feudbot.engine, feudbot.strategy.advising
from feudbot.engine.kernel import KERNELS, example
for function in KERNELS:
    assert len(function.__annotations__) == function.__code__.co_argcount + 1
    for annotation in function.__annotations__.values():
        example(annotation)
print(len(KERNELS))
"""
    assert int(python(code)) == 13


def test_advice_in_mid_game_does_not_compile_the_endgame_search():
    code = """
from feudbot import Lexicon, Position, advise
from feudbot.engine import kernel
position = Position.from_dict({"language": "en", "board": ["." * 15] * 15, "rack": "CAT"})
advise(position, Lexicon.from_words(["CAT"], "en"), effort=0.01)
print(*(function.__name__ for function in kernel._dispatchers))
"""
    names = python(code).split()
    assert "play_games" in names and "negamax" not in names


@pytest.mark.parametrize(("module", "name"), [(rack, "RACK_SIZE"), (board, "_WORD_FACTORS")])
def test_what_is_compiled_in_from_the_rules_names_the_cache(module, name, monkeypatch):
    before = kernel._fingerprint("numba")
    assert kernel._fingerprint("numba") == before
    monkeypatch.setattr(module, name, getattr(module, name) + 1)
    assert kernel._fingerprint("numba") != before
