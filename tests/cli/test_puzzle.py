import json
import re
from datetime import timedelta

import pytest

from feudbot.cli import keyboard
from feudbot.messages import Message
from feudbot.play.puzzles.progress import ThreePlaysProgress
from feudbot.rules import square_name
from tests.cli.running import answer, refusal, run, said
from tests.manual import not_in_reference
from tests.puzzles.examples import DAY, set_clock
from tests.stored import rows, spoil

THREE_PLAYS = "puzzle", "three-plays"
FREE_GRID = "puzzle", "free-grid"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    set_clock(monkeypatch)


@pytest.fixture
def few_words(tmp_path):
    (tmp_path / "words.txt").write_text("rule\nrules\nyes\neasy\nstar\ntry", encoding="utf-8")
    return "--words", tmp_path / "words.txt"


def lose_par(turns):
    """As the first release kept a game."""
    [((_, _, id), body)] = ((k, body) for k, body in rows().items() if "three_plays" in k)
    old = {"format": 1, "id": id, "turns": json.loads(body)["turns"][:turns]}
    spoil(ThreePlaysProgress, id, json.dumps(old).encode())


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def test_a_deal_depends_on_its_date_and_level_but_not_on_the_words(few_words):
    today = answer(*THREE_PLAYS, "--show")
    assert (today["tiles"], today["language"]) == ("TRLUEIESTYEARLADRFTTI", "en")
    assert today["par"] == today["computer_score"] // 2 > 0
    assert answer(*THREE_PLAYS, "--show", "--date", DAY, *few_words)["tiles"] == today["tiles"]
    for other in ("--date", "2026-01-01"), ("--level", "hard"):
        assert answer(*THREE_PLAYS, "--show", *other)["tiles"] != today["tiles"]
    assert today["tiles"] in said(*THREE_PLAYS, "--show")
    assert answer(*FREE_GRID, "--show")["tiles"][::24] == [["A", 6], ["?", 7]]


def test_the_language_is_the_one_last_used():
    assert "Danish" in said(*FREE_GRID, "--show", "--language", "da")
    assert answer(*THREE_PLAYS, "--show")["language"] == "da"


def test_three_plays_is_played_through_and_survives_a_restart(few_words):
    lines = "d4 across rut", "try d4 across rule", "shuffle", "rule d4 down", "quit"
    first = said(*THREE_PLAYS, *few_words, stdin=typed(*lines))
    assert "RUT is not in the word list." in first
    assert "RULE at D4 across, 10 points. Not played yet." in first
    assert "Play 2 of 3. Score 10" in first

    lines = "hint", "hint", "hint", "try at c4 across", "pass"
    last = said(*THREE_PLAYS, *few_words, stdin=typed(*lines))
    assert "puts a tile on" in last and "It lays" in last
    assert "You: 15 1. RULE at D4 down, 10 points 2. TRY at C4 across, 5 points 3. pass" in last
    assert (
        "Par is 15: you needed 1 more to beat it." in last and "The best possible, proven" in last
    )
    assert "You: 15" in said(*THREE_PLAYS, *few_words, stdin=typed("d4 across rule"))


def test_a_hint_is_remembered_in_the_result(few_words):
    said(*THREE_PLAYS, *few_words, stdin=typed(*["hint"] * 5))
    for lines in ["rule d4 down", "pass", "pass"], []:
        assert "You took 3 hints" in said(*THREE_PLAYS, *few_words, stdin=typed(*lines))
    unaided = said(*THREE_PLAYS, *few_words, "--level", "hard", stdin=typed(*["pass"] * 3))
    assert "Par is" in unaided and "You took" not in unaided


def test_the_solvers_line_can_be_played(few_words):
    solved = answer(*THREE_PLAYS, "--solve", *few_words)
    moves = [f"{m['at']} {m['direction']} {m['word']}" for m in solved["best"]["moves"]]
    text = said(*THREE_PLAYS, *few_words, stdin=typed(*moves))
    assert f"You beat par by {solved['best']['score'] - solved['par']}" in text
    assert not_in_reference([*solved, *solved["best"]]) == []


def test_free_grid_is_played_through_and_survives_a_restart(monkeypatch):
    first = said(*FREE_GRID, stdin=typed("c3 across hwl", "check", "hand in", "take hwl"))
    assert first.count("HWL is not in the word list.") == 2 and "Screen name" not in first
    assert "Score 75, unchecked" in said(*FREE_GRID, stdin=typed("c3 across howl"))

    last = said(*FREE_GRID, stdin=typed("check", "hand in", "[red]Åse"))
    assert "The grid is clean." in last and "HOWL 25 x 3 = 75" in last
    assert "1. 75 [red]Åse" in last and "(the bot)" in last and "New tiles in 12 h 0 min" in last

    set_clock(monkeypatch, DAY + timedelta(days=1))
    assert "Won on 2027-03-14: [red]Åse" in said(*FREE_GRID, stdin=typed(f"top {DAY}"))
    assert "Only today's" in said(*FREE_GRID, "--date", DAY, "--name", "Bo", stdin="hand in")


def test_a_word_that_is_also_a_command_or_a_direction_is_laid_and_taken():
    lines = "take c3 vandret", "", "clear", "c3 down down", "take down"
    told = said(*FREE_GRID, stdin=typed(*lines))
    assert re.findall(r"(\d+) tiles left", told) == ["25", "21", "25", "21", "25"]


def test_a_closed_input_is_its_end(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert keyboard.ask() is None


def test_the_bots_grid_can_be_typed_and_handed_in():
    bot = answer(*FREE_GRID, "--solve")["bot"]
    tiles = {(row, at): f"{'_' * x.islower()}{x}{value}" for row, at, x, value in bot["grid"]}
    lines = []
    for word in bot["words"]:
        first, second, *_ = squares = [tuple(square) for square in word["squares"]]
        way = "across" if first[0] == second[0] else "down"
        lines.append(f"{square_name(first)} {way} {''.join(map(tiles.get, squares))}")
    text = said(*FREE_GRID, stdin=typed(*lines, "hand in Bo"))
    assert f"All tiles 75 Total {bot['score']}" in text
    assert not_in_reference([*bot, *bot["words"][0]]) == []


def test_bad_input_is_refused_and_nothing_is_lost():
    assert "is not a date" in refusal(*FREE_GRID, "--date", "2027-13-01")
    assert "screen name" in refusal(*FREE_GRID, "--name", "\x1b[2J")
    assert run(*THREE_PLAYS, "--level", "impossible").exit_code == 2
    assert "at most 200 characters" in said(*FREE_GRID, stdin="x" * 5000)
    spoil(ThreePlaysProgress, f"{DAY}-en-easy")
    result = run(*THREE_PLAYS, stdin="pass")
    assert ("is damaged" in result.stderr, "Play 2 of 3" in result.stdout) == (True, True)
    assert b"{oops" in rows().values()


@pytest.mark.parametrize("is_from_first_release", [False, True])
def test_a_game_keeps_its_par_when_the_words_change(few_words, is_from_first_release):
    said(*THREE_PLAYS, *few_words, stdin=typed("rule d4 down", "pass", "pass"))
    if is_from_first_release:
        lose_par(2)  # a finished one may get no par
    before = said(*THREE_PLAYS, *few_words)
    par = answer(*THREE_PLAYS, "--show", *few_words)["par"]
    assert f"Score more than {par} " in before
    assert answer(*THREE_PLAYS, "--show")["par"] != par
    verdict_and_computer = before.partition("The best")[0]
    assert said(*THREE_PLAYS).startswith(verdict_and_computer)


def test_free_grids_tiles_are_shown_by_the_alphabet():
    shown = run(*FREE_GRID, "--language", "da", "--date", "2026-03-14", "--show").stdout
    letters = re.findall(r"([A-ZÆØÅ]) ?\d", shown.partition("\n")[2])
    assert letters[-3:] == ["V", "Ø", "Å"]


def test_a_game_without_its_par_is_not_lost_to_a_larger_list(few_words):
    said(*THREE_PLAYS, *few_words, stdin=typed("rule d4 down", "pass", "pass"))
    lose_par(3)
    before = rows()
    assert Message("par_unknown") in said(*THREE_PLAYS)
    assert rows() == before
