"""Days, deals and grids for the puzzles' tests."""

from datetime import date, datetime, timedelta

from feudbot.play.puzzles import days
from feudbot.play.puzzles.free_grid import GridDeal, Tile
from feudbot.rules import BLANK

DAY = date(2027, 3, 14)
YEAR = [date(2027, 1, 1) + timedelta(days=number) for number in range(365)]


def set_clock(monkeypatch, day=DAY, time="12:00"):
    monkeypatch.setattr(days, "now", lambda: datetime.fromisoformat(f"{day}T{time}"))


def drawn(*rows):
    """A grid from rows such as "C3 a1 T7 ..", with a small letter for a wild."""
    return {
        (row, column): Tile(face[:-1], int(face[-1]))
        for row, line in enumerate(rows)
        for column, face in enumerate(line.split())
        if face != ".."
    }


def deal_of(grid, language="en", spare=True):
    """A deal of just these tiles, and one more if it is not to be used up."""
    tiles = [tile.as_dealt for tile in grid.values()] + [Tile(BLANK, 9)] * spare
    return GridDeal(DAY, language, tuple(tiles))
