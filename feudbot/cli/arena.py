"""`feudbot arena`: two strategies against each other."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from feudbot.cli import options, output, progress
from feudbot.messages import Message
from feudbot.play.settings import BOARDS, LEVELS
from feudbot.render.arena import match_json, match_lines
from feudbot.strategy.thinking import MOST_GAMES, STRATEGIES, Thinking
from feudbot.threads import cores

if TYPE_CHECKING:
    from feudbot.strategy.arena import Match

_player = click.Choice(list(dict.fromkeys(STRATEGIES + LEVELS)), case_sensitive=False)


@click.command()
@click.argument("first", type=_player, metavar="A")
@click.argument("second", type=_player, metavar="B")
@click.option(
    "--games", type=click.IntRange(1, MOST_GAMES), default=100, show_default=True, metavar="N"
)
@click.option("--board", type=click.Choice(BOARDS, case_sensitive=False), default="standard")
@options.together(options.language, options.word_file, options.seconds)
@click.option(
    "--effort",
    type=click.FloatRange(0.001, 1000),
    default=Thinking.effort,
    metavar=Message("metavar_share"),
)
@options.together(options.k, options.n, options.seed, options.threads, options.as_json)
def arena(
    first: str,
    second: str,
    games: int,
    board: str,
    language: str | None,
    word_file: Path | None,
    threads: int | None,
    as_json: bool,
    **thinking: Any,
) -> None:
    from feudbot.play.layouts import rules_for
    from feudbot.play.levels import level_named
    from feudbot.strategy.arena import play_match
    from feudbot.strategy.options import Options
    from feudbot.words import Lexicon

    language = language or "da"
    lexicon = (
        Lexicon.from_file(word_file, language=language) if word_file else Lexicon.load(language)
    )
    settings = Options(threads=threads or cores(), **thinking)
    players = level_named(first), level_named(second)
    progress.busy(Message("busy_playing"))
    layout = None if board == "standard" else partial(rules_for, board, lexicon.tiles)
    shown = partial(_show_progress, games + games % 2)
    match = play_match(players, lexicon, games, settings, shown, layout)
    if as_json:
        output.say_json(match_json(first, second, language, match))
    else:
        output.say("\n".join(match_lines(first, second, lexicon.tiles.name, match)))


def _show_progress(games: int, match: "Match") -> None:
    """A running count on a terminal, and a line for each tenth in a log."""
    logging = not sys.stderr.isatty()
    steps = 10 if logging else 200
    if steps * match.games // games > steps * (match.games - 2) // games:
        show = output.warn if logging else progress.busy
        wins, lead = match.wins.mean, match.lead.mean
        show(Message("arena_progress", done=match.games, games=games, wins=wins, lead=lead))
