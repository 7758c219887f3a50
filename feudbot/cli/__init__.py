"""The command line: parse, call, show. Commands import what is heavy only when they run."""

import click

from feudbot.cli import (
    analyze,
    arena,
    backup,
    batch,
    best,
    games,
    moves,
    my_progress,
    name,
    owners,
    read,
    serve,
    train,
    watch,
    words,
)
from feudbot.cli.group import Commands
from feudbot.cli.play.command import play
from feudbot.cli.puzzle.command import puzzle
from feudbot.messages import Message as Message
from feudbot.messages import say as say


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="feudbot", message="feudbot %(version)s")
def main() -> None:
    pass


main.add_command(best.best)
main.add_command(read.read)
main.add_command(moves.moves)
main.add_command(analyze.analyze)
main.add_command(games.games)
main.add_command(train.train)
main.add_command(my_progress.my_progress)
main.add_command(batch.batch)
main.add_command(name.name)
main.add_command(watch.watch)
main.add_command(serve.serve)
main.add_command(arena.arena)
main.add_command(play)
main.add_command(puzzle)
main.add_command(words.words)
main.add_command(backup.backup)
main.add_command(owners.owners)
