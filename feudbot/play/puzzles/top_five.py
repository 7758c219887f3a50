"""The household's best Free Grid scores of each day."""

import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import storage
from feudbot.play.puzzles import days, free_grid
from feudbot.play.puzzles.free_grid import Grid, GridDeal, Tally, grid_json, judge, read_grid, tally
from feudbot.play.puzzles.progress import FOLDER, FORMAT, UNREADABLE, file_named

PLACES = 5
LONGEST_NAME = 20
_DAYS_OF_WINNERS = 7
_JOINER = "\N{ZERO WIDTH JOINER}"  # holds some emoji together


class Entry(NamedTuple):
    name: str
    score: int
    grid: Grid


@dataclass(frozen=True)
class Placing:
    """What handing in a grid came to."""

    tally: Tally
    outcome: str  # ranked, not_improved, outside (the top five) or closed (not today's deal)
    rank: int | None = None  # the name's place, from 1


def screen_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not 0 < len(name.strip(_JOINER)) <= len(name) <= LONGEST_NAME:
        raise FeudbotError(Message("screen_name_length", most=LONGEST_NAME))
    # Characters newer than this Python, such as the latest emoji, are welcome.
    if any(unicodedata.category(sign) in ("Cc", "Cf", "Cs") for sign in name.replace(_JOINER, "")):
        raise FeudbotError(Message("screen_name_control"))
    return name


def top_five(deal: GridDeal) -> list[Entry]:
    """The best first. Of equal scores, the earlier one stays ahead."""

    def entry(data: Any) -> Entry:
        grid = read_grid(deal, data["grid"])
        return Entry(screen_name(str(data["name"])), tally(deal, grid).score, grid)

    return (
        storage.read(_file(deal), FORMAT, lambda data: [*map(entry, data["top"])], UNREADABLE) or []
    )


def hand_in(deal: GridDeal, grid: Grid, name: str, words: Container[str]) -> Placing:
    """Judge a grid, and keep it if it is today's and the best so far under that name."""
    name, scored = screen_name(name), judge(deal, grid, words)
    if deal.day != days.today():  # an earlier day's winning grid is there to be copied
        return Placing(scored, "closed")
    with storage.locked(FOLDER):
        top, new = top_five(deal), Entry(name, scored.score, grid)
        for rank, entry in enumerate(top, 1):
            if entry.name.casefold() == name.casefold() and entry.score >= new.score:
                return Placing(scored, "not_improved", rank)
        others = [entry for entry in top if entry.name.casefold() != name.casefold()]
        top = sorted([*others, new], key=lambda entry: -entry.score)[:PLACES]
        if new not in top:
            return Placing(scored, "outside")
        stored = [{"name": entry.name, "grid": grid_json(entry.grid)} for entry in top]
        storage.write(_file(deal), {"format": FORMAT, "top": stored})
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
