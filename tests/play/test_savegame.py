"""The saved game and the statistics."""

import json
import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from feudbot.play import computer, current, savegame, statistics, storage, turns
from feudbot.play.practice import new_game
from feudbot.play.puzzles.three_plays import rules_of
from feudbot.play.settings import Settings
from feudbot.render.json.practice import game_json
from feudbot.rules import Position
from tests.play.games import dealt, played, top_move, trial

FIXTURE = Path(__file__).resolve().parents[2] / "fixtures" / "practice.json"


@pytest.fixture
def saved():
    path = storage.file_named("game")
    path.parent.mkdir(parents=True)
    return Path(shutil.copy(FIXTURE, path))


def finish(seed=1, **settings):
    """The first player lays the top word, and the other resigns."""
    current.begin(practice := dealt(seed, opponent="person", **settings))
    move = top_move(practice)
    current.change(partial(turns.play, placements=move.placements))
    current.change(turns.resign)
    return practice.settings.name(practice.game.player), move


def test_a_game_saved_in_format_one_still_opens_and_goes_on(saved):
    practice = current.loaded()
    assert savegame.to_json(practice) == json.loads(FIXTURE.read_bytes())
    assert {turn.kind for turn in practice.turns} == {
        "play",
        "swap",
        "pass",
        "misspelt",
        "overtime",
    }
    assert (practice.scores, practice.hints_left(0), practice.seconds) == ((12, 101), 3, 12.5)
    answered = current.change(lambda game: computer.reply(turns.pass_turn(game)))
    assert game_json(current.loaded()) == game_json(answered) != game_json(practice)


def reopened(practice):
    return savegame.from_json(json.loads(json.dumps(savegame.to_json(practice))))


def test_a_classic_game_gets_its_rules_from_its_settings_as_in_the_first_release():
    practice = dealt(rules="classic", stacking=True, board="small")
    assert "rules" not in savegame.to_json(practice)["start"]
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


def test_any_wrong_value_is_either_harmless_or_called_damage(saved):
    refused = 0
    for *path, last in filter(None, leaves(json.loads(FIXTURE.read_bytes()))):
        for wrong in (None, "Z?", -99, 1e999, [], {}):
            place = data = json.loads(FIXTURE.read_bytes())
            for key in path:
                place = place[key]
            place[last] = wrong
            saved.write_text(json.dumps(data), encoding="utf-8")
            try:
                json.dumps(game_json(current.loaded()), allow_nan=False)
            except storage.UnreadableError:
                refused += 1
    assert refused > 300


@pytest.mark.parametrize(
    ("content", "fault"),
    [(b'{"format": 1, "id', "is damaged"), (b"\xff", "is damaged"), (b'{"format": 2}', "later")],
)
def test_an_unreadable_game_is_named_and_kept(saved, content, fault):
    kept = []
    for _ in range(2):
        saved.write_bytes(content)
        with pytest.raises(storage.UnreadableError, match=fault):
            current.change(turns.pass_turn)
        kept.append(current.begin(dealt()).aside)
    assert [path.read_bytes() for path in set(kept)] == [content] * 2
    assert current.begin(dealt()).aside is None


def test_a_window_that_is_behind_changes_nothing():
    current.begin(practice := dealt(opponent="person"))
    current.change(turns.pass_turn, practice.stage)
    with pytest.raises(current.StaleError, match="another window"):
        current.change(turns.pass_turn, practice.stage)
    assert len(current.loaded().turns) == 1


def test_statistics_follow_a_name_into_either_seat():
    games = [
        finish(names=("Ida", "Bo")),
        finish(names=("Bo", "Ida")),
        finish(2, names=("Bo", "Ida")),
    ]
    current.change(lambda practice: turns.clocked(practice, 5))  # no second count
    for record in statistics.records():
        moves = [move for name, move in games if name == record.name]
        best = max(moves, key=lambda move: move.score)
        assert (record.games, record.wins, record.best_word) == (3, len(moves), best.word)
        assert record.mean_score == round(sum(move.score for move in moves) / 3, 1)
    assert len(statistics.records()) == 2
    statistics.reset()
    assert statistics.records() == []


def test_a_game_from_a_position_is_not_counted():
    current.begin(trial("CAT"))
    assert current.change(turns.resign).ending
    assert statistics.records() == []


def test_striking_the_last_move_takes_the_result_back():
    practice = trial("QZ", theirs="CAT", flexible=True, opponent="strong")
    current.begin(replace(turns.pass_turn(practice), is_trial=False))
    word = current.change(computer.reply).turns[-1].move.word
    assert [(r.role, r.wins) for r in statistics.records()] == [("you", 0), ("strong", 1)]
    current.change(partial(turns.strike, word=word))
    assert statistics.records() == []


def test_damaged_statistics_stop_no_game_and_are_kept():
    path = storage.file_named("statistics")
    path.parent.mkdir(parents=True)
    path.write_bytes(content := b'{"format": 1, "games": {"a": [{"name": 1}]}}')
    finish()
    with pytest.raises(storage.UnreadableError, match="No game is counted"):
        statistics.records()
    statistics.reset()
    assert (statistics.records(), next(path.parent.glob("*-unreadable-*")).read_bytes()) == (
        [],
        content,
    )
