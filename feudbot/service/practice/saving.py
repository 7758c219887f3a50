"""Loading and changing an owner's practice games, for the page's operations and the terminal."""

from collections.abc import Callable
from typing import NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import saved_games, statistics
from feudbot.play.practice import Practice
from feudbot.play.savegame import SavedGame
from feudbot.play.statistics import GameResult, PlayerRecord
from feudbot.service import storage
from feudbot.steps import Steps, unshown
from feudbot.store import BRANCH, TERMINAL, Documents, UnreadableError

Change = Callable[[Practice], Practice]


class StaleError(FeudbotError):
    """The game is no longer the one that the player was looking at."""


class GameKey(NamedTuple):
    owner: str
    game: str | None  # None is the terminal's current game


CURRENT = GameKey(TERMINAL, None)


def load(key: GameKey) -> Practice | None:
    """None only where the terminal has no current game."""
    with storage.reading() as store:
        return _load(store.of(key.owner), key.game)


def loaded(key: GameKey) -> Practice:
    if (practice := load(key)) is None:
        raise StaleError(Message("no_game"))
    return practice


def at_stage(practice: Practice, stage: str) -> Practice:
    if stage != practice.stage:
        raise StaleError(Message("game_moved_on"))
    return practice


def is_replaced(key: GameKey) -> bool:
    """Whether it is a game of the terminal's that another has followed."""
    with storage.reading() as store:
        current = saved_games.current_id(store.of(TERMINAL))
    return key.owner == TERMINAL and key.game not in (None, current)


def start(owner: str, practice: Practice) -> Practice:
    """Add a game to a browser's. A second request for the same one gives the first."""
    with storage.writing() as store:
        own = store.of(owner)
        if known := own.get(SavedGame, practice.id):
            return known.practice
        saved_games.save(own, practice)
        named = saved_games.give_names(own).get(practice.id)
    return named.practice if named else practice


def begin(practice: Practice) -> SavedGame | None:
    """Make a new game the terminal's current one. Gives the one before it, if that is kept."""
    with storage.writing() as store:
        own = store.of(TERMINAL)
        added, _ = own.merge(SavedGame.of(practice))
        return saved_games.make_current(own, added.id)


def bring_back(game: str) -> SavedGame | None:
    """The same for one of the terminal's earlier games."""
    with storage.writing() as store:
        return saved_games.make_current(store.of(TERMINAL), game)


def change(key: GameKey, step: Change) -> Practice:
    """Take a step in a game, and save it.

    The store is not locked while the step is worked out. If the game changed meanwhile, the step is
    tried again on the game as it then stands.
    """
    while True:
        before = loaded(key)
        if _saved(key, before, after := step(before)):
            return after


def change_steps(key: GameKey, work: Callable[[Practice], Steps[Practice]]) -> Steps[Practice]:
    """The same for long work."""
    while True:
        before = loaded(key)
        after = yield from unshown(work(before))
        if _saved(key, before, after):
            return after


def records(owner: str) -> tuple[list[PlayerRecord], list[str]]:
    """Each player's statistics, and what could not be read. The terminal sees the household's."""
    results, problems = dict[object, GameResult](), list[str]()
    with storage.reading() as store:
        for each in store.owners() if owner == TERMINAL else [owner]:
            found, unread = store.of(each).listed(GameResult)
            # A result that was copied to another browser counts once.
            results |= {(r.id.partition(BRANCH)[0], r.ended, r.players): r for r in found}
            problems += unread.values()
    return statistics.records(results.values()), problems


def reset_records(owner: str) -> None:
    with storage.writing() as store:
        for id in store.of(owner).bodies(GameResult):
            store.of(owner).delete(GameResult, id)


def _load(own: Documents, game: str | None) -> Practice | None:
    if game is not None:
        if (saved := own.get(SavedGame, game)) is None:
            raise FeudbotError(Message("game_deleted"))
        return saved.practice
    try:
        saved = own.get(SavedGame, saved_games.current_id(own) or "")
    except UnreadableError as error:
        raise FeudbotError(Message("game_unreadable", problem=error.message)) from None
    return saved.practice if saved else None


def _saved(key: GameKey, before: Practice, after: Practice) -> bool:
    if after is before:
        return True
    with storage.writing() as store:
        own = store.of(key.owner)
        if _load(own, key.game) != before:
            return False
        saved_games.save(own, after, before)
    return True
