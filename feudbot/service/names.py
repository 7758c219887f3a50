"""The games that were named in the terminal, each kept with a position to know it by."""

from pathlib import Path
from typing import Any

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.games.names import NamedGame, tidied
from feudbot.games.sorting import are_of_one_game
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.rules import Position

FORMAT = 1
MOST_NAMES = 200


def named_games() -> list[NamedGame]:
    """The one that was named last comes last."""
    return storage.read(_file(), FORMAT, from_json, "game_names_unreadable") or []


def name_game(position: Position, name: str) -> str:
    """In place of any name that its game had. Gives the name as it is kept."""
    name = tidied(name)
    if not position.placed:
        raise FeudbotError(Message("game_name_empty_board"))
    with storage.locked("games"):
        others = [game for game in named_games() if not are_of_one_game(game.position, position)]
        if len(others) >= MOST_NAMES:
            raise FeudbotError(Message("game_names_full", most=MOST_NAMES))
        _save([*others, NamedGame(name, position)])
    return name


def forget(name: str) -> None:
    name = tidied(name)
    with storage.locked("games"):
        games = named_games()
        others = [game for game in games if game.name.casefold() != name.casefold()]
        if len(others) == len(games):
            raise FeudbotError(Message("game_name_unknown", name=name))
        _save(others)


def from_json(data: Any) -> list[NamedGame]:
    games = data["games"]
    return [NamedGame(tidied(game["name"]), Position.from_dict(game["position"])) for game in games]


def to_json(games: list[NamedGame]) -> dict[str, Any]:
    return {"games": [{"name": name, "position": position.to_dict()} for name, position in games]}


def _save(games: list[NamedGame]) -> None:
    storage.write(_file(), {"format": FORMAT} | to_json(games))


def _file() -> Path:
    return paths.home() / "games" / "names.json"
