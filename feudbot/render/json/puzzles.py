"""The puzzles as JSON."""

from typing import TYPE_CHECKING, TypedDict

from feudbot.play.puzzles.free_grid import SIZE, Fault, Grid, GridDeal, GridRows, grid_rows, tally
from feudbot.play.puzzles.three_plays import ThreePlays, ThreePlaysDeal, rules_of
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.rules import Square, spell

if TYPE_CHECKING:
    from feudbot.play.puzzles.best_line import BestLine


class ThreePlaysDealJson(TypedDict):
    date: str
    language: str
    level: str
    tiles: str
    par: int
    computer_score: int
    bonuses: list[str]
    points: dict[str, int]


class LineJson(TypedDict):
    score: int
    moves: list[MoveJson]
    board: list[str]


class BestLineJson(LineJson):
    proven: bool


class AnswersJson(TypedDict):
    computer: LineJson
    best: BestLineJson


class GridDealJson(TypedDict):
    date: str
    language: str
    tiles: list[list[str | int]]


class ScoredGridJson(TypedDict):
    score: int
    bonus: int
    words: list[Json]
    grid: GridRows
    size: int


class FaultJson(TypedDict):
    kind: str
    word: str
    squares: tuple[Square, ...]
    message: str


def three_plays_json(deal: ThreePlaysDeal, computer_score: int) -> ThreePlaysDealJson:
    rules = rules_of(deal.language)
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


def line_json(game: ThreePlays) -> LineJson:
    return {
        "score": game.score,
        "moves": [move_json(move) for move in game.moves],
        "board": [spell(row) for row in game.position.board],
    }


def answers_json(computer: ThreePlays, best: "BestLine") -> AnswersJson:
    return {
        "computer": line_json(computer),
        "best": {**line_json(best.game), "proven": best.proven},
    }


def free_grid_json(deal: GridDeal) -> GridDealJson:
    tiles: list[list[str | int]] = [[tile.letter, tile.value] for tile in deal.tiles]
    return {"date": deal.day.isoformat(), "language": deal.language, "tiles": tiles}


def scored_grid_json(deal: GridDeal, grid: Grid) -> ScoredGridJson:
    scored = tally(deal, grid)
    words = [
        {"word": w.text, "squares": w.squares, "sum": w.total, "factor": w.factor, "score": w.score}
        for w in scored.words
    ]
    return {
        "score": scored.score,
        "bonus": scored.bonus,
        "words": words,
        "grid": grid_rows(grid),
        "size": SIZE,
    }


def fault_json(fault: Fault) -> FaultJson:
    return {
        "kind": fault.kind,
        "word": fault.word,
        "squares": fault.squares,
        "message": fault.message,
    }
