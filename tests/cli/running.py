"""Running the command as a player does, in this process or in a new one."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from feudbot.cli import main
from feudbot.rules import Position
from feudbot.rules.typed import write_typed

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SCREENSHOT = FIXTURES / "danish.png"


def label():
    return Position.from_dict(json.loads((FIXTURES / "danish.json").read_text(encoding="utf-8")))


def run(*args, stdin=None):
    return CliRunner().invoke(main, list(map(str, args)), stdin, catch_exceptions=False)


def said(*args, stdin=None):
    """Standard output on one line, however it was wrapped."""
    result = run(*args, stdin=stdin)
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


def answer(*args, stdin=None):
    result = run(*args, "--json", stdin=stdin)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(*args, stdin=None):
    """The one line that a refusal consists of."""
    result = run(*args, stdin=stdin)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def start(*args, python=(), **environment):
    command = [sys.executable, *python, "-m", "feudbot", *map(str, args)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, cwd=FIXTURES.parent, env=os.environ | environment, **pipes)


def saved(folder, position, name="game.txt"):
    (folder / name).write_text(write_typed(position), encoding="utf-8")
    return folder / name
