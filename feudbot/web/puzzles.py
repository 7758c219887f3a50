"""The daily puzzles. The browser keeps each player's progress, and sends it with every request."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from feudbot.errors import IllegalMoveError
from feudbot.play.puzzles import days, free_grid, three_plays, top_five
from feudbot.play.puzzles.best_line import best_line, computer_game, top_move
from feudbot.play.puzzles.grid_bot import bot_grid
from feudbot.play.puzzles.levels import DEFAULT_LEVEL
from feudbot.play.puzzles.three_plays import PLAYS, ThreePlays
from feudbot.render.json import puzzles as forms
from feudbot.render.json.advice import Json, move_json
from feudbot.rules import RACK_SIZE, Placement, TileSet, spell
from feudbot.service import settings
from feudbot.web.queues import searches
from feudbot.words import Lexicon

router = APIRouter(prefix="/api/puzzle", tags=["puzzles"])
Answer = TypeVar("Answer")
Turn = Annotated[list[Placement], Field(max_length=RACK_SIZE)]


class Day(BaseModel):
    date: str | None = Field(None, description="YYYY-MM-DD. Left out, it is today.")
    language: str | None = Field(None, description="Left out, the one last used, or English.")

    def tiles(self) -> TileSet:
        return TileSet.of(self.language or settings.last_language() or "en")

    def grid_deal(self) -> free_grid.GridDeal:
        return free_grid.deal(days.parse_day(self.date), self.tiles().language)


class Level(Day):
    level: str = DEFAULT_LEVEL

    def deal(self) -> three_plays.ThreePlaysDeal:
        return three_plays.deal(days.parse_day(self.date), self.tiles().language, self.level)


class Game(Level):
    turns: list[Turn] = Field([], max_length=PLAYS, description="Those so far. [] is a pass.")

    def game(self) -> ThreePlays:
        return ThreePlays.resume(self.deal(), self.turns)


class Play(Game):
    placements: Turn


class Arranged(Day):
    grid: list[tuple[int, int, str, int]] = Field(description="Row, column, letter and value.")

    def laid(self) -> tuple[free_grid.GridDeal, free_grid.Grid]:
        deal = self.grid_deal()
        return deal, free_grid.read_grid(deal, self.grid)


class HandedIn(Arranged):
    name: str


@router.post("/today")
def today(asked: Day) -> Json:
    """The day and language to play, and the time to midnight. A given language is remembered."""
    day, language = days.parse_day(asked.date), asked.tiles().language
    if asked.language:
        settings.remember_language(language)
    clock = {"today": days.today().isoformat(), "seconds_left": days.seconds_left()}
    return {"date": day.isoformat(), "language": language} | clock


@router.post("/three-plays")
def three_plays_game(asked: Game) -> Json:
    """The deal, and the game after these turns."""
    return _game_json(asked.game())


@router.post("/three-plays/preview")
def three_plays_preview(asked: Play) -> Json:
    """The `move` that these tiles would make, or the `reason` why they make none."""
    game = asked.game()
    try:
        move = game.judge(asked.placements, Lexicon.load(game.deal.language))
    except IllegalMoveError as error:
        return {"move": None, "reason": str(error)}
    return {"move": move_json(move), "reason": None}


@router.post("/three-plays/play")
def three_plays_play(asked: Play) -> Json:
    """The game after one more turn."""
    game = asked.game()
    return _game_json(game.after(game.judge(asked.placements, Lexicon.load(game.deal.language))))


@router.post("/three-plays/hint")
def three_plays_hint(asked: Game) -> Json:
    """The top-scoring move."""
    game = asked.game()
    game.check_open()
    return move_json(top_move(game, Lexicon.load(game.deal.language)))


@router.get("/three-plays/answers")
async def three_plays_answers(request: Request, asked: Annotated[Level, Query()]) -> Json:
    """The computer's game, and the best one."""
    deal = asked.deal()

    def answers(_stop: object) -> Json:
        return forms.answers_json(_solved(computer_game, deal), _solved(best_line, deal))

    return await searches.run(request, answers)


@router.get("/free-grid")
def free_grid_deal(asked: Annotated[Day, Query()]) -> Json:
    """The day's tiles."""
    return forms.free_grid_json(asked.grid_deal())


@router.post("/free-grid/score")
def free_grid_score(asked: Arranged) -> Json:
    """The running score, with the words unchecked."""
    return forms.scored_grid_json(*asked.laid())


@router.post("/free-grid/check")
def free_grid_check(asked: Arranged) -> Json:
    """What keeps the grid from being handed in."""
    deal, grid = asked.laid()
    found = free_grid.faults(deal, grid, Lexicon.load(deal.language))
    return {"faults": [forms.fault_json(fault) for fault in found]}


@router.post("/free-grid/hand-in")
def free_grid_hand_in(asked: HandedIn) -> Json:
    """Judge and score a grid, and enter it in today's top five."""
    deal, grid = asked.laid()
    result = top_five.hand_in(deal, grid, asked.name, Lexicon.load(deal.language))
    return forms.scored_grid_json(deal, grid) | {"outcome": result.outcome, "rank": result.rank}


@router.get("/free-grid/standings")
def free_grid_standings(asked: Annotated[Day, Query()]) -> Json:
    """The day's top five, and the winning grids of the seven days before today."""
    standings = top_five.standings(asked.grid_deal())
    winners = [
        {"date": deal.day.isoformat(), "name": entry.name}
        | forms.scored_grid_json(deal, entry.grid)
        for deal, entry in standings.winners
    ]
    top = [{"name": entry.name, "score": entry.score} for entry in standings.top]
    return {"top": top, "winners": winners, "problems": standings.problems}


@router.get("/free-grid/bot")
async def free_grid_bot(request: Request, asked: Annotated[Day, Query()]) -> Json:
    """The bot's grid."""
    deal = asked.grid_deal()
    grid = await searches.run(request, lambda _stop: _solved(bot_grid, deal))
    return forms.scored_grid_json(deal, grid)


def _game_json(game: ThreePlays) -> Json:
    deal = forms.three_plays_json(game.deal, _solved(computer_game, game.deal).score)
    now = {"rack": spell(game.position.rack), "turns": game.turns}
    return deal | forms.line_json(game) | now


def _solved(solve: Callable[[Any, Lexicon], Answer], deal: Any) -> Answer:
    """Worked out once for each deal and word list."""
    lexicon = Lexicon.load(deal.language)
    known = _answers_for(deal, lexicon.fingerprint, lexicon.allowed, lexicon.banned)
    if solve not in known:
        known[solve] = solve(deal, lexicon)
    answer: Answer = known[solve]
    return answer


@lru_cache(maxsize=64)
def _answers_for(*_deal_and_words: object) -> dict[object, Any]:
    return {}
