"""The terminal's puzzles in progress, a file for each deal. The page keeps its own."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from feudbot import paths
from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.free_grid import Grid, grid_json, read_grid
from feudbot.play.puzzles.three_plays import ThreePlays

FOLDER = "puzzles"
FORMAT = 1
UNREADABLE = "puzzle_unreadable"


def file_named(kind: str, *name: object) -> Path:
    return paths.home() / FOLDER / kind / f"{'-'.join(map(str, name))}.json"


def load_game(deal: three_plays.ThreePlaysDeal) -> ThreePlays:
    return _stored(deal).get("turns") or ThreePlays.start(deal)


def save_turn(game: ThreePlays, computer: ThreePlays | None = None) -> None:
    """Store a game that is one turn further than the stored one, and the game that set its par."""
    with storage.locked(FOLDER):
        if load_game(game.deal).moves != game.moves[:-1]:
            raise IllegalMoveError(Message("turn_taken_elsewhere"))
        first = {"computer": computer} if computer else {}
        _store(game.deal, first | _stored(game.deal) | {"turns": game})


def kept_computer(computer: ThreePlays) -> ThreePlays:
    """The game that set par when the player began. One that has none yet gets this one."""
    if "computer" not in (games := _stored(computer.deal)) and games:
        with suppress(OSError), storage.locked(FOLDER):  # a read-only game can still be looked at
            _store(computer.deal, games := {"computer": computer} | _stored(computer.deal))
    return games.get("computer", computer)


def _stored(deal: three_plays.ThreePlaysDeal) -> dict[str, ThreePlays]:
    """The player's game under `turns`, and the computer's."""

    def game(turns: Any) -> ThreePlays:
        laid = [[(int(r), int(c), str(tile)) for r, c, tile in turn] for turn in turns]
        return ThreePlays.resume(deal, laid)

    def parse(data: Any) -> dict[str, ThreePlays]:
        return {key: game(data[key]) for key in ("turns", *{"computer"} & data.keys())}

    return storage.read(_game_file(deal), FORMAT, parse, UNREADABLE) or {}


def _store(deal: three_plays.ThreePlaysDeal, games: dict[str, ThreePlays]) -> None:
    turns = {key: game.turns for key, game in games.items()}
    storage.write(_game_file(deal), {"format": FORMAT, **turns})


def load_grid(deal: free_grid.GridDeal) -> Grid:
    def parse(data: Any) -> Grid:
        return read_grid(deal, data["grid"])

    return storage.read(_grid_file(deal), FORMAT, parse, UNREADABLE) or {}


def save_grid(deal: free_grid.GridDeal, grid: Grid) -> None:
    with storage.locked(FOLDER):
        load_grid(deal)  # refuses a file that it would be wrong to replace
        storage.write(_grid_file(deal), {"format": FORMAT, "grid": grid_json(grid)})


def _game_file(deal: three_plays.ThreePlaysDeal) -> Path:
    return file_named("three-plays", deal.day, deal.language, deal.level)


def _grid_file(deal: free_grid.GridDeal) -> Path:
    return file_named("free-grid", deal.day, deal.language)
