import json
import random
from dataclasses import replace

import pytest

from feudbot import FeudbotError, Position, legal_moves, read_screenshot
from feudbot.render.json.analysis import analysis_json
from feudbot.review.analysis import MOST_SHOTS, analyze, analyze_turns
from feudbot.review.consult import WordChoice
from feudbot.rules import Move
from tests.games.examples import FIRST, GREEDY, SECOND, THIRD, after, danish, move, start, told

NAMED = [("c", THIRD), ("a", FIRST), ("b", SECOND)]


def test_my_turns_are_measured_against_the_highest_score():
    [game] = analyze(NAMED, thinking=GREEDY).games
    for turn, position in zip(game.turns[::2], (FIRST, SECOND), strict=True):
        assert turn.verdict.best_score == legal_moves(position, danish())[0].score
        assert turn.cost == turn.missed == turn.verdict.best_score - turn.score > 0
    assert [turn.verdict for turn in game.turns[1::2]] == [None, None]
    assert game.judged == [False, False]
    assert [game.turns[at].cost for at in game.costliest] == sorted(
        (turn.cost for turn in game.turns[::2]), reverse=True
    )


def test_a_played_word_that_the_list_lacks_may_be_the_best_move():
    first = start("ZXCHÆØÅ")
    second = after(first, "EAKLBRT", ("me", "H8>", "ZXCHÆØÅ"))
    [turn] = analyze([("a", first), ("b", second)], thinking=GREEDY).games[0].turns
    assert turn.unknown_words == ("ZXCHÆØÅ",)
    assert (turn.verdict.best_score, turn.missed, turn.verdict.found_best) == (turn.score, 0, True)


def test_a_swap_is_charged_and_misses_the_points():
    third = after(SECOND, "EAKMMVV", ("opponent", "I11>", "H.T"))
    turn = analyze([*NAMED[1:], ("c", third)], thinking=GREEDY).games[0].turns[2]
    assert (turn.kind, turn.move, turn.verdict.found_best) == ("swap", None, False)
    assert turn.cost == turn.missed == legal_moves(SECOND, danish())[0].score


def test_one_position_gets_a_study():
    study = analyze([("a", THIRD)], thinking=GREEDY).games[0].study
    assert study.words == ("HUS", "KAL", "LYGTE", "SOFA")
    assert study.report.advice.candidates[0].move == legal_moves(THIRD, danish())[0]
    assert study.dangers
    for (row, column), bonus, share in study.dangers:
        assert (THIRD.board[row][column], THIRD.bonuses[row][column]) == (".", bonus)
        assert 0.05 <= share <= 1
    over = analyze([("a", replace(THIRD, rack=()))], thinking=GREEDY).games[0].study
    assert (over.words, over.report) == (study.words, None)


def test_a_game_of_known_turns_is_seen_from_my_side():
    mine = move(FIRST, "H8>", "HUS")
    theirs = replace(after(FIRST, "OFAMMVV", ("me", "H8>", "HUS")), scores=(0, mine.score))
    reply = move(theirs, "J8v", ".OFA")
    turns = [("me", FIRST, mine), ("opponent", theirs, reply), ("me", SECOND, Move.swap("KL"))]
    [game] = analyze_turns(turns, danish(), GREEDY, final_scores=(1, 2)).games
    assert told(game) == [("me", "HUS"), ("opponent", "SOFA"), ("me", "")]
    assert (game.turns[1].scores, game.turns[1].position.rack) == (SECOND.scores, ())
    assert game.turns[2].cost == legal_moves(SECOND, danish())[0].score
    assert (game.position.board, game.position.scores) == (SECOND.board, (1, 2))


def test_progress_is_told():
    steps = []
    [game] = analyze(NAMED, thinking=GREEDY, progress=lambda *step: steps.append(step)).games
    assert steps == [(0, 2), (1, 2)]
    assert [turn.verdict is not None for turn in game.turns[::2]] == [True, True]


def test_too_many_positions_are_refused():
    with pytest.raises(FeudbotError, match="at most 1,000"):
        analyze([("a", FIRST)] * (MOST_SHOTS + 1))


def test_the_reference_games_shuffled_together(shared):
    lines = (shared / "reference" / "games.jsonl").read_text(encoding="utf-8").splitlines()
    games = [json.loads(line) for line in lines]
    named = [
        (f"{number}-{at}", Position.from_dict(position))
        for number, game in enumerate(games)
        for at, position in enumerate(game["positions"])
    ]
    random.Random(1).shuffle(named)
    words = WordChoice(shared / "reference" / "words-da.txt.gz")
    found = analysis_json(analyze(named, words, GREEDY))["games"]
    for game, reference in zip(found, games, strict=True):
        for turn, expected in zip(game["turns"], reference["turns"], strict=True):
            assert {key: turn[key] for key in expected} == expected


def test_one_game_is_found_among_all_the_real_screenshots(shared):
    named = [(path.stem, read_screenshot(path)) for path in shared.glob("screenshots/*.png")]
    games = analyze(named, thinking=GREEDY).games
    [game] = [game for game in games if game.shots[0].name == "nl-ios-01"]
    assert [shot.name for shot in game.shots] == ["nl-ios-01", "nl-ios-05", "nl-ios-08"]
    assert [turn.score for turn in game.turns] == [36, 22, 43, 33]
