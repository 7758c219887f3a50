"""The archive of the daily puzzles: what each of an owner's deals came to, and their streak."""

from typing import Literal

from msgspec import Struct

from feudbot.play.puzzles import archive, days, free_grid
from feudbot.play.puzzles.best_line import computer_game
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress
from feudbot.service import storage
from feudbot.service.owners import Whose
from feudbot.steps import Steps, paced
from feudbot.store import UnreadableError, decoded
from feudbot.words import Lexicon


class WhichPuzzle(Whose):
    puzzle: Literal["three-plays", "free-grid"]


class PlayedDeal(Struct):
    date: str
    language: str
    level: str | None
    result: Literal["begun", "lost", "unjudged", "helped", "won", "unreadable"]
    score: int | None


class PuzzleArchive(Struct):
    played: list[PlayedDeal]
    current: int  # days won in a row, up to today or yesterday
    longest: int


def results(asked: WhichPuzzle) -> Steps[PuzzleArchive]:
    """Each deal that was `played`, and the `current` and the `longest` streak of days won.

    `helped` is a win with hints, and `unjudged` a game that is not over today's par, and has lost
    its own. A day of Free Grid is `won` by a clean grid.
    """
    return paced(_results(asked.who, asked.puzzle))


def _results(owner: str, puzzle: str) -> Steps[PuzzleArchive]:
    kind = ThreePlaysProgress if puzzle == "three-plays" else FreeGridProgress
    with storage.reading() as store:
        bodies = store.of(owner).bodies(kind)
    played = []
    for id, body in bodies.items():
        language, _, level = id[len("YYYY-MM-DD-") :].partition("-")
        deal = PlayedDeal(id[: len("YYYY-MM-DD")], language, level or None, "unreadable", None)
        try:
            if kind is ThreePlaysProgress:
                deal.result, deal.score = _game_result(decoded(ThreePlaysProgress, id, body))
            elif (progress := decoded(FreeGridProgress, id, body)).grid or progress.best:
                deal.result, deal.score = _grid_result(progress)
            else:
                continue  # it was cleared before it came to anything
        except UnreadableError:
            pass
        played.append(deal)
        yield None
    won = (days.parse_day(deal.date) for deal in played if deal.result == "won")
    return PuzzleArchive(played, *archive.streak(won, days.today()))


def _game_result(progress: ThreePlaysProgress) -> tuple[archive.Result, int]:
    game, deal, own_par = progress.game, progress.deal, progress.par_game
    if game.plays_left:
        return "begun", game.score
    computer = own_par or computer_game(deal, Lexicon.load(deal.language))
    return archive.result_of(game, computer, progress.hints, has_own_par=bool(own_par)), game.score


def _grid_result(progress: FreeGridProgress) -> tuple[archive.Result, int | None]:
    if progress.best:
        return "won", progress.best_score
    deal, grid = progress.deal, free_grid.read_grid(progress.deal, progress.grid)
    if free_grid.faults(deal, grid, Lexicon.load(deal.language)):
        return "begun", None
    return "won", free_grid.tally(deal, grid).score
