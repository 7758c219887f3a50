"""The game that is being played: the stored one, which is the terminal's, or a browser's own."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import kept, savegame, statistics, storage
from feudbot.play.practice import Practice
from feudbot.steps import Steps, unshown

Change = Callable[[Practice], Practice]


class StaleError(FeudbotError):
    """The game is no longer the one that the player was looking at."""


class GameKey(NamedTuple):
    """A browser's game. Where there is no key, the stored game is meant."""

    game: str
    owner: str


class Replaced(NamedTuple):
    """What became of the stored game."""

    kept: Practice | None = None
    aside: Path | None = None  # where it could not be read


def load(key: GameKey | None = None) -> Practice | None:
    if key:
        return kept.loaded(*key).practice
    return storage.read(
        storage.file_named("game"), savegame.FORMAT, savegame.from_json, "game_unreadable"
    )


def loaded(stage: str | None = None, key: GameKey | None = None) -> Practice:
    """The game, which must still be at `stage` if one is given."""
    practice = load(key)
    if practice is None:
        raise StaleError(Message("no_game"))
    return practice if stage is None else at_stage(practice, stage)


def at_stage(practice: Practice, stage: str) -> Practice:
    if stage != practice.stage:
        raise StaleError(Message("game_moved_on"))
    return practice


def begin(practice: Practice) -> Replaced:
    """Replace the stored game."""
    with storage.locked():
        return _replace(practice)


def bring_back(name: str) -> Replaced:
    """A named game becomes the stored one, and so leaves the browser that had it."""
    with storage.locked():
        practice = kept.find(name).practice
        replaced = _replace(practice)
        if not (replaced.kept and replaced.kept.id == practice.id):  # a later stage took its file
            kept.remove(practice.id)
        return replaced


def change(step: Change, stage: str | None = None, key: GameKey | None = None) -> Practice:
    """Take a step in the saved game, and save it."""
    with storage.locked():
        before = loaded(stage, key)
        practice = step(before)
        if practice.ending != before.ending:  # first, as noting it again after a crash does no harm
            statistics.note(practice, key.owner if key else kept.NOBODY)
        if practice is not before:
            _save(practice, key)
        return practice


def change_steps(
    work: Callable[[Practice], Steps[Practice]], key: GameKey | None = None
) -> Steps[Practice]:
    """The same for long work, which holds no lock, and begins again if the game is touched."""
    before = loaded(key=key)
    after = yield from unshown(work(before))
    saved = change(lambda now: after if now == before else now, key=key)
    return saved if saved is after else (yield from change_steps(work, key))


def _replace(practice: Practice) -> Replaced:
    try:
        before = load()
    except storage.UnreadableError:
        replaced = Replaced(aside=storage.set_aside(storage.file_named("game")))
    else:
        goes_on = before and practice.id == before.id and practice.follows(before)
        replaced = Replaced(None if before is None or goes_on else kept.keep_replaced(before))
    _save(practice)
    return replaced


def _save(practice: Practice, key: GameKey | None = None) -> None:
    if key:
        kept.save(practice, key.owner)
    else:
        storage.write(storage.file_named("game"), savegame.to_json(practice))
