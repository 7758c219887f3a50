"""The terminal's puzzles in progress, a file for each deal. The page keeps its own."""

from pathlib import Path
from typing import Any

from feudbot import paths
from feudbot.errors import IllegalMoveError
from feudbot.play import files
from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.forms import grid_json, read_grid, read_turns, turns_json
from feudbot.play.puzzles.free_grid import Grid
from feudbot.play.puzzles.three_plays import ThreePlays

FOLDER = "puzzles"
FORMAT = 1
WAY_OUT = "It is left as it is: move or delete it to start that one anew."


def file_named(kind: str, *name: object) -> Path:
    return paths.home() / FOLDER / kind / f"{'-'.join(map(str, name))}.json"


def load_game(deal: three_plays.Deal) -> ThreePlays:
    def parse(data: Any) -> ThreePlays:
        return ThreePlays.resume(deal, read_turns(data["turns"]))

    return files.read(_game_file(deal), FORMAT, parse, WAY_OUT) or ThreePlays.start(deal)


def save_turn(game: ThreePlays) -> None:
    """Store a game that is one turn further than the stored one."""
    with files.locked(FOLDER):
        if load_game(game.deal).moves != game.moves[:-1]:
            raise IllegalMoveError("That turn was taken in another window.")
        files.write(_game_file(game.deal), {"format": FORMAT, "turns": turns_json(game)})


def load_grid(deal: free_grid.Deal) -> Grid:
    def parse(data: Any) -> Grid:
        return read_grid(deal, data["grid"])

    return files.read(_grid_file(deal), FORMAT, parse, WAY_OUT) or {}


def save_grid(deal: free_grid.Deal, grid: Grid) -> None:
    with files.locked(FOLDER):
        load_grid(deal)  # refuses a file that it would be wrong to replace
        files.write(_grid_file(deal), {"format": FORMAT, "grid": grid_json(grid)})


def _game_file(deal: three_plays.Deal) -> Path:
    return file_named("three-plays", deal.day, deal.language, deal.level)


def _grid_file(deal: free_grid.Deal) -> Path:
    return file_named("free-grid", deal.day, deal.language)
