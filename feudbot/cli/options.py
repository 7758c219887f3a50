"""Options that mean the same in every command. Each is a decorator."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from feudbot.cli import voice
from feudbot.errors import FeudbotError
from feudbot.messages import Message, translate
from feudbot.rules import LANGUAGES, Rules
from feudbot.rules.typed import parse_scores
from feudbot.strategy.opponent.model import LEVELS
from feudbot.strategy.thinking import STRATEGIES, Thinking

Command = TypeVar("Command", bound=Callable[..., Any])


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _scores(_ctx: click.Context, _option: click.Parameter, text: str | None) -> object:
    try:
        return None if text is None else parse_scores(text)
    except FeudbotError as error:
        raise click.BadParameter(translate(error.message)) from None


def _fixes(_ctx: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> object:
    """Put bonus names into English, since a Danish board says DB and so A1=DB must work."""
    names = Message("fix_names")
    return tuple(re.sub(r"(?<==)\w+", lambda m: voice.in_english(m[0], names), t) for t in texts)


def place(name: str) -> Path:
    """Return a path that need not exist. `~` is expanded, since Windows' shells leave it."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on ~stranger)


language = click.option(
    "-l",
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    metavar=Message("metavar_code"),
)
word_file = click.option(
    "--words",
    "word_file",
    type=click.Path(path_type=Path, readable=False),
    metavar=Message("metavar_file"),
)
as_json = click.option("--json", "as_json", is_flag=True)
strategy = click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    default=Thinking.strategy,
    show_default=True,
)
opponent = click.option("--opponent", type=click.Choice(list(LEVELS), case_sensitive=False))
seed = click.option("--seed", type=int, default=Thinking.seed, metavar="N")
threads = click.option("--threads", type=click.IntRange(min=1), metavar="N")
seconds = click.option("--seconds", type=click.FloatRange(min=0, min_open=True), metavar="S")
k = click.option(
    "-k", type=click.IntRange(min=1), default=Thinking.k, show_default=True, metavar="K"
)
n = click.option(
    "-n", type=click.IntRange(min=1), default=Thinking.n, show_default=True, metavar="N"
)
common = click.option("--common", is_flag=True)
sure = click.option("--sure", is_flag=True)
without = click.option("--without", multiple=True, metavar=Message("metavar_word"))
no_history = click.option("--no-history", is_flag=True)
coach = click.option("--coach/--tell", "coached", default=None)
cards = click.option("--cards/--keep-cards", "cards", default=None)
parts = click.option("--parts", is_flag=True)
rack = click.option("--rack", metavar=Message("metavar_tiles"))
fixes = click.option("--fix", "fixes", multiple=True, callback=_fixes, metavar="H8=Å")
scores = click.option("--scores", callback=_scores, metavar=Message("metavar_scores"))
passes = click.option("--passes", type=click.IntRange(0, Rules.pass_limit - 1), metavar="N")
source = together(
    click.argument("files", nargs=-1, metavar=Message("metavar_file")),
    click.option("--paste", is_flag=True),
)
corrections = together(language, rack, fixes, scores, passes)
word_choice = together(without, common, sure, word_file)
thinking = together(strategy, seconds, k, n, seed, threads)
