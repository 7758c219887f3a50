"""A screenshot of a finished game, or of the opponent's turn."""

import csv
import random
from dataclasses import replace
from functools import cache

import pytest

from feudbot import Lexicon, legal_moves, read_screenshot
from feudbot.rules import Game, Rules, TileSet
from feudbot.vision import reader
from feudbot.vision.screen import Screen
from scripts.draw_screenshot import draw_screenshot
from scripts.drawn_games import saved
from tests.cli.running import SCREENSHOT, answer, refusal, run, said


@cache
def ending():
    """The last turn as its player saw it, and the end as each of the two sees it."""
    rng, lexicon = random.Random(2), Lexicon.load("da")
    game = Game.deal(Rules(TileSet.of("da")), rng)
    while not game.over:
        before, game = game, game.after(legal_moves(game.position, lexicon)[0], rng)
    game = replace(game, scores=game.final_scores)
    return before.position, replace(game, player=before.player).position, game.position


def picture(folder, position, name="end.png"):
    (folder / name).write_bytes(saved(draw_screenshot(position)))
    return folder / name


def result(position):
    mine, theirs = position.scores
    return f"The game is over: you {'won' if mine > theirs else 'lost'}, {mine}–{theirs}."


@pytest.mark.parametrize(("side", "why"), [(1, "You have"), (2, "The opponent has")])
def test_every_command_says_who_won(tmp_path, side, why):
    file, expected = picture(tmp_path, ending()[side]), result(ending()[side])
    assert refusal("best", file).startswith(f"{expected} {why} played all")
    assert expected in said("analyze", file)
    assert "0 refused" in said("batch", file)
    [row] = csv.DictReader(run("batch", file, "--csv").stdout.splitlines())
    assert (row["best_move"], row["error"][: len(expected)]) == ("game over", expected)
    read = answer("read", file)
    assert (read["game_over"], read["notice"]["code"], read["doubts"]) == (True, "game_over", [])


def test_an_analysis_ends_with_the_result(tmp_path):
    last, end, _ = ending()
    picture(tmp_path, last, "last.png"), picture(tmp_path, end)
    [game] = answer("analyze", tmp_path, "--strategy", "greedy")["games"]
    assert game["result"].startswith(result(end))
    assert game["turns"][-1]["player"] == "me"


def test_a_rack_that_is_cropped_away_is_not_the_end():
    whole = draw_screenshot(ending()[1])
    bottom = read_screenshot(saved(whole)).board_box[3]
    reading = read_screenshot(saved(whole.crop((0, 0, whole.width, bottom + 20))))
    assert not reading.game_over
    assert [doubt.message.code for doubt in reading.doubts] == ["rack_not_found"]


def test_the_opponent_s_turn_is_said_above_the_advice(monkeypatch):
    monkeypatch.setattr(reader, "read_screen", lambda *_: Screen(my_turn=False))
    assert "before you can play. Play " in said(SCREENSHOT, "--strategy", "greedy")
    assert "opponent's turn" in said("batch", SCREENSHOT, "--strategy", "greedy")
    assert answer("read", SCREENSHOT)["my_turn"] is False
