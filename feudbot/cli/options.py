"""Options that mean the same in every command. Each is a decorator."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from feudbot.errors import FeudbotError
from feudbot.rules import LANGUAGES
from feudbot.rules.game import LAST_PASS
from feudbot.rules.typed import parse_scores
from feudbot.strategy.thinking import DEFAULT_STRATEGY, STRATEGIES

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
        raise click.BadParameter(str(error)) from None


def place(name: str) -> Path:
    """A file or folder that need not exist, with the `~` that Windows' shells leave as it is."""
    return Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on ~stranger)


language = click.option(
    "-l",
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    metavar="CODE",
    help=f"The game's language: {', '.join(LANGUAGES)}.",
)
word_file = click.option(
    "--words",
    "word_file",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Use this word list alone.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON, for scripts.")
strategy = click.option(
    "--strategy",
    type=click.Choice(STRATEGIES, case_sensitive=False),
    default=DEFAULT_STRATEGY,
    show_default=True,
    help="How to choose the move.",
)
seed = click.option(
    "--seed",
    type=int,
    default=0,
    metavar="N",
    help="The same seed gives the same result.  [default: 0]",
)
threads = click.option(
    "--threads",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cores to use.  [default: all]",
)
seconds = click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    metavar="S",
    help="Think this long, in place of a fixed amount of work.",
)
k = click.option(
    "-k",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="K",
    help="Moves to compare.",
)
n = click.option(
    "-n",
    type=click.IntRange(min=1),
    default=200,
    show_default=True,
    metavar="N",
    help="Opponent's racks to try against each.",
)
common = click.option("--common", is_flag=True, help="Suggest only everyday words.")
without = click.option(
    "--without", multiple=True, metavar="WORD", help="Leave out a word that the app rejected."
)
rack = click.option("--rack", metavar="TILES", help="Your tiles, with ? or _ for a blank.")
fixes = click.option(
    "--fix",
    "fixes",
    multiple=True,
    metavar="H8=Å",
    help="Correct a square: a letter, lower case for a blank, DL, TL, DW, TW, plain or empty.",
)
scores = click.option(
    "--scores", callback=_scores, metavar="MINE-THEIRS", help="The scores, such as 212-187."
)
passes = click.option(
    "--passes",
    type=click.IntRange(0, LAST_PASS - 1),
    metavar="N",
    help="Turns in a row without a play so far.",
)
source = together(
    click.argument("files", nargs=-1, metavar="FILE"),
    click.option("--paste", is_flag=True, help="Take the screenshot from the clipboard."),
)
corrections = together(language, rack, fixes, scores, passes)
word_choice = together(without, common, word_file)
thinking = together(strategy, seconds, k, n, seed, threads)


def taken(given: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Move these options' values out of `given`."""
    return {name: given.pop(name) for name in names}
