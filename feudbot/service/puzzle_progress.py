"""Keeping an owner's progress in the puzzles, for the page's operations and the terminal.

With no owner nothing is read or filed, and the progress is whatever the request says.
"""

from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.puzzles import top_five
from feudbot.play.puzzles.archive import is_unjudged
from feudbot.play.puzzles.best_line import computer_game
from feudbot.play.puzzles.free_grid import Grid, GridDeal, grid_rows, judge
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress, id_of
from feudbot.play.puzzles.three_plays import ThreePlays
from feudbot.rules import Move
from feudbot.service import storage
from feudbot.store import HOUSEHOLD, UnreadableError
from feudbot.words import Lexicon

Progress = TypeVar("Progress", ThreePlaysProgress, FreeGridProgress)


def opened(owner: str | None, given: Progress) -> tuple[Progress, str | None]:
    """The stored progress merged with `given`, and a warning if it is damaged."""
    if owner is None:
        return given, None
    try:
        with storage.reading() as store:
            stored = store.of(owner).get(type(given), given.id)
    except UnreadableError as error:
        if error.is_later:
            raise
        return given, Message("puzzle_begun_anew", problem=error.message)
    return stored.merged(given) if stored else given, None


def filed(owner: str | None, given: Progress) -> Progress:
    """It is merged, so a step that is sent twice, or from a stale window, does no harm."""
    if owner is None:
        return given
    with storage.writing() as store:
        return store.of(owner).merge(given)[0]


def with_par(
    owner: str | None, progress: ThreePlaysProgress, lexicon: Lexicon
) -> tuple[ThreePlaysProgress, ThreePlays]:
    """The progress, and the computer's game that sets its par.

    A game that was stored without one gets today's, unless that would make it a lost game.
    """
    if progress.par_game:
        return progress, progress.par_game
    computer = computer_game(progress.deal, lexicon)
    if is_unjudged(progress.game, computer):
        return progress, computer
    progress = replace(progress, computer=computer.turns)
    if progress.turns:
        with suppress(FeudbotError):  # a game in a store that is full can still be looked at
            filed(owner, progress)
    return progress, computer


def play(
    owner: str | None, progress: ThreePlaysProgress, move: Move, computer: ThreePlays
) -> ThreePlaysProgress:
    """If another window has taken this turn, its game stands."""
    turns = progress.game.after(move).turns
    return filed(owner, replace(progress, turns=turns, computer=computer.turns))


def count_hint(owner: str | None, progress: ThreePlaysProgress) -> ThreePlaysProgress:
    """Only the count is filed with it, as par is fixed by the first play and not by a hint."""
    computer = progress.computer if progress.turns else None
    return filed(owner, replace(progress, hints=progress.hints + 1, computer=computer))


def keep_grid(owner: str, deal: GridDeal, grid: Grid) -> None:
    """In place of the grid that was there. The best one stays."""
    with storage.writing() as store:
        own, id = store.of(owner), id_of(deal)
        before = own.get_to_replace(FreeGridProgress, id) or FreeGridProgress(id=id, grid=())
        if (after := replace(before, grid=grid_rows(grid))) != before:
            own.put(after)


def keep_if_best(owner: str | None, deal: GridDeal, clean: Grid) -> FreeGridProgress:
    return filed(owner, FreeGridProgress(id=id_of(deal), grid=(), best=grid_rows(clean)))


def hand_in(deal: GridDeal, grid: Grid, name: str, lexicon: Lexicon) -> top_five.Placing:
    name = top_five.screen_name(name)
    judge(deal, grid, lexicon)
    with storage.writing() as store:
        return top_five.hand_in(store.of(HOUSEHOLD), deal, grid, name)


def standings(deal: GridDeal) -> top_five.Standings:
    with storage.reading() as store:
        return top_five.standings(store.of(HOUSEHOLD), deal)
