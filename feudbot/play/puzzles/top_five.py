"""The household's best Free Grid scores of each day."""

import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.play.names import JOINER, is_visible
from feudbot.play.puzzles import days, free_grid
from feudbot.play.puzzles.free_grid import Grid, GridDeal, Tally, grid_json, judge, read_grid, tally
from feudbot.play.puzzles.progress import FOLDER, FORMAT, UNREADABLE, file_named

PLACES = 5
LONGEST_NAME = 20
_DAYS_OF_WINNERS = 7


class Entry(NamedTuple):
    name: str
    score: int
    grid: Grid


@dataclass(frozen=True)
class Placing:
    """What handing in a grid came to."""

    tally: Tally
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


def top_five(deal: GridDeal) -> list[Entry]:
    """The best first. Of equal scores, the earlier one stays ahead."""
    return storage.read(_file(deal), FORMAT, partial(from_json, deal), UNREADABLE) or []


def from_json(deal: GridDeal, data: Any) -> list[Entry]:
    def entry(stored: Any) -> Entry:
        grid = read_grid(deal, stored["grid"])
        return Entry(screen_name(str(stored["name"])), tally(deal, grid).score, grid)

    return [*map(entry, data["top"])]


def to_json(top: list[Entry]) -> dict[str, Any]:
    return {"format": FORMAT, "top": [{"name": e.name, "grid": grid_json(e.grid)} for e in top]}


def best_of(entries: list[Entry]) -> list[Entry]:
    """The top five of these, with one place for each name."""
    best: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: -entry.score):
        best.setdefault(entry.name.casefold(), entry)
    return [*best.values()][:PLACES]


def hand_in(
    deal: GridDeal, grid: Grid, name: str, words: Container[str], *, repeatable: bool = False
) -> Placing:
    """Judge a grid, and keep it if it is today's and the best so far under that name.

    If `repeatable`, a grid that already stands under that name gets its place again, even after
    midnight, since the first answer may have been lost.
    """
    name, scored = screen_name(name), judge(deal, grid, words)
    new = Entry(name, scored.score, grid)
    if deal.day != days.today():  # an earlier day's winning grid is there to be copied
        if repeatable and new in (top := top_five(deal)):
            return Placing(scored, "in_time", top.index(new) + 1)
        return Placing(scored, "closed")
    with storage.locked(FOLDER):
        top = top_five(deal)
        for rank, entry in enumerate(top, 1):
            if entry.name.casefold() == name.casefold() and entry.score >= new.score:
                return Placing(
                    scored, "ranked" if repeatable and entry == new else "not_improved", rank
                )
        top = best_of([*top, new])
        if new not in top:
            return Placing(scored, "outside")
        storage.write(_file(deal), to_json(top))
    return Placing(scored, "ranked", top.index(new) + 1)


class Standings(NamedTuple):
    top: list[Entry]
    winners: list[tuple[GridDeal, Entry]]  # of the seven days before today, the latest first
    problems: list[str]  # files that could not be read


def standings(deal: GridDeal) -> Standings:
    """One day's unreadable file hides no other day."""
    problems: dict[str, None] = {}

    def readable(deal: GridDeal) -> list[Entry]:
        try:
            return top_five(deal)
        except storage.UnreadableError as error:
            problems[error.message] = None
            return []

    week = (days.today() - timedelta(days=ago + 1) for ago in range(_DAYS_OF_WINNERS))
    deals = (free_grid.deal(day, deal.language) for day in week)
    winners = [(earlier, top[0]) for earlier in deals if (top := readable(earlier))]
    return Standings(readable(deal), winners, list(problems))


def _file(deal: GridDeal) -> Path:
    return file_named("top-five", deal.day, deal.language)
