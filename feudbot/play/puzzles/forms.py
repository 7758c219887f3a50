"""The puzzles' JSON, for scripts, the page and the stored files. Add keys, but change none."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from feudbot.errors import IllegalMoveError
from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.free_grid import Fault, Grid, Tally, Tile, tally
from feudbot.play.puzzles.three_plays import ThreePlays
from feudbot.render.forms import Json, move_json
from feudbot.rules import Placement, spell

if TYPE_CHECKING:
    from feudbot.play.puzzles.best_line import BestLine


def three_plays_json(deal: three_plays.Deal, computer_score: int) -> Json:
    rules = three_plays.rules_of(deal.language)
    return {
        "date": deal.day.isoformat(),
        "language": deal.language,
        "level": deal.level,
        "tiles": spell(deal.tiles),
        "par": deal.par(computer_score),
        "computer_score": computer_score,
        "bonuses": list(rules.bonuses),
        "points": dict(zip(rules.tiles.letters, rules.tiles.points, strict=True)),
    }


def line_json(game: ThreePlays) -> Json:
    return {
        "score": game.score,
        "moves": [move_json(move) for move in game.moves],
        "board": [spell(row) for row in game.position.board],
    }


def answers_json(computer: ThreePlays, best: "BestLine") -> Json:
    return {"computer": line_json(computer), "best": line_json(best.game) | {"proven": best.proven}}


def turns_json(game: ThreePlays) -> list[Any]:
    return [move_json(move)["placements"] for move in game.moves]


def read_turns(turns: Iterable[Any]) -> list[list[Placement]]:
    return [[(int(row), int(column), str(tile)) for row, column, tile in turn] for turn in turns]


def free_grid_json(deal: free_grid.Deal) -> Json:
    tiles = [list(tile) for tile in deal.tiles]
    return {"date": deal.day.isoformat(), "language": deal.language, "tiles": tiles}


def grid_json(grid: Grid) -> list[Any]:
    return [[*square, *tile] for square, tile in sorted(grid.items())]


def read_grid(deal: free_grid.Deal, tiles: Iterable[Any]) -> Grid:
    """From `[row, column, letter, value]` for each tile. Refuses tiles that are not the day's."""
    laid = [((int(row), int(at)), Tile(str(x), int(value))) for row, at, x, value in tiles]
    if len(grid := dict(laid)) < len(laid):
        raise IllegalMoveError("Two tiles lie on the same square.")
    tally(deal, grid)
    return grid


def tally_json(scored: Tally) -> Json:
    words = [
        {"word": w.text, "squares": w.squares, "sum": w.total, "factor": w.factor, "score": w.score}
        for w in scored.words
    ]
    return {"score": scored.score, "bonus": scored.bonus, "words": words}


def scored_grid_json(deal: free_grid.Deal, grid: Grid) -> Json:
    return tally_json(tally(deal, grid)) | {"grid": grid_json(grid)}


def fault_json(fault: Fault) -> Json:
    return fault._asdict() | {"message": str(fault)}
