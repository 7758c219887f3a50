"""`feudbot backup`: the terminal's data to and from a file, and the way on from a damaged store."""

from pathlib import Path

import click

from feudbot import paths
from feudbot.cli import options, output
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.steps import finish

_file = click.argument("file", type=options.place, metavar=Message("metavar_file"))


@click.group()
def backup() -> None:
    pass


@backup.command()
@_file
def save(file: Path) -> None:
    import msgspec

    from feudbot.service import backup as service

    if file.is_file() and file.stat().st_size and not service.is_backup(file.read_bytes()):
        raise FeudbotError(Message("backup_would_replace", file=str(file)))
    saved = finish(service.save(service.BrowserEntries(data=b'{"kept": {}}')))
    paths.save_for_user(file, msgspec.json.encode(saved.content))
    for warning in saved.warnings:
        output.warn(warning)
    output.say(Message("backup_saved", file=str(file)))


@backup.command()
@_file
def restore(file: Path) -> None:
    from feudbot.service import backup as service

    service.BackupFile.check_size(file.stat().st_size)
    restored = finish(service.restore(service.BackupFile(data=file.read_bytes())))
    for warning in restored.warnings:
        output.warn(warning)
    if restored.browser:
        output.warn(Message("backup_has_browser_part"))
    added = restored.added
    output.say(Message("backup_added", added=added) if added else Message("backup_added_nothing"))


@backup.command()
def recover() -> None:
    from feudbot.service import backup as service

    for line in service.recover().warnings or [Message("store_is_sound")]:
        output.say(line)
