"""Which moves an analysis charges, and what it makes of a whole game."""

import html
import random
from dataclasses import replace
from functools import cache

import pytest
from rich.console import Console

from feudbot import advise, legal_moves
from feudbot.render.html.analysis import analysis_html
from feudbot.render.json.analysis import analysis_json
from feudbot.render.sentences.trade import why_better
from feudbot.render.terminal.analysis import AnalysisView
from feudbot.review import assessment
from feudbot.review.analysis import analyze, analyze_turns
from feudbot.review.course import ChancePoint, curve, ledger, swing
from feudbot.review.game_report import ReviewedTurn
from feudbot.review.luck import luck_of_draw
from feudbot.rules import Game, Move
from feudbot.steps import finish
from feudbot.strategy.advice import Advice, Candidate
from feudbot.strategy.advising import advice_steps
from feudbot.strategy.thinking import Thinking
from tests.games.examples import FIRST, RULES, SECOND, THIRD, danish, move

QUICK = Thinking(k=3, n=10, threads=1, effort=0.005)
HUS, HUSE = move(FIRST, "H8>", "HUS"), move(FIRST, "H8>", "HUSE")


@pytest.mark.parametrize("strategy", ["reply", "equity", "strong"])
def test_a_cost_is_what_the_advice_puts_the_move_behind(strategy):
    brief = replace(QUICK, strategy=strategy, effort=0.02)
    [turn] = analyze_turns([("me", FIRST, HUS)], danish(), brief).games[0].turns
    advice = finish(advice_steps(FIRST, danish(), replace(brief, effort=0.08), rate=[HUS]))
    assert turn.verdict.best == advice.candidates[0]
    assert turn.cost == round(advice.candidates[0].value - advice.yours[0].value, 1) > 0


@pytest.mark.parametrize(
    ("behind", "noise", "chance", "is_mistake", "looks"),
    [
        (1.5, 0.5, 0.5, False, 1),  # a near tie
        (4, 5, 0.49, False, 2),  # within the noise
        (4, 3, 0.49, True, 2),
        (1, 0, 0.5, True, 2),  # proven
        (12, 3, 0.52, False, 2),  # it wins more often
        (-6, 3, 0.49, False, 1),  # it gains points, at a chance that is nearly the same
        (-6, 3, 0.3, True, 2),  # it gains points, and throws the game
    ],
)
def test_what_counts_as_a_mistake(monkeypatch, behind, noise, chance, is_mistake, looks):
    best, efforts = Candidate(HUSE, 20, win_chance=0.5), []
    mine = Candidate(HUS, 20 - behind, win_chance=chance, noise=noise)

    def advised(position, lexicon, thinking, **_):
        if not thinking.opponent:  # that look only asks what the advice would have been
            efforts.append(thinking.effort)
        yield None
        return Advice("strong", (best,), yours=(mine,))

    monkeypatch.setattr(assessment, "advice_steps", advised)
    found = analyze_turns([("me", FIRST, HUS)], danish())
    [turn] = analysis_json(found)["games"][0]["turns"]
    assert (turn["mistake"], turn["found_best"]) == (is_mistake, not is_mistake)
    assert (turn["behind"], turn["cost"]) == (behind, max(behind, 0.1) * is_mistake)
    assert efforts == [0.25, 1][:looks]
    assert (turn["verdict"] == "cost 20% in chance to win") == (chance == 0.3)


def test_the_sure_move_that_the_advice_names_is_no_mistake(monkeypatch):
    def judged(named):
        def advised(position, lexicon, thinking, rate):
            yield None
            if thinking.sure:
                return Advice("strong", (swap, mine), yours=(mine,))
            return Advice("strong", (best,), best_sure=named, yours=(mine,) if rate else ())

        monkeypatch.setattr(assessment, "advice_steps", advised)
        turn = ReviewedTurn("me", "play", FIRST, HUS, None)
        return finish(assessment.assessment_steps(turn, danish(), QUICK)).cost

    best, mine = Candidate(HUSE, 40, unsure=("HUSE",)), Candidate(HUS, 10, noise=1)
    swap = Candidate(Move.swap("K"), 15)
    assert (judged(mine), judged(swap)) == (0, 5)


@cache
def whole_game():
    """My positions and the last, in a game played by equity but for two blunders of mine."""
    rng, positions = random.Random(3), []
    game = Game.deal(RULES, rng)
    while not game.over:
        made = advise(game.position, danish(), "equity", k=1).candidates[0].move
        if game.player == 0:
            positions.append(game.position)
            made = legal_moves(game.position, danish())[-1] if len(positions) in (3, 6) else made
        game = game.after(made, rng)
    last = replace(replace(game, player=0).position, scores=game.final_scores)
    return [(str(at), position) for at, position in enumerate([*positions, last])], game


@cache
def analysed():
    return analyze(whole_game()[0], thinking=QUICK)


def test_a_whole_game_adds_up():
    [game], truth = analysed().games, whole_game()[1]
    (mine, theirs), parts, points = truth.final_scores, ledger(game), curve(game)
    assert game.leftovers == (mine - truth.scores[0], theirs - truth.scores[1]) != (0, 0)
    assert {4, 10} <= set(game.costliest)
    assert parts.start + parts.mistakes + parts.draws + parts.rest == parts.lead == mine - theirs
    assert parts.mistakes == -round(sum(game.turns[at].cost for at in game.mistakes))
    assert parts.draws == round(sum(turn.luck or 0 for turn in game.turns)) != 0
    assert abs(parts.start) < 40  # for moving first, whatever the rack
    assert [point.after_turn for point in points] == list(range(len(game.turns) + 1))
    assert points[-1].chance == (mine > theirs)
    assert points[5].chance < points[4].chance


def test_every_front_tells_the_same_story():
    [game], [data] = analysed().games, analysis_json(analysed())["games"]
    console = Console(width=200, markup=False)
    with console.capture() as capture:
        console.print(AnalysisView(analysed()))
    text, page = " ".join(capture.get().split()), html.unescape(analysis_html(analysed()))
    said = [*data["curve_lines"], data["leftovers"]["text"]]
    said += [row["caption"] for row in data["ledger"].rows]
    for at in data["mistakes"]:
        turn = game.turns[at]
        said.append(why_better(turn.position, turn.verdict.best, turn.verdict.played))
        assert data["turns"][at]["reasons"][0] == said[-1]
    assert [line for line in said if line not in text or line not in page] == []
    assert 'class="chart chance"' in page
    assert data["found_best"] + len(data["mistakes"]) == data["judged"]
    assert f"mistakes cost {round(data['cost'])} points" in text
    kinds = [data["turns"][at]["mistake_name"] for at in data["mistakes"]]
    assert [kind for kind in kinds if kind not in text or kind not in page] == []
    for kind in kinds:
        text = text.replace(kind, "")
    assert "missed" not in text.lower()  # the points missed would be a second, rival figure


def test_the_curve_leaves_out_what_is_not_known():
    named = whole_game()[0]
    [game] = analyze([*named[:2], *named[3:5]], thinking=QUICK).games
    assert [(p.after_turn, p.joined) for p in curve(game)] == [
        (0, False),
        (1, True),
        (2, True),
        (3, True),
        (6, False),
        (7, True),
        (8, True),
    ]
    assert [turn.luck is not None for turn in game.turns[::2]] == [True, True, False, False]
    lead = game.position.scores[0] - game.position.scores[1] + game.outlook.value
    assert (ledger(game).lead, ledger(game).final) == (round(lead), False)
    unscored = [(name, replace(position, scores=None)) for name, position in named[7:9]]
    [data] = analysis_json(analyze(unscored, thinking=QUICK))["games"]
    assert (data["curve"], data["swing"], data["ledger"]) == ([], None, None)
    assert [line.code for line in data["curve_lines"]] == ["curve_needs_scores"]


def test_the_swing_is_the_largest_step_towards_the_winner():
    def turn(*chances):
        found = swing([ChancePoint(at, at, chance, True) for at, chance in enumerate(chances)])
        return found and found.turn

    assert (turn(0.5, 0.1, 0.3, 0.65, 0.9), turn(0.5, 0.9, 0.4, 0), turn(0.5, 0.55)) == (2, 1, None)


def test_luck_is_nothing_on_average_and_follows_the_tiles():
    def luck(rack, kept=""):
        return luck_of_draw(replace(THIRD, rack=tuple(rack)), kept, danish())

    assert luck("ERNTA??", "ERNTA") > 20 > -10 > luck("ERNTAXC", "ERNTA")
    assert (luck("ERNTAXC", "ERNTAXC"), luck("ERNTAXC", "ØØ")) == (0, None)
    rng, pool = random.Random(1), [*SECOND.unseen, *SECOND.rack]
    draws = [replace(SECOND, rack=tuple(rng.sample(pool, 7))) for _ in range(60)]
    assert abs(sum(luck_of_draw(position, (), danish()) for position in draws)) / 60 < 8
