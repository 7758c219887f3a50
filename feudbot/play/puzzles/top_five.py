"""The household's best Free Grid scores of each day."""

import unicodedata
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play.names import JOINER, is_visible
from feudbot.play.puzzles import days, free_grid
from feudbot.play.puzzles.free_grid import Grid, GridDeal, GridRows, grid_rows, read_grid, tally
from feudbot.play.puzzles.progress import grid_deal, id_of
from feudbot.store import Document, Documents, UnreadableError

PLACES = 5
LONGEST_NAME = 20
_DAYS_OF_WINNERS = 7


class Entry(NamedTuple):
    name: str
    score: int
    grid: Grid


class SavedEntry(Struct, frozen=True):
    name: str
    grid: GridRows


class TopFive(Document, frozen=True, kw_only=True):
    """The best first. Of equal scores, the earlier one stays ahead."""

    KIND = "top_five"

    top: Annotated[tuple[SavedEntry, ...], Meta(max_length=PLACES)]

    @cached_property
    def entries(self) -> list[Entry]:
        deal = grid_deal(self.id)
        named = ((screen_name(saved.name), read_grid(deal, saved.grid)) for saved in self.top)
        return [Entry(name, tally(deal, grid).score, grid) for name, grid in named]

    def check(self) -> None:
        _ = self.entries

    def merged(self, theirs: Self) -> Self:
        """The best five of both, with one place for each name."""
        best: dict[str, SavedEntry] = {}
        for entry in sorted(self.entries + theirs.entries, key=lambda entry: -entry.score):
            best.setdefault(entry.name.casefold(), SavedEntry(entry.name, grid_rows(entry.grid)))
        return replace(self, top=tuple(best.values())[:PLACES])


@dataclass(frozen=True)
class Placing:
    """What handing in a grid came to."""

    # ranked, not_improved, outside (the top five), closed (not today's deal) or in_time (for it)
    outcome: str
    rank: int | None = None  # the name's place, from 1


def screen_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name.strip(JOINER)) <= len(name) <= LONGEST_NAME:
        raise FeudbotError(Message("screen_name_length", most=LONGEST_NAME))
    if not is_visible(name):
        raise FeudbotError(Message("screen_name_control"))
    return name


def hand_in(household: Documents, deal: GridDeal, grid: Grid, name: str) -> Placing:
    """Enter a clean grid, if it is today's and the best so far under that name.

    A grid that already stands under that name gets its place again, even after midnight, since the
    first answer may have been lost.
    """
    own = TopFive(id=id_of(deal), top=(SavedEntry(screen_name(name), grid_rows(grid)),))
    [new] = own.entries
    if deal.day != days.today():  # an earlier day's winning grid is there to be copied
        top = _entries(household, deal)
        return Placing("in_time", top.index(new) + 1) if new in top else Placing("closed")
    for rank, entry in enumerate(household.merge(own)[0].entries, 1):
        if entry.name.casefold() == new.name.casefold():
            return Placing("ranked" if entry == new else "not_improved", rank)
    return Placing("outside")


class Standings(NamedTuple):
    top: list[Entry]
    winners: list[tuple[GridDeal, Entry]]  # of the seven days before today, the latest first
    problems: list[str]  # with days that could not be read


def standings(household: Documents, deal: GridDeal) -> Standings:
    """One unreadable day hides no other."""
    problems: dict[str, None] = {}

    def readable(deal: GridDeal) -> list[Entry]:
        try:
            return _entries(household, deal)
        except UnreadableError as error:
            problems[error.message] = None
            return []

    week = (days.today() - timedelta(days=ago + 1) for ago in range(_DAYS_OF_WINNERS))
    deals = (free_grid.deal(day, deal.language) for day in week)
    winners = [(earlier, top[0]) for earlier in deals if (top := readable(earlier))]
    return Standings(readable(deal), winners, list(problems))


def _entries(household: Documents, deal: GridDeal) -> list[Entry]:
    found = household.get(TopFive, id_of(deal))
    return found.entries if found else []
