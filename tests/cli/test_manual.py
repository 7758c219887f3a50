"""The manual's examples work."""

import re

import pytest

from tests.cli.running import FIXTURES, SCREENSHOT, answer, run

ROOT = FIXTURES.parent
USAGE = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8")
README = (ROOT / "README.md").read_text(encoding="utf-8")


def blocks(text, kind):
    return re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("code", blocks(README + USAGE, "python"), ids=lambda code: "")
def test_the_python_examples_run(code, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert re.search("[A-ZÆØÅ]{2}", capsys.readouterr().out)


def test_the_typed_example_is_what_read_prints():
    (typed,) = blocks(USAGE, "text")
    assert run("read", "-", stdin=typed).stdout == typed


def test_every_option_and_key_is_documented():
    data = answer(SCREENSHOT, "--strategy", "greedy")
    options = set(re.findall(r"--[a-z]+", run("best", "--help").stdout))
    assert [option for option in options if option not in USAGE] == []
    assert [key for key in [*data, *data["candidates"][0]] if f"`{key}`" not in USAGE] == []
