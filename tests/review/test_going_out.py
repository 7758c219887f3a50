"""An endgame's why-not names going out first where that decides, and only there."""

import random

from feudbot import advise, solve_endgame
from feudbot.render.sentences.advice import comparison
from feudbot.review.assessment import assessment_steps
from feudbot.review.consult import consult
from feudbot.review.game_report import ReviewedTurn
from feudbot.review.reading import as_reading
from feudbot.rules import Game
from feudbot.steps import finish
from feudbot.strategy.thinking import Thinking
from tests.games.examples import RULES, danish

THINKING = Thinking(threads=1)


def small_endgames():
    for seed in range(8, 40):
        luck = random.Random(seed)
        game = Game.deal(RULES, luck)
        while not game.over and (game.bag or len(game.racks[0] + game.racks[1]) > 11):
            advice = advise(game.position, danish(), "greedy", k=1, n=1, threads=1)
            game = game.after(advice.candidates[0].move, luck)
        if not game.over:
            yield game, consult(as_reading(game.position), thinking=THINKING)


def test_the_opponent_goes_out_after_each_move_that_is_said_to_allow_it():
    game, report = next(found for found in small_endgames() if found[1].too_slow)
    position, advice = game.position, report.advice
    for candidate in advice.candidates[1:]:
        said = [*comparison(position, advice, candidate, report.too_slow)]
        is_named = any("lets the opponent go out first" in sentence for sentence in said)
        assert is_named == (candidate.move in report.too_slow)
        if is_named:
            why, theirs = said[-1].params, game.after(candidate.move, random.Random(0)).position
            line = solve_endgame(theirs, danish(), None).line
            assert sum(len(move.tiles) for move in line[::2]) == len(theirs.rack)
            assert sum(why[part] for part in why["named"]) > why["more"]

    move = report.too_slow[0]
    turn = ReviewedTurn("me", "play", position, move, None)
    assert finish(assessment_steps(turn, danish(), THINKING)).too_slow
