"""The one game that is under way, which the terminal and the page share."""

from collections.abc import Callable
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import savegame, statistics, storage
from feudbot.play.practice import Practice
from feudbot.steps import Steps, unshown

Change = Callable[[Practice], Practice]


class StaleError(FeudbotError):
    """The game is no longer the one that the player was looking at."""


def load() -> Practice | None:
    return storage.read(
        storage.file_named("game"), savegame.FORMAT, savegame.from_json, "game_unreadable"
    )


def loaded(stage: str | None = None) -> Practice:
    """The game, which must still be at `stage` if one is given."""
    practice = load()
    if practice is None:
        raise StaleError(Message("no_game"))
    if stage not in (None, practice.stage):
        raise StaleError(Message("game_moved_on"))
    return practice


def begin(practice: Practice) -> Path | None:
    """Replace the saved game. One that cannot be read is set aside, at the path returned."""
    with storage.locked():
        aside = None
        try:
            load()
        except storage.UnreadableError:
            aside = storage.set_aside(storage.file_named("game"))
        _save(practice)
        return aside


def change(step: Change, stage: str | None = None) -> Practice:
    """Take a step in the saved game, and save it."""
    with storage.locked():
        before = loaded(stage)
        practice = step(before)
        if practice.ending != before.ending:
            statistics.note(practice)  # first, as noting it again after a crash does no harm
        if practice is not before:
            _save(practice)
        return practice


def change_steps(work: Callable[[Practice], Steps[Practice]], stage: str) -> Steps[Practice]:
    """The same for long work, which holds no lock, and begins again if the game is touched."""
    before = loaded(stage)
    after = yield from unshown(work(before))
    saved = change(lambda now: after if now == before else now, stage)
    return saved if saved is after else (yield from change_steps(work, stage))


def _save(practice: Practice) -> None:
    storage.write(storage.file_named("game"), savegame.to_json(practice))
