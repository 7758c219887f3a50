"""The saved game and the statistics."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from feudbot import FeudbotError
from feudbot.play import computer, turns
from feudbot.play.practice import new_game
from feudbot.play.puzzles.three_plays import rules_of
from feudbot.play.savegame import SavedGame
from feudbot.play.settings import Settings
from feudbot.play.statistics import GameResult
from feudbot.render.json.practice import game_json
from feudbot.rules import Position
from feudbot.service.practice import saving
from feudbot.store import TERMINAL, UnreadableError
from tests.play.games import MAST, dealt, played, top_move, trial
from tests.stored import as_saved, change_current, current_game, opened_game, reopened, rows, spoil

FIXTURE = json.loads((Path(__file__).resolve().parents[2] / "fixtures/practice.json").read_bytes())


def records():
    return saving.records(TERMINAL)[0]


def finish(seed=1, **settings):
    """The first player lays the top word, and the other resigns."""
    saving.begin(practice := dealt(seed, opponent="person", **settings))
    move = top_move(practice)
    change_current(partial(turns.play, placements=move.placements))
    change_current(turns.resign)
    return practice.settings.name(practice.game.player), move


def test_a_game_saved_in_format_one_still_opens_and_goes_on():
    saving.begin(practice := opened_game(FIXTURE))
    assert current_game() == practice
    assert as_saved(practice)["start"] == FIXTURE["start"]
    assert {turn.kind for turn in practice.turns} == {
        "play",
        "swap",
        "pass",
        "misspelt",
        "overtime",
    }
    assert (practice.scores, practice.hints_left(0), practice.seconds) == ((12, 101), 3, 12.5)
    answered = change_current(lambda game: computer.reply(turns.pass_turn(game)))
    assert game_json(current_game()) == game_json(answered) != game_json(practice)


def test_a_classic_game_gets_its_rules_from_its_settings_as_in_the_first_release():
    practice = dealt(rules="classic", stacking=True, board="small")
    assert "rules" not in as_saved(practice)["start"]
    assert reopened(practice) == practice


@pytest.mark.parametrize(("rules", "passes"), [("wordfeud", 2), ("classic", 4)])
def test_a_game_from_a_position_keeps_the_rules_that_the_settings_leave(rules, passes):
    own = replace(rules_of("en"), pass_limit=2, stacking=True)
    given = Position(own, own.empty_board(), tuple("QUIZZES"))
    practice = new_game(Settings(rules=rules, opponent="person"), 1, given)
    practice = played(practice, "C4 across QUIZ")
    kept = reopened(practice).game.rules
    assert (kept.size, kept.bingo_bonus, kept.shortest_word, kept.pass_limit) == (7, 20, 3, passes)
    assert (practice.settings.stacking, practice.scores) == (True, (2 * (8 + 1 + 1 + 8), 0))
    assert reopened(practice) == practice


def test_a_game_from_a_position_with_a_third_blank_is_played_and_saved():
    practice = played(trial("??S", (7, 7, "across", "MaST"), opponent="person"), "H8 across MASTS")
    assert (practice.scores, reopened(practice)) == ((12, 0), practice)


def leaves(data, path=()):
    if isinstance(data, dict | list) and data:
        for key in data if isinstance(data, dict) else range(min(2, len(data))):
            yield from leaves(data[key], (*path, key))
    yield path


def taught():
    """A game with a hint, and a lesson with its risks."""
    practice = computer.hint(trial("CATXZQE", MAST))
    return as_saved(computer.teach(played(practice, "I7 down CAT")))


@pytest.mark.parametrize("content", [lambda: FIXTURE, taught], ids=["first release", "taught"])
def test_any_wrong_value_is_either_harmless_or_called_damage(content):
    refused, text = 0, json.dumps(content())
    for *path, last in filter(None, leaves(json.loads(text))):
        for wrong in (None, "Z?", "", -99, 10**30, 1e308, 1e999, [], {}):
            place = data = json.loads(text)
            for key in path:
                place = place[key]
            place[last] = wrong
            try:
                json.dumps(game_json(reopened(opened_game(data))), allow_nan=False)
            except UnreadableError:
                refused += 1
    assert refused > 300


@pytest.mark.parametrize(
    ("content", "fault"), [(b"\xff", "is damaged"), (b'{"format": 2}', "later")]
)
def test_an_unreadable_game_is_named_and_kept(content, fault):
    saving.begin(practice := dealt())
    spoil(SavedGame, practice.id, content)
    with pytest.raises(FeudbotError, match=fault):
        change_current(turns.pass_turn)
    assert (saving.begin(other := dealt()), current_game()) == (None, other)
    assert content in rows().values()


def test_statistics_follow_a_name_into_either_seat():
    games = [
        finish(names=("Ida", "Bo")),
        finish(names=("Bo", "Ida")),
        finish(2, names=("Bo", "Ida")),
    ]
    change_current(lambda practice: turns.clocked(practice, 5))  # no second count
    for record in records():
        moves = [move for name, move in games if name == record.name]
        best = max(moves, key=lambda move: move.score)
        assert (record.games, record.wins, record.best_word) == (3, len(moves), best.word)
        assert record.mean_score == round(sum(move.score for move in moves) / 3, 1)
    assert len(records()) == 2
    saving.reset_records(TERMINAL)
    assert records() == []


def test_a_game_from_a_position_is_not_counted():
    saving.begin(trial("CAT"))
    assert change_current(turns.resign).ending
    assert records() == []


def test_striking_the_last_move_takes_the_result_back():
    practice = trial("QZ", theirs="CAT", flexible=True, opponent="strong")
    saving.begin(replace(turns.pass_turn(practice), is_trial=False))
    word = change_current(computer.reply).turns[-1].move.word
    assert [(r.role, r.wins) for r in records()] == [("you", 0), ("strong", 1)]
    change_current(partial(turns.strike, word=word))
    assert records() == []


def test_a_damaged_result_is_named_and_hides_no_other():
    spoil(GameResult, "a")
    finish()
    found, [problem] = saving.records(TERMINAL)
    assert (len(found), problem.code) == (2, "document_unreadable")
    saving.reset_records(TERMINAL)
    assert saving.records(TERMINAL) == ([], [])
