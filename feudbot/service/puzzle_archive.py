"""The archive of the daily puzzles, worked out from the progress that a browser has kept."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.play.puzzles import archive, days, free_grid
from feudbot.render.json.advice import Json
from feudbot.service.puzzles import Arranged, GameSoFar
from feudbot.service.request import Request
from feudbot.words import Lexicon, NotDownloadedError

MOST_DEALS = 50  # in one request, so that none keeps a phone busy for long


class KeptDeals(Request):
    deals: Annotated[
        tuple[Json, ...],
        Meta(
            max_length=MOST_DEALS,
            description="Each as `three-plays` or `free-grid/score` takes it, with any `best`.",
        ),
    ]


class DaysWon(Request):
    dates: Annotated[tuple[str, ...], Meta(description="YYYY-MM-DD, in any order.")]


class ResultJson(TypedDict):
    result: Literal["begun", "lost", "unjudged", "helped", "won", "unreadable"]
    score: int | None


class ResultsJson(TypedDict):
    results: list[ResultJson]


class StreakJson(TypedDict):
    current: int
    longest: int


def three_plays_results(asked: KeptDeals) -> ResultsJson:
    """Whether each game is `begun`, `lost`, `helped` (won with hints), `won` or `unreadable`.

    A finished game without `computer_turns` is `unjudged` where it is not over today's par.
    """
    return _results(asked.deals, _game_result)


def free_grid_results(asked: KeptDeals) -> ResultsJson:
    """A day with a clean grid is `won`, with its best score. Else `begun` or `unreadable`."""
    return _results(asked.deals, _grid_result)


def streak(asked: DaysWon) -> StreakJson:
    """The days in a row, up to today or yesterday, and the most that there have been."""
    found = archive.streak(map(days.parse_day, asked.dates), days.today())
    return {"current": found.current, "longest": found.longest}


def _results(deals: Iterable[Json], result: Callable[[Json], ResultJson]) -> ResultsJson:
    def or_unreadable(kept: Json) -> ResultJson:
        try:
            return result(kept)
        except NotDownloadedError:  # the phone will fetch the list, and ask again
            raise
        except FeudbotError:
            return {"result": "unreadable", "score": None}

    return {"results": [*map(or_unreadable, deals)]}


def _game_result(kept: Json) -> ResultJson:
    try:
        so_far = GameSoFar.from_dict(kept)
        computer = so_far.computer()
    except FeudbotError:  # a damaged par is no reason to lose the game
        so_far = GameSoFar.from_dict(kept | {"computer_turns": None})
        computer = so_far.computer()
    game = so_far.game()
    has_own_par = so_far.computer_turns is not None
    result = archive.result_of(game, computer, so_far.hints, has_own_par=has_own_par)
    return {"result": result, "score": game.score}


def _grid_result(kept: Json) -> ResultJson:
    if kept.get("best"):  # it was clean when it was kept, and stands even if a word is banned since
        deal, grid = Arranged.from_dict(kept | {"grid": kept["best"]}).laid()
    else:
        deal, grid = Arranged.from_dict(kept).laid()
        if free_grid.faults(deal, grid, Lexicon.load(deal.language)):
            return {"result": "begun", "score": None}
    return {"result": "won", "score": free_grid.tally(deal, grid).score}
