"""The puzzles' JSON, for scripts, the page and the stored files. Add keys, but change none."""

from typing import TYPE_CHECKING

from feudbot.play.puzzles import free_grid, three_plays
from feudbot.play.puzzles.free_grid import Fault, Grid, Tally, grid_json, tally
from feudbot.play.puzzles.three_plays import ThreePlays
from feudbot.render.json.advice import Json, move_json
from feudbot.rules import spell

if TYPE_CHECKING:
    from feudbot.play.puzzles.best_line import BestLine


def three_plays_json(deal: three_plays.ThreePlaysDeal, computer_score: int) -> Json:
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


def free_grid_json(deal: free_grid.GridDeal) -> Json:
    tiles = [list(tile) for tile in deal.tiles]
    return {"date": deal.day.isoformat(), "language": deal.language, "tiles": tiles}


def tally_json(scored: Tally) -> Json:
    words = [
        {"word": w.text, "squares": w.squares, "sum": w.total, "factor": w.factor, "score": w.score}
        for w in scored.words
    ]
    return {"score": scored.score, "bonus": scored.bonus, "words": words}


def scored_grid_json(deal: free_grid.GridDeal, grid: Grid) -> Json:
    return tally_json(tally(deal, grid)) | {"grid": grid_json(grid)}


def fault_json(fault: Fault) -> Json:
    return fault._asdict() | {"message": str(fault)}
