"""The manual's examples work, its links resolve, and all that it names exists."""

import re

import click
import pytest

from feudbot.cli import main
from feudbot.cli.help import worded
from tests.cli.running import SCREENSHOT, answer, run
from tests.manual import PAGES, ROOT, not_in_schema, schema

MANUAL = "\n".join(PAGES.values())
CHANGELOG = ROOT / "CHANGELOG.md"
FENCED = re.compile(r"```.*?```", re.DOTALL)
COMMAND = re.compile(r"[a-z][a-z-]*")
OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)


def typed_lines():
    """Return what stands in backticks or in a shell's block, without prompts and comments."""
    lines = "".join(blocks("sh") + blocks("console")).splitlines()
    spans = re.findall(r"`([^`]+)`", FENCED.sub("", MANUAL))
    return [line.removeprefix("$ ").partition(" # ")[0].strip() for line in lines + spans]


def options_of(command):
    own = {name for param in command.params for name in param.opts + param.secondary_opts}
    return own.union(["--help"], *map(options_of, getattr(command, "commands", {}).values()))


def anchors(path):
    """Return the anchors that GitHub makes of a page's headings."""
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """Yield the file and the anchor of each relative link or picture."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', path.read_text(encoding="utf-8")):
        if "://" not in target:
            file, _, anchor = target.partition("#")
            yield (path.parent / file).resolve() if file else path, anchor


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: "")
def test_the_python_examples_run(code, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert re.search("[A-ZÆØÅ]{2}", capsys.readouterr().out)


def test_the_typed_example_is_what_read_prints():
    (typed,) = blocks("text")
    assert run("read", "-", stdin=typed).stdout == typed


def test_the_schema_has_every_key_of_the_advice():
    data = answer(SCREENSHOT, "--strategy", "greedy")
    assert not_in_schema(data, "ReportJson") == []
    assert not_in_schema(data["candidates"][0], "ExplainedJson") == []


def test_the_commands_that_are_named_exist_and_take_their_options():
    program = worded(main)
    starts = {"feudbot", *program.commands}
    commands = [line for line in typed_lines() if " " in line and line.split()[0] in starts]
    assert commands
    for line in commands:
        command, words = program, line.removeprefix("feudbot ").split()
        while isinstance(command, click.Group) and words and COMMAND.fullmatch(words[0]):
            assert words[0] in command.commands, line
            command = command.commands[words.pop(0)]
        if command is program:
            command = program.commands["best"]
        assert set(OPTION.findall(line)) <= options_of(command), line


def test_the_scripts_and_lone_options_that_are_named_exist():
    known = options_of(worded(main))
    for line in typed_lines():
        if script := re.match(r"(?:python (?:-m )?)?scripts[./](\w+)", line):
            path = ROOT / "scripts" / script[1]
            files = [*path.glob("*.py")] if path.is_dir() else [path.with_suffix(".py")]
            source = "".join(file.read_text(encoding="utf-8") for file in files)
            options = OPTION.findall(line[script.end() :])
            assert [option for option in options if f'"{option}"' not in source] == [], line
            known.update(options)
    lone = [line for line in typed_lines() if line.startswith("--")]
    assert lone and [line for line in lone if not set(OPTION.findall(line)) <= known] == []


def test_the_routes_that_are_named_exist():
    named = re.findall(r"(?:(GET|POST|DELETE) )?(/api/[\w/{}-]+)", MANUAL)
    assert named
    for method, path in named:
        assert path in schema()["paths"]
        assert not method or method.lower() in schema()["paths"][path], path


@pytest.mark.parametrize("page", [*PAGES, CHANGELOG], ids=lambda page: page.name)
def test_the_links_resolve(page):
    for file, anchor in links(page):
        assert file.exists() and file.is_relative_to(ROOT), file
        assert not anchor or anchor in anchors(file), f"{file}#{anchor}"


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) <= {file for file, _ in links(readme)}
