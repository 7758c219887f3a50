"""`strong` plays by the end rules of its practice game."""

import random
from dataclasses import replace

import pytest

from feudbot.play import computer
from feudbot.play.turns import lexicon_of
from tests.plain import plain_reaches
from tests.play.games import MAST, trial


def computers_turn(practice, **game):
    return replace(practice, start=replace(practice.start, player=1, **game))


def answer(practice):
    return computer.reply(practice).turns[-1].move


@pytest.mark.parametrize(
    ("rules", "word", "spread"), [("wordfeud", "MOXA", 21), ("classic", "SAX", 18)]
)
def test_it_gives_up_points_to_go_out_only_where_that_gains_the_leftovers(rules, word, spread):
    practice = computers_turn(trial("UU", MAST, theirs="AOX", opponent="strong", rules=rules))
    move, game, lexicon = answer(practice), practice.game, lexicon_of(practice)
    assert move.word == word
    assert not plain_reaches(game, lexicon, spread + 1)
    assert not plain_reaches(game.after(move, random.Random(0)), lexicon, move.score - spread + 1)


@pytest.mark.parametrize(
    ("rack", "theirs"), [("AEINRST", None), ("OX", "QE")], ids=["with a bag", "without"]
)
@pytest.mark.parametrize(
    ("rules", "passes", "ends"),
    [("wordfeud", 2, True), ("classic", 2, False), ("classic", 3, True)],
)
def test_it_passes_to_win_only_when_that_pass_is_the_last(rules, passes, ends, rack, theirs):
    practice = trial(rack, MAST, theirs=theirs, opponent="strong", rules=rules)
    practice = computers_turn(practice, passes=passes, scores=(0, 60))
    after = computer.reply(practice)
    assert (after.turns[-1].kind, after.winner) == (("pass", 1) if ends else ("play", None))
