"""The terminal's puzzles in progress, a file for each deal. The page keeps its own."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from feudbot import paths
from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.archive import is_unjudged
from feudbot.play.puzzles.free_grid import Grid, grid_json, read_grid
from feudbot.play.puzzles.three_plays import ThreePlays

FOLDER = "puzzles"
FORMAT = 1
UNREADABLE = "puzzle_unreadable"


def file_named(kind: str, *name: object) -> Path:
    return paths.home() / FOLDER / kind / f"{'-'.join(map(str, name))}.json"


class _Kept(NamedTuple):
    game: ThreePlays
    computer: ThreePlays | None = None  # whose score set par
    hints: int = 0


def load_game(deal: three_plays.ThreePlaysDeal) -> ThreePlays:
    return _kept(deal).game


def hints_taken(deal: three_plays.ThreePlaysDeal) -> int:
    return _kept(deal).hints


def has_own_par(deal: three_plays.ThreePlaysDeal) -> bool:
    return _kept(deal).computer is not None


def save_turn(game: ThreePlays, computer: ThreePlays | None = None) -> None:
    """Store a game that is one turn further than the stored one, and the game that set its par."""
    with storage.locked(FOLDER):
        kept = _kept(game.deal)
        if kept.game.moves != game.moves[:-1]:
            raise IllegalMoveError(Message("turn_taken_elsewhere"))
        _store(kept._replace(game=game, computer=kept.computer or computer))


def count_hint(deal: three_plays.ThreePlaysDeal) -> None:
    with storage.locked(FOLDER):
        kept = _kept(deal)
        if kept.game.plays_left:  # or another window has finished it without
            _store(kept._replace(hints=kept.hints + 1))


def kept_computer(computer: ThreePlays) -> ThreePlays:
    """The game that set par when the player began. One that has none yet gets this one, unless that
    would turn a finished game into a lost one.
    """
    kept = _kept(computer.deal)
    if kept.game.moves and not kept.computer and not is_unjudged(kept.game, computer):
        with suppress(OSError), storage.locked(FOLDER):  # a read-only game can still be looked at
            kept = _kept(computer.deal)
            _store(kept._replace(computer=kept.computer or computer))
    return kept.computer or computer


def _kept(deal: three_plays.ThreePlaysDeal) -> _Kept:
    def game(turns: Any) -> ThreePlays:
        laid = [[(int(r), int(c), str(tile)) for r, c, tile in turn] for turn in turns]
        return ThreePlays.resume(deal, laid)

    def parse(data: Any) -> _Kept:
        computer = game(data["computer"]) if "computer" in data else None
        return _Kept(game(data["turns"]), computer, int(data.get("hints", 0)))

    stored = storage.read(_game_file(deal), FORMAT, parse, UNREADABLE)
    return stored or _Kept(ThreePlays.start(deal))


def _store(kept: _Kept) -> None:
    data: dict[str, Any] = {"format": FORMAT, "turns": kept.game.turns}
    if kept.computer:
        data["computer"] = kept.computer.turns
    if kept.hints:
        data["hints"] = kept.hints
    storage.write(_game_file(kept.game.deal), data)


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
