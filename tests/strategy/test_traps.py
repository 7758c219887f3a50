"""A lost endgame against an opponent who may go wrong."""

import random
from dataclasses import replace
from functools import cache

import pytest

from feudbot import Lexicon, Opponent, advise, legal_moves, solve_endgame
from feudbot.render.sentences.gist import gist
from feudbot.review.analysis import analyze_turns
from feudbot.review.assessment import closer
from feudbot.review.consult import consult
from feudbot.review.tries import assessed_try
from feudbot.rules.reading import Reading
from feudbot.strategy.endgame.solving import game_of
from feudbot.strategy.opponent.model import of_level
from feudbot.strategy.thinking import Thinking
from tests.strategy.games import danish, positions_of

BRIEF = {"effort": 0.15, "n": 1, "k": 6}
ORDINARY = of_level("ordinary")


@cache
def endgames(behind=5):
    """Small ones, with the scores set so that best play ends that far behind."""
    late = (p for seed in range(8) for p in positions_of(seed) if not p.in_bag)
    small = (p for p in late if len(p.rack) == 7 and len(p.unseen) < 6)
    spreads = ((p, solve_endgame(p, danish(), None).spread) for p in small)
    return [replace(p, scores=(400 - behind - spread, 400)) for p, spread in spreads]


@cache
def trapped():
    """Those in which the rating changes the move, with the advice without it and with it."""
    pairs = (
        (p, *(advise(p, danish(), opponent=who, **BRIEF) for who in (None, ORDINARY)))
        for p in endgames()
    )
    return [
        (p, old, new) for p, old, new in pairs if old.candidates[0].move != new.candidates[0].move
    ]


def beats_the_top_everyday_reply(position, move):
    game = game_of(position).after(move, random.Random(0))
    replies = legal_moves(game.position, danish())
    reply = next(m for m in replies if all(map(danish().is_common, m.words)))
    game = game.after(reply, random.Random(0))
    mine, theirs = game.final_scores if game.over else game.scores
    rest = 0 if game.over else solve_endgame(game.position, danish(), None).spread
    return position.scores[0] + mine + rest > position.scores[1] + theirs


def test_a_trap_gives_up_points_to_beat_the_obvious_answer():
    assert len(trapped()) > 1
    for position, old, new in trapped():
        plain, trap = old.candidates[0], new.candidates[0]
        assert plain.win_chance == 0 < trap.win_chance < 1 and trap.value <= plain.value
        assert beats_the_top_everyday_reply(position, trap.move)
        chances = [c.win_chance for c in new.candidates]
        assert chances == sorted(chances, reverse=True)


def test_the_line_is_the_traps_and_the_loss_stays_proven():
    for _, old, new in trapped():
        trap, endgame = new.candidates[0], new.endgame
        assert (endgame.line[0], endgame.spread) == (trap.move, trap.value)
        assert endgame.decided and endgame.final_scores[0] < endgame.final_scores[1]
        assert endgame.exact == (endgame.spread == old.endgame.spread)


def test_an_equal_is_set_no_trap():
    position, old, _ = trapped()[0]
    assert advise(position, danish(), opponent=Opponent(), **BRIEF) == old


@pytest.mark.parametrize("scores", [(900, 0), None])
def test_an_endgame_that_is_not_lost_is_played_as_against_an_equal(scores):
    position = replace(trapped()[0][0], scores=scores)
    blind = advise(position, danish(), **BRIEF)
    assert advise(position, danish(), opponent=ORDINARY, **BRIEF) == blind


def test_a_hopeless_endgame_loses_by_as_little_as_it_can():
    position, old, _ = trapped()[0]
    advice = advise(replace(position, scores=(0, 900)), danish(), opponent=ORDINARY, **BRIEF)
    assert (advice.candidates[0].value, advice.candidates[0].win_chance) == (old.endgame.spread, 0)
    assert advice.endgame.exact and not advice.hopes_for_error


def test_the_report_says_that_it_hopes_for_a_mistake_and_from_whom():
    report = consult(Reading(trapped()[0][0]), thinking=Thinking(**BRIEF))
    assert gist(report, report.advice.candidates[0]).code == "gist_trap"
    assert report.opponent.handicap


def test_a_lost_endgame_names_an_expert_too_so_that_the_choice_can_be_undone():
    report = consult(Reading(trapped()[0][0]), thinking=Thinking(opponent=Opponent(), **BRIEF))
    assert report.opponent == Opponent() and not report.advice.hopes_for_error


def test_a_try_that_loses_less_than_the_trap_is_no_mistake_and_no_better_prospect():
    position, old, _ = next(t for t in trapped() if t[2].endgame.spread < t[1].endgame.spread - 1)
    report = consult(Reading(position), thinking=Thinking(opponent=ORDINARY, **BRIEF))
    mine = next(c for c in report.advice.candidates if c.move == old.candidates[0].move)
    assert assessed_try(report, mine).cost == 0
    assert gist(report, mine).params["gain"].code != "gist_gain_later"


def test_a_sure_trap_goes_before_an_unsure_move_that_is_no_likelier(monkeypatch):
    monkeypatch.setattr("feudbot.strategy.endgame.traps._hope", same_hope)
    position, old, _ = trapped()[0]
    doubted = old.candidates[0].move.word
    monkeypatch.setattr(Lexicon, "is_sure", lambda _, word: word != doubted)
    assert not advise(position, danish(), opponent=ORDINARY, **BRIEF).candidates[0].unsure


def same_hope(*_):
    yield None
    return 0.5


def test_following_a_trap_is_no_mistake():
    brief = Thinking(effort=0.04, n=1, k=6)
    advised = (
        (p, consult(Reading(p), thinking=closer(brief)).advice.candidates[0], old.endgame.spread)
        for p, old, _ in trapped()
    )
    position, trap, _ = next(found for found in advised if found[1].value < found[2] - 2)
    assert analyze_turns([("me", position, trap.move)], danish(), brief).games[0].mistakes == []
