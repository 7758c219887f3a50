import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

from feudbot import FeudbotError
from feudbot.play.puzzles import free_grid
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress, id_of
from feudbot.play.puzzles.top_five import TopFive, screen_name
from feudbot.rules import Move
from feudbot.service.puzzle_progress import hand_in, keep_grid, opened, play, standings
from feudbot.store import HOUSEHOLD, TERMINAL
from tests.puzzles.examples import DAY, set_clock
from tests.stored import rows, spoil

STORED = Path(__file__).resolve().parents[2] / "fixtures" / "puzzles"
DEAL = free_grid.deal(DAY, "en")


class AnyWord:
    def __contains__(self, word):
        return True


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    set_clock(monkeypatch)


def enter(name, tiles, deal=DEAL):
    """More tiles score more."""
    grid = {(0, column): tile for column, tile in enumerate(deal.tiles[:tiles])}
    result = hand_in(deal, grid, name, AnyWord())
    return result.outcome, result.rank


def names():
    return "".join(entry.name for entry in standings(DEAL).top)


def test_the_top_five_keeps_each_names_best():
    assert [enter(*entry) for entry in [("A", 3), ("B", 5), ("C", 5)]] == [
        ("ranked", 1),
        ("ranked", 1),
        ("ranked", 2),
    ]
    assert enter("b", 4) == ("not_improved", 1)
    assert enter("a", 6) == ("ranked", 1)
    enter("D", 3), enter("E", 4)
    assert enter("F", 3) == ("outside", None)
    assert names() == "aBCED"
    assert enter("F", 9) == ("ranked", 1)
    assert names() == "FaBCE"


def test_no_entry_is_lost_when_several_come_at_once():
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(enter, "ABCDE", range(2, 7)))
    assert names() == "EDCBA"


def test_seven_days_of_winners_are_shown_and_their_days_are_closed(monkeypatch):
    for ago in range(9, -1, -1):
        set_clock(monkeypatch, day := DAY - timedelta(days=ago))
        enter("second", 2, free_grid.deal(day, "en"))
        enter(str(ago), 4, free_grid.deal(day, "en"))
    assert enter("late", 9, free_grid.deal(DAY - timedelta(days=1), "en")) == ("closed", None)
    assert [entry.name for _, entry in standings(DEAL).winners] == list("1234567")


@pytest.mark.parametrize("name", ["", "  ", "x" * 21, "a\x1b[2J", "\u202eadI", "\ud800", "\u200d"])
def test_a_bad_screen_name_is_refused(name):
    with pytest.raises(FeudbotError, match="A screen name"):
        screen_name(name)


def test_a_screen_name_is_tidied_but_otherwise_kept():
    assert screen_name(" A\u030ase \n <b>👩‍🔬") == "Åse <b>👩‍🔬"


def test_files_of_format_1_still_open(home):
    shutil.copytree(STORED, home / "puzzles")
    own, _ = opened(TERMINAL, ThreePlaysProgress(id=f"{DAY}-da-hard", turns=()))
    assert [move.word for move in own.game.moves] == ["BLIK", ""]
    own, _ = opened(TERMINAL, FreeGridProgress(id=f"{DAY}-da", grid=()))
    assert standings(own.deal).top == [("Åse", 72, free_grid.read_grid(own.deal, own.grid))]


START = ThreePlaysProgress(id=f"{DAY}-en-easy", turns=())
EMPTY = FreeGridProgress(id=id_of(DEAL), grid=())


def pass_turn(progress):
    passes = ThreePlaysProgress(id=progress.id, turns=((), (), ()))
    return play(TERMINAL, progress, Move.passing(), passes.game)


def test_a_turn_cannot_be_taken_twice():
    further = pass_turn(pass_turn(START))
    assert (len(further.turns), pass_turn(START)) == (2, further)


# For each kind, how to write it and how to see what is wrong with it.
USES = {
    (ThreePlaysProgress, START.id, TERMINAL): (
        lambda: pass_turn(START),
        lambda: opened(TERMINAL, START)[1],
    ),
    (FreeGridProgress, EMPTY.id, TERMINAL): (
        lambda: keep_grid(TERMINAL, DEAL, {}),
        lambda: opened(TERMINAL, EMPTY)[1],
    ),
    (TopFive, EMPTY.id, HOUSEHOLD): (
        lambda: enter("A", 3),
        lambda: "".join(standings(DEAL).problems),
    ),
}


@pytest.mark.parametrize("key", USES, ids=lambda key: key[0].KIND)
def test_damaged_progress_is_named_and_kept_and_the_puzzle_can_be_begun_anew(key):
    (kind, id, owner), (write, problem) = key, USES[key]
    wrong = {"format": 1, "id": id, "turns": [[[0, 0, "A"]]], "grid": [[0, 0, "A", 9]], "top": [1]}
    spoil(kind, id, body := json.dumps(wrong).encode(), owner)
    assert "is damaged" in problem()
    write()
    assert not problem() and body in rows().values()


@pytest.mark.parametrize("key", USES, ids=lambda key: key[0].KIND)
def test_progress_from_a_later_feudbot_is_left_alone(key):
    (kind, id, owner), (write, _) = key, USES[key]
    spoil(kind, id, b'{"format": 2}', owner)
    with pytest.raises(FeudbotError, match="later feudbot"):
        write()
    assert [*rows().values()] == [b'{"format": 2}']
