import csv
import errno
import io
import json
import os
import shutil
import sys
import time
from unittest.mock import Mock

import pytest

from feudbot import legal_moves, words
from feudbot.cli.resume import opened
from feudbot.render.batch import as_text
from feudbot.vision.headers import is_own_picture
from tests.cli.running import SCREENSHOT, label, refusal, run, saved, start
from tests.games.examples import FIRST, SECOND, THIRD, danish

QUICK = ("--strategy", "greedy", "--threads", "1")


def csv_rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def json_rows(data):
    return [json.loads(line) for line in data.splitlines()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    for name, position in {"a.txt": FIRST, "b.txt": SECOND, "æøå.txt": THIRD}.items():
        saved(tmp_path / "games", position, name)
    return tmp_path / "games"


def test_a_bad_file_gets_an_error_row_and_other_files_are_skipped(tmp_path):
    shutil.copy(SCREENSHOT, tmp_path / "b.PNG")
    (tmp_path / "a.png").write_bytes(SCREENSHOT.read_bytes()[:500])
    saved(tmp_path, FIRST, "notes.txt")
    result = run("batch", tmp_path, "--json", "--threads", "1")
    bad, good = json_rows(result.stdout)
    assert (result.exit_code, bad["file"]) == (1, str(tmp_path / "a.png"))
    assert "cut short" in bad["error"]
    assert "error" not in good
    assert good["position"]["board"] == label().to_dict()["board"]
    assert good["candidates"][0]["expected_reply"] > 0
    assert "2 files: 1 advised on" in result.stderr


def test_the_table_and_the_csv_give_the_same_moves(folder):
    best = [legal_moves(position, danish())[0] for position in (FIRST, SECOND, THIRD)]
    result = run("batch", folder, "--csv", *QUICK)
    assert result.exit_code == 0
    assert result.stdout_bytes.startswith(b"\xef\xbb\xbffile,language,")
    rows = csv_rows(result.stdout_bytes)
    assert [(row["best_move"], int(row["points"])) for row in rows] == [
        (move.word, move.score) for move in best
    ]
    assert rows[2]["file"] == str(folder / "æøå.txt")
    lines = run("batch", folder, *QUICK).stdout.splitlines()[1:4]
    assert all(move.word in line for move, line in zip(best, lines, strict=True))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("=1+1", "'=1+1"), (" @a", "' @a"), ("-a", "'-a"), ("a;+1", "a;'+1"), ("a-1;b", "a-1;b")],
)
def test_no_cell_is_a_formula(name, cell):
    assert as_text(name) == cell


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid such names")
@pytest.mark.parametrize("out", ["rows.csv", "rows.jsonl"])
def test_odd_names_stay_text_and_are_known_again(tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    names = ["=1+1.txt", "'=1+1.txt", 'a\n"b",\x1b[2J.txt', "\udcff.txt"]
    for name in names:
        saved(tmp_path, FIRST, name)
    assert "\x1b" not in run("batch", ".", *QUICK).stdout
    for _ in range(2):
        assert run("batch", ".", "--out", out, *QUICK).exit_code == 0
    data = (tmp_path / out).read_bytes()
    if out.endswith("csv"):
        expected = ["''=1+1.txt", "'=1+1.txt", 'a\\n"b",\\x1b[2J.txt', "\\udcff.txt"]
        assert [row["file"] for row in csv_rows(data)] == expected
    else:
        assert [row["file"] for row in json_rows(data)] == sorted(names)


@pytest.mark.parametrize("name", ["rows.csv", "rows.json"])
def test_cut_anywhere_the_file_is_finished_as_if_nothing_had_happened(folder, name):
    out, command = folder / name, ("batch", folder, folder / "lost.png", *QUICK, "--out")
    run(*command, out)
    whole = out.read_bytes()
    ends = [at + 1 for at, byte in enumerate(whole) if byte == ord("\n")]
    for length in {0, 2, 12, *ends, *(end - 1 for end in ends), *(end - 30 for end in ends)}:
        out.write_bytes(whole[:length])
        again = run(*command, out)
        assert out.read_bytes() == whole
        assert again.exit_code == 1
        assert "4 files: 3 advised on" in again.output


@pytest.mark.parametrize("name", ["mine.csv", "mine.json"])
@pytest.mark.parametrize("text", [b"a,b\n1,2\n", b"notes", b'{"file": "a"}', b'{"file": "a"}\n'])
def test_a_file_of_the_users_own_is_left_alone(folder, tmp_path, name, text):
    (tmp_path / name).write_bytes(text)
    assert "give --out a new name" in refusal("batch", folder, "--out", tmp_path / name)
    assert (tmp_path / name).read_bytes() == text


def test_two_runs_do_not_write_one_file(folder, tmp_path):
    with opened(tmp_path / "rows.csv", False, {}):
        assert "Another batch" in refusal("batch", folder, "--out", tmp_path / "rows.csv")


def test_killed_on_two_cores_and_started_again_it_has_every_row_once(tmp_path):
    files = [str(saved(tmp_path, SECOND, f"{number:02}.txt")) for number in range(40)]
    out = tmp_path / "rows.csv"
    command = ("batch", tmp_path, "--out", out, "--strategy", "reply", "-n", "100")
    with start(*command, "--threads", "2") as process:
        while process.poll() is None and (not out.exists() or out.read_bytes().count(b"\n") < 3):
            time.sleep(0.005)
        process.kill()
        process.communicate(timeout=60)  # the pipes close only when the workers have gone too
    assert len(csv_rows(out.read_bytes())) >= 2
    assert run(*command, "--threads", "1").exit_code == 0
    rows = csv_rows(out.read_bytes())
    assert [row.pop("file") for row in rows] == files
    assert all(row == rows[0] for row in rows)


def test_labels_give_the_accuracy(tmp_path):
    wrong = label().to_dict() | {"rack": "ABC"}
    for name, text in {"a": label().to_dict(), "b": wrong, "c": []}.items():
        shutil.copy(SCREENSHOT, tmp_path / f"{name}.png")
        (tmp_path / f"{name}.json").write_text(json.dumps(text), encoding="utf-8")
    result = run("batch", tmp_path, "--labels", "--csv", *QUICK)
    rows = csv_rows(result.stdout_bytes)
    assert [row["mistakes"] for row in rows] == ["none", "rack", ""]
    assert "The label c.json cannot be used" in rows[2]["error"]
    assert "1 of 2 labelled files read exactly (50.0%)" in result.stderr
    assert "no doubt raised: 1" in result.stderr


def test_pictures_get_names_of_their_own_and_replace_nothing(folder, tmp_path):
    files = folder / "a.txt", saved(tmp_path, THIRD, "A.txt")
    rows = json_rows(run("batch", *files, "--json", "--images", tmp_path / "new", *QUICK).stdout)
    pictures = [tmp_path / "new" / name for name in ("a-advice.png", "A-advice-2.png")]
    assert [row["image"] for row in rows] == list(map(str, pictures))
    assert all(is_own_picture(picture.read_bytes()) for picture in pictures)
    assert "no screenshot in" in refusal("batch", tmp_path / "new")
    shutil.copy(SCREENSHOT, pictures[1])
    assert "did not draw it" in refusal("batch", *files, "--images", tmp_path / "new")
    assert pictures[1].read_bytes() == SCREENSHOT.read_bytes()


def test_what_would_fail_for_every_file_is_refused_once(folder):
    assert "no file" in refusal("batch", folder, "--words", folder / "words.gz")
    assert "1,000" in refusal("batch", folder, "-k", "5000")
    assert run("batch", folder, "--csv", "--json").exit_code == 2


@pytest.mark.parametrize("name", ["rows.csv", "rows.json"])
@pytest.mark.parametrize("change", ["file", "option", "ban", "nothing"])
def test_run_again_no_row_has_an_old_move(folder, tmp_path, name, change):
    def rows(out, *options):
        result = run("batch", folder, "--out", tmp_path / out, *QUICK, *options)
        data = (tmp_path / out).read_bytes()
        return sorted(data.splitlines()), result.stderr

    before, options = rows(name)[0], ()
    best = legal_moves(SECOND, danish())[0].word
    if change == "file":
        saved(folder, THIRD, "b.txt")
    elif change == "option":
        options = "--without", best
    elif change == "ban":
        words.ban("da", [best])
    again, told = rows(name, *options)
    assert again == rows(f"fresh-{name}", *options)[0]
    assert (again == before) == (change == "nothing")
    assert {"file": "2 rows already", "nothing": "3 rows already"}.get(change, "") in told


@pytest.mark.parametrize(
    "slip",
    [
        lambda text: text.replace(" . ", " ", 1),  # a square too few
        lambda text: text.rpartition("\n")[0],  # a row too few
        lambda _: json.dumps(SECOND.to_dict())[:-20],
        lambda _: json.dumps(SECOND.to_dict()).replace("board", "bord"),
    ],
)
def test_a_mistyped_position_in_a_folder_is_named_but_a_note_is_not(folder, slip):
    typo = folder / "typo.txt"
    typo.write_text(slip((folder / "b.txt").read_text(encoding="utf-8")), encoding="utf-8")
    (folder / "notes.txt").write_text("Ring til mor.\n", encoding="utf-8")
    (folder / "settings.json").write_text('{"volume": 3}', encoding="utf-8")
    result = run("batch", folder, "--json", *QUICK)
    rows = json_rows(result.stdout)
    assert (result.exit_code, len(rows)) == (1, 4)
    assert [row["file"] for row in rows if "error" in row] == [str(typo)]
    told = run("analyze", folder, "--json", *QUICK).stderr
    assert ("typo.txt" in told, "notes.txt" in told) == (True, False)


@pytest.mark.parametrize(
    ("command", "option", "name"), [("best", "--image", "a.png"), ("analyze", "--html", "a.html")]
)
def test_a_full_disk_leaves_the_earlier_picture_or_page(folder, monkeypatch, command, option, name):
    arguments = command, folder / "b.txt", option, folder / name, *QUICK
    assert run(*arguments).exit_code == 0
    before = {path: path.read_bytes() for path in folder.iterdir()}
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    result = run(*arguments)
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
