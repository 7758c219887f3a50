"""`feudbot name`: what to call a game."""

from typing import TYPE_CHECKING

import click

from feudbot.cli import inputs, options, output
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say, translate
from feudbot.render.sentences.advice import overview

if TYPE_CHECKING:
    from feudbot.games.names import NamedGame


@click.command()
@click.argument("given", nargs=-1, metavar=Message("metavar_file_and_name"))
@click.option("--forget", metavar=Message("metavar_name"))
@options.language
def name(given: tuple[str, ...], forget: str | None, language: str | None) -> None:
    if len(given) not in (0, 2) or (given and forget is not None):
        raise click.UsageError(say("usage_file_and_name"))
    from feudbot.service import names

    if given:
        _name(given[0], given[1], language)
    elif forget is not None:
        names.forget(forget)
        output.say(Message("game_name_forgotten", name=forget))
    else:
        lines = [
            f"{game.name}: {translate(overview(game.position))}" for game in names.named_games()
        ]
        output.say("\n".join(lines) or Message("game_names_none"))


def named_or_none() -> list["NamedGame"]:
    """For commands that only show the names, and can do without them."""
    from feudbot.service.names import named_games

    try:
        return named_games()
    except FeudbotError as error:
        output.warn(error.message)
        return []


def _name(file: str, name: str, language: str | None) -> None:
    from feudbot.games.sorting import TELLING
    from feudbot.service.names import name_game

    found = inputs.load([file], language=language)
    position = found.reading.position
    name = name_game(position, name)
    output.say(Message("game_named", file=str(found.path or file), name=name))
    if len(position.placed) < TELLING:
        output.say(Message("game_named_early"))
