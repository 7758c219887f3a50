"""Several games at once: their names, the newest of each, and subfolders."""

import json
import os
from dataclasses import replace

import pytest

from feudbot.games.filed import FiledGame
from tests.cli.running import SCREENSHOT, answer, refusal, run, said, saved
from tests.cli.test_batch import QUICK, csv_rows, json_rows
from tests.stored import rows, spoil
from tests.web.examples import played

NAME = "Moster Åse"


@pytest.fixture
def games(tmp_path):
    """Two games in folders of their own. The files' names repeat, and run against the play."""
    for seed in (1, 2):
        (folder := tmp_path / "games" / str(seed)).mkdir(parents=True)
        for name, turn in {"a.txt": 20, "b.txt": 10, "c.txt": 4}.items():
            saved(folder, played(seed)[turn][0], name)
    return tmp_path / "games"


def listed(games, *options):
    rows = json_rows(run("batch", games, "--recursive", "--json", *QUICK, *options).stdout)
    return [(os.path.relpath(r["file"], games).replace(os.sep, ""), r["game_name"]) for r in rows]


def test_a_name_stays_with_its_game(games):
    said("name", games / "1" / "a.txt", "First thought")
    said("name", games / "1" / "b.txt", f" {NAME}\n")
    assert said("name").startswith(f"{NAME}: Danish")
    assert [name for _, name in listed(games)] == [NAME] * 3 + [None] * 3
    assert listed(games, "--latest") == [("1a.txt", NAME), ("2a.txt", None)]
    assert said("batch", games / "1" / "c.txt", *QUICK).count(NAME) == 1
    assert csv_rows(run("batch", games / "1", "--csv", *QUICK).stdout_bytes)[0]["game_name"] == NAME
    found = answer("analyze", games, "--recursive", *QUICK)["games"]
    assert [game["name"] for game in found] == [NAME, None]
    assert said("analyze", games / "1" / "c.txt", *QUICK).startswith(f"{NAME} · ")
    said("name", "--forget", NAME.upper())
    assert "No game has a name" in said("name")


def test_what_cannot_be_named_is_refused_and_a_damaged_file_is_kept(games, home):
    file = games / "1" / "a.txt"
    for name in " ", "x" * 41, "a\x1b[2J":
        assert "1 to 40 characters" in refusal("name", file, name)
    assert "No game is called Bo" in refusal("name", "--forget", "Bo")
    assert run("name", file).exit_code == 2
    spoil(FiledGame, "names")
    assert run("batch", file, *QUICK).exit_code == 0
    assert "damaged" in run("games", "list").stderr
    said("name", file, NAME)
    assert (NAME in said("name"), b"{oops" in rows().values()) == (True, True)


def test_the_newest_after_a_swap_goes_by_time_and_an_unreadable_file_keeps_its_row(games):
    swapped = replace(played(2)[20][0], rack=tuple("EEEERRN"))
    (games / "2" / "z.txt").write_text(json.dumps(swapped.to_dict()))
    (games / "bad.png").write_bytes(b"junk")
    for time, newest in (1, "2a.txt"), (2**31 - 1, "2z.txt"):
        os.utime(games / "2" / "z.txt", (time, time))
        assert [file for file, _ in listed(games, "--latest")] == ["bad.png", "1a.txt", newest]


def test_subfolders_are_named_or_entered_once(games):
    (games / ".hidden").mkdir()
    for command in "batch", "analyze":
        result = run(command, games, games / "1", *QUICK)
        assert f"Skipped 1 folder: {games / '2'}. Add --recursive" in result.stderr
    try:
        (games / "1" / "up").symlink_to(games, target_is_directory=True)
        (games / "again").symlink_to(games / "2", target_is_directory=True)
    except OSError:
        pytest.skip("needs the right to make links")
    result = run("batch", games, "--recursive", "--images", games / "out", "--json", *QUICK)
    assert len({row["image"] for row in json_rows(result.stdout)}) == 6
    assert "Skipped" not in result.stderr


def test_a_csv_from_before_the_names_keeps_the_rows_of_other_files(games, tmp_path):
    head = "file,language,best_move,at,direction,points,expected_reply,doubts,unsure,mistakes,error"
    old = "".join(f"{file},da,OLD,,,,,,,,\n" for file in ("gone.png", games / "1" / "a.txt"))
    (out := tmp_path / "out.csv").write_text(f"{head}\n{old}")
    said("batch", games / "1", "--out", out, *QUICK)
    rows = csv_rows(out.read_bytes())
    assert [list(row) for row in rows] == [[*head.split(","), "game_name"]] * 4
    assert [row["best_move"] == "OLD" for row in rows] == [True, False, False, False]


def test_run_again_with_latest_a_game_has_one_row(games, tmp_path):
    command = "batch", games, "--recursive", "--latest", "--out", tmp_path / "out.csv", *QUICK
    said(*command)
    saved(games / "1", played(1)[22][0], "d.txt")
    said(*command)
    files = [row["file"] for row in csv_rows((tmp_path / "out.csv").read_bytes())]
    assert files == [str(games / "2" / "a.txt"), str(games / "1" / "d.txt")]


@pytest.mark.full_effort
def test_a_batch_gives_what_best_does_unless_it_is_quick(monkeypatch):
    monkeypatch.setattr("feudbot.strategy.budget.USUAL_SECONDS", 0.4)
    best, usual, quick = (
        answer(*command, SCREENSHOT, "-n", 10)["candidates"]
        for command in (["best"], ["batch"], ["batch", "--quick"])
    )
    assert best == usual != quick
