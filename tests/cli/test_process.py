"""What shows only at the edges of the process: streams, imports and exit statuses."""

import json
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from feudbot.batch.workers import in_order
from feudbot.cli import progress
from feudbot.messages import Message, Voice, say, speaking
from tests.cli.running import refusal, run, saved, start
from tests.rules.examples import position


@pytest.fixture
def game(tmp_path):
    return saved(tmp_path, position("ÆØÅ", {"G8": "HUS"}))


def test_help_loads_nothing_heavy():
    shown, imports = start("--help", python=("-X", "importtime")).communicate()
    assert b"feudbot game.png" in shown
    assert b"feudbot.cli" in imports
    assert not re.findall(rb"\| +(numpy|numba|cv2|PIL)\b", imports)


@pytest.mark.parametrize(("pipe", "written"), [("cp1252", "cp1252"), ("ascii", "utf-8")])
def test_danish_letters_survive_a_pipe(game, pipe, written):
    shown, _ = start("read", game, PYTHONIOENCODING=pipe).communicate()
    assert "Rack: ÆØÅ" in shown.decode(written)
    again, _ = start("read", "-", "--json", PYTHONIOENCODING=pipe).communicate(shown)
    assert json.loads(again)["position"]["rack"] == "ÆØÅ"


def test_a_closed_pipe_ends_quietly(game):
    with start("read", "-") as process:
        process.stdout.close()
        process.stdin.write(game.read_bytes())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_ends_without_a_traceback(game, monkeypatch):
    def interrupted(path):
        raise KeyboardInterrupt

    monkeypatch.setattr("feudbot.cli.inputs.read_file", interrupted)
    result = run(game)
    assert (result.exit_code, result.stderr) == (130, "Stopped.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bset game.png", "No such command"),
        ("best", "FILE"),
        ("game.png --paste", "either"),
        ("game.png -k 0", "-k"),
        ("game.png --seconds 0", "--seconds"),
        ("game.png --scores 212", "212-187"),
        ("game.png --language xx", "'da'"),
        ("game.png --shade", "--image"),
        ("game.png --image out.jpg", ".png"),
    ],
)
def test_wrong_usage(line, cause):
    result = run(*line.split())
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize("option", ["-k 1001", "-n 100001", "--seconds nan", "--threads 999"])
def test_thinking_has_limits(game, option):
    assert "must be" in refusal(game, *option.split())


def test_a_file_name_cannot_steer_the_terminal():
    assert "a\\x1b[2J[red].png" in refusal("a\x1b[2J[red].png")


def test_progress_is_plain_lines_on_a_pipe(capsys):
    with progress.shown():
        progress.busy("Thinking")
        logging.getLogger("feudbot.progress").info("Indexing the %s words", "Danish")
    assert capsys.readouterr() == ("", "Indexing the Danish words\n")


def log_and_say(seconds):
    logging.getLogger("feudbot.progress").warning(Message("busy_reading"))
    time.sleep(seconds)  # a worker's log is passed on only while a result is awaited
    return say("busy_thinking")


def test_threads_and_workers_report_in_the_commands_voice(capsys):
    with speaking(Voice("da", "terminal")), progress.shown():
        with ThreadPoolExecutor() as pool:
            pool.submit(log_and_say, 0).result()
        assert capsys.readouterr().err == "Læser\n"
        assert set(in_order(log_and_say, [0.3] * 12, 2)) == {"Tænker"}
    assert capsys.readouterr().err == "Læser\n"
