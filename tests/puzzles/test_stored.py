import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

from feudbot import FeudbotError
from feudbot.play.puzzles import free_grid, progress, three_plays
from feudbot.play.puzzles.top_five import hand_in, screen_name, standings, top_five
from feudbot.rules import Move
from tests.puzzles.examples import DAY, set_clock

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
    return "".join(entry.name for entry in top_five(DEAL))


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
    game = progress.load_game(three_plays.deal(DAY, "da", "hard"))
    assert [move.word for move in game.moves] == ["BLIK", ""]
    deal = free_grid.deal(DAY, "da")
    assert top_five(deal) == [("Åse", 72, progress.load_grid(deal))]


def test_a_turn_cannot_be_taken_twice():
    game = progress.load_game(three_plays.deal(DAY, "en", "easy"))
    progress.save_turn(game.after(Move.passing()))
    with pytest.raises(FeudbotError, match="another window"):
        progress.save_turn(game.after(Move.passing()))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('{"format": 2}', "is from a later feudbot"),
        ('{"format": 1, "tur', "is damaged"),
        (
            '{"format": 1, "turns": [[[0, 0, "A"]]], "grid": [[0, 0, "A", 9]], "top": [1]}',
            "damaged",
        ),
    ],
)
def test_an_unreadable_file_is_named_and_left_alone(text, fault):
    game = three_plays.ThreePlays.start(three_plays.deal(DAY, "en", "easy"))
    writes = {
        ("three-plays", DAY, "en", "easy"): lambda: progress.save_turn(game.after(Move.passing())),
        ("free-grid", DAY, "en"): lambda: progress.save_grid(DEAL, {}),
        ("top-five", DAY, "en"): lambda: enter("A", 3),
    }
    for name, write in writes.items():
        path = progress.file_named(*name)
        path.parent.mkdir(parents=True)
        path.write_text(text, encoding="utf-8")
        with pytest.raises(FeudbotError, match=fault) as refusal:
            write()
        assert str(path) in str(refusal.value) and path.read_text(encoding="utf-8") == text
    assert standings(DEAL) == ([], [], [str(refusal.value)])
