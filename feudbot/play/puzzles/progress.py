"""A player's progress in one deal of a puzzle, as a document."""

from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from feudbot.play.puzzles import days, free_grid, three_plays
from feudbot.play.puzzles.free_grid import GridDeal, GridRows, read_grid, tally
from feudbot.play.puzzles.three_plays import PLAYS, ThreePlays, ThreePlaysDeal
from feudbot.rules import Placement
from feudbot.store import Document, require

Turns = tuple[tuple[Placement, ...], ...]  # no tiles are a pass


def id_of(deal: ThreePlaysDeal | GridDeal) -> str:
    """Such as `2027-03-14-da-easy`, or for a grid `2027-03-14-da`."""
    level = f"-{deal.level}" if isinstance(deal, ThreePlaysDeal) else ""
    return f"{deal.day}-{deal.language}{level}"


def grid_deal(id: str) -> GridDeal:
    day, _, language = id.rpartition("-")
    deal = free_grid.deal(days.parse_day(day), language)
    require(id_of(deal) == id)
    return deal


class ThreePlaysProgress(Document, frozen=True, kw_only=True):
    KIND = "three_plays"

    turns: Turns
    computer: Turns | None = None  # the game that set par, which a new word list must not change
    hints: Annotated[int, Meta(ge=0, le=10**6)] = 0

    @cached_property
    def deal(self) -> ThreePlaysDeal:
        rest, _, level = self.id.rpartition("-")
        day, _, language = rest.rpartition("-")
        return three_plays.deal(days.parse_day(day), language, level)

    @cached_property
    def game(self) -> ThreePlays:
        return ThreePlays.resume(self.deal, self.turns)

    @cached_property
    def par_game(self) -> ThreePlays | None:
        return None if self.computer is None else ThreePlays.resume(self.deal, self.computer)

    def check(self) -> None:
        require(id_of(self.game.deal) == self.id)
        require(self.par_game is None or not self.par_game.plays_left)

    def merged(self, theirs: Self) -> Self:
        """The game with more turns stands, with the higher count of hints.

        Another game of the same deal changes nothing in one that is over here.
        """
        if len(self.turns) == PLAYS and theirs.turns != self.turns:
            return self
        further, other = (theirs, self) if len(theirs.turns) > len(self.turns) else (self, theirs)
        hints = max(self.hints, theirs.hints)
        # A finished game that has lost its par must not be judged by that of another game.
        may_share_par = len(further.turns) < PLAYS or further.turns == other.turns
        computer = further.computer or (other.computer if may_share_par else None)
        return replace(further, computer=computer, hints=hints)


class FreeGridProgress(Document, frozen=True, kw_only=True):
    KIND = "free_grid"

    grid: GridRows
    best: GridRows = ()  # it was clean when it was kept, and stands even if a word is banned since

    @cached_property
    def deal(self) -> GridDeal:
        return grid_deal(self.id)

    @property
    def best_score(self) -> int:
        return tally(self.deal, read_grid(self.deal, self.best)).score

    def check(self) -> None:
        read_grid(self.deal, self.grid)
        read_grid(self.deal, self.best)

    def merged(self, theirs: Self) -> Self:
        """A grid that is being laid here stands, and so does the best with more points."""
        best = theirs.best if theirs.best_score > self.best_score else self.best
        return replace(self, grid=self.grid or theirs.grid, best=best)
