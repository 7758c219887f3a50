"""`feudbot name`: what to call a game."""

from typing import TYPE_CHECKING

import click

from feudbot.cli import inputs, options, output
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say, translate
from feudbot.render.sentences.advice import overview
from feudbot.store import TERMINAL

if TYPE_CHECKING:
    from feudbot.games.names import NamedGame


@click.command()
@click.argument("given", nargs=-1, metavar=Message("metavar_file_and_name"))
@click.option("--forget", metavar=Message("metavar_name"))
@options.language
def name(given: tuple[str, ...], forget: str | None, language: str | None) -> None:
    if len(given) not in (0, 2) or (given and forget is not None):
        raise click.UsageError(say("usage_file_and_name"))
    if given:
        _name(given[0], given[1], language)
    elif forget is not None:
        _forget(forget)
    else:
        from feudbot.service.history.games import named_games

        latest = {game.id: game for game in named_games(TERMINAL)}.values()
        lines = [f"{game.name}: {translate(overview(game.position))}" for game in latest]
        output.say("\n".join(lines) or Message("game_names_none"))


def named_or_none() -> list["NamedGame"]:
    """For commands that only show the names, and can do without them."""
    from feudbot.service.history.games import named_games

    try:
        return named_games(TERMINAL)
    except FeudbotError as error:
        output.warn(error.message)
        return []


def _name(file: str, name: str, language: str | None) -> None:
    from feudbot.games.names import tidied
    from feudbot.service.history import filing, games

    name, found = tidied(name), inputs.load([file], language=language)
    new = filing.new_position(found.reading, found.data, found.path.name if found.path else "")
    game = filing.add(TERMINAL, new, is_language_told=language is not None).game
    games.set_about(games.AboutGame(game=game.id, name=name))
    output.say(Message("game_named", file=str(found.path or file), name=name))


def _forget(name: str) -> None:
    from feudbot.games.names import tidied
    from feudbot.service.history import games

    name = tidied(name)
    ids = {
        game.id for game in games.named_games(TERMINAL) if game.name.casefold() == name.casefold()
    }
    if not ids:
        raise FeudbotError(Message("game_name_unknown", name=name))
    for id in ids:
        games.set_about(games.AboutGame(game=id, name=""))
    output.say(Message("game_name_forgotten", name=name))
