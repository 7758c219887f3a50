"""The games that were named in the terminal, each kept with a position to know it by."""

from functools import cached_property
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.games.names import NamedGame, name_of, tidied
from feudbot.games.sorting import are_of_one_game
from feudbot.messages import Message
from feudbot.rules import Position
from feudbot.service import storage
from feudbot.store import TERMINAL, Document

NAMES_ID = "names"


class SavedName(Struct, frozen=True):
    name: str
    position: dict[str, Any]


class GameNames(Document, frozen=True, kw_only=True):
    KIND = "game_names"

    id: str = NAMES_ID
    games: tuple[SavedName, ...]  # the one that was named last comes last

    @cached_property
    def named(self) -> list[NamedGame]:
        return [NamedGame(tidied(g.name), Position.from_dict(g.position)) for g in self.games]

    def check(self) -> None:
        _ = self.named

    def merged(self, theirs: Self) -> Self:
        """A game that has a name here keeps it."""
        new = [game for game in theirs.named if not name_of(self.named, game.position)]
        return replace(self, games=_saved(new).games + self.games)


_NO_NAMES = GameNames(games=())


def named_games() -> list[NamedGame]:
    with storage.reading() as store:
        return (store.of(TERMINAL).get(GameNames, NAMES_ID) or _NO_NAMES).named


def name_game(position: Position, name: str) -> str:
    """In place of any name that its game had. Gives the name as it is kept."""
    name = tidied(name)
    if not position.placed:
        raise FeudbotError(Message("game_name_empty_board"))
    with storage.writing() as store:
        own = store.of(TERMINAL)
        games = (own.get_to_replace(GameNames, NAMES_ID) or _NO_NAMES).named
        others = [game for game in games if not are_of_one_game(game.position, position)]
        own.put(_saved([*others, NamedGame(name, position)]))
    return name


def forget(name: str) -> None:
    name = tidied(name)
    with storage.writing() as store:
        own = store.of(TERMINAL)
        games = (own.get(GameNames, NAMES_ID) or _NO_NAMES).named
        others = [game for game in games if game.name.casefold() != name.casefold()]
        if len(others) == len(games):
            raise FeudbotError(Message("game_name_unknown", name=name))
        own.put(_saved(others))


def _saved(games: list[NamedGame]) -> GameNames:
    return GameNames(games=tuple(SavedName(name, position.to_dict()) for name, position in games))
