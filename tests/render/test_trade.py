"""Why one move is better than another, on candidates made by hand."""

from dataclasses import replace

import pytest

from feudbot.render.sentences import advice as says
from feudbot.render.sentences.trade import why_better
from feudbot.rules import Move
from feudbot.strategy.advice import Advice, Candidate, Risk
from feudbot.strategy.options import Options
from feudbot.strategy.simulation.ordering import in_order
from tests.render.examples import BOLD, POSITION, SAFE

TOP = replace(BOLD, move=replace(BOLD.move, score=33), risk=None)  # 23 more than SAFE
OPENED = Risk((14, 10), "T", True, 0.38, 60)
OLD = replace(OPENED, opened=False)


def valued(candidate, kept=0.0, reply=0.0, later=0.0, **more):
    value = candidate.move.score + kept - reply + later
    return replace(candidate, value=value, leave_value=kept, expected_reply=reply, **more)


@pytest.mark.parametrize(
    ("top", "flaw"),
    [
        (valued(TOP, kept=-30), "keeps tiles worth 30 points less (no E)."),
        (
            valued(TOP, kept=-12, later=-20),
            "loses 20 points in the turns that follow and keeps tiles worth 12 points less (no E).",
        ),
        (
            valued(TOP, kept=-1, reply=40, risk=OPENED, landings=(((14, 10), 0.4),)),
            "opens the triple word at K15 (the reply scores 40 more).",
        ),
        (
            valued(TOP, reply=40, risk=replace(OLD, worsened=True), landings=(((14, 10), 0.4),)),
            "makes the triple word at K15 more dangerous (the reply scores 40 more).",
        ),
        (
            valued(TOP, kept=-23.3),
            "keeps tiles worth 23 points less (no E). It is a close call.",
        ),
    ],
)
def test_the_parts_named_outweigh_the_points(top, flaw):
    why = why_better(POSITION, valued(SAFE), top)
    assert why == f"SÅRET at I8 scores 23 more, but it {flaw}"
    assert sum(why.params[part] for part in why.params["named"]) > -why.params["points"]


@pytest.mark.parametrize(
    ("scores", "reply", "chances", "flaw"),
    [
        ((250, 200), 10, (0.8, 0.76), "guards your lead less well, and wins less often (76% ag"),
        ((150, 200), -10, (0.3, 0.26), "keeps the board closed while you are behind"),
        ((200, 200), 0, (0.504, 0.501), "wins less often (by less than one game in a hundred)"),
    ],
)
def test_the_chance_decides_against_the_points(scores, reply, chances, flaw):
    best = valued(SAFE, reply=30, win_chance=chances[0])
    top = valued(TOP, reply=30 + reply, win_chance=chances[1])
    why = why_better(replace(POSITION, scores=scores), best, top)
    assert flaw in why
    assert why.params["decided_by"] == "chance"


def test_a_sure_word_decides():
    top = valued(TOP, kept=-22, unsure=("SÅRET",))
    why = why_better(POSITION, valued(SAFE, instead_of=top), top)
    assert "makes SÅRET, which Wordfeud may reject" in why


def test_a_move_fails_to_block_only_what_the_better_one_blocks():
    top = valued(TOP, reply=40, risk=OLD, landings=(((14, 10), 0.4),))
    for blocks, code in (((), "allows_more"), (((14, 10),), "fails_to_block")):
        [flaw] = why_better(POSITION, valued(SAFE, blocks=blocks), top).params["flaw"]
        assert flaw.code == code


@pytest.mark.parametrize(
    ("risk", "is_said"), [(OPENED, True), (OLD, False), (replace(OPENED, points=7), False)]
)
def test_an_old_threat_or_a_trifle_is_not_mentioned(risk, is_said):
    candidate = replace(SAFE, risk=risk)
    assert bool(list(says.risks(POSITION, Advice("reply", (candidate,)), candidate))) == is_said


def test_rounded_parts_add_up_to_the_rounded_value():
    parts = valued(SAFE, kept=0.14, reply=-0.14, later=0.14).parts.rounded()
    assert parts == (10, 0.1, 0.1, 0.2)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ([(9, 0.6), (5, 0.59), (7, 0.58)], [(9, 0.6), (7, 0.58), (5, 0.59)]),
        ([(9, 0.6), (7, 0.3), (5, 0.5)], [(9, 0.6), (5, 0.5), (7, 0.3)]),
        ([(5, 0.6), (9, 0.5), (4, 0.61)], [(5, 0.6), (4, 0.6), (9, 0.5)]),
        ([(5, 0.6), (6, 0.61)], [(5, 0.6), (5, 0.6)]),
    ],
)
def test_one_figure_never_rises_down_the_table(given, shown):
    rows = [
        Candidate(Move.swap(tile), value, win_chance=chance)
        for tile, (value, chance) in zip("ABC", given, strict=False)
    ]
    assert [(c.value, c.win_chance) for c in in_order(rows, Options())] == shown
