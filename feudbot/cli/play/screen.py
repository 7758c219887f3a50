"""What `feudbot play` draws."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from feudbot.cli import output
from feudbot.messages import Message, say
from feudbot.play.practice import Practice
from feudbot.play.statistics import PlayerRecord
from feudbot.render.json.practice import Listing, game_json
from feudbot.render.scene import Cell
from feudbot.render.sentences import practice as wording
from feudbot.render.terminal.advice import board_lines, has_colour
from feudbot.render.text import printable
from feudbot.rules import EMPTY, spell

_SIGNS = {"d": "'", "t": '"', "D": "-", "T": "="}  # for the bonuses, where there is no colour
# Plain, double letter, triple letter, double word, triple word.
_PALETTES = {
    "wood": ("#4a3524", "#6b7040", "#3f6470", "#a3611f", "#8f2f24"),
    "sea": ("#12303f", "#1d7268", "#2459a8", "#a2661c", "#a83a52"),
    "berry": ("#33203d", "#47743f", "#4b4fae", "#a8552a", "#a8236b"),
}


@dataclass(frozen=True)
class BoardView:
    """The score, the board with any hint on it, and the racks that may be seen."""

    practice: Practice
    rack: tuple[str, ...] | None = None  # in another order

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        view, colours = game_json(self.practice), _PALETTES.get(self.practice.colours)
        squares = dict(zip(f"{EMPTY}dtDT", colours, strict=True)) if colours else None
        rack = [Cell(tile) for tile in self.rack or self.practice.position.rack]
        yield Text(printable(wording.standing(view)), "bold")
        colour = has_colour(console)
        yield from board_lines(self._cells(colour), rack, options.max_width, colour, squares)
        values = " ".join(f"{c.tile}={self.practice.game.rules.tiles.value(c.tile)}" for c in rack)
        yield Text(f"   {say('column_points')} {values}" if rack else "", "dim")
        if not colour:
            yield Text(
                "   " + "  ".join(f"{sign} {say(f'bonus_{b}')}" for b, sign in _SIGNS.items())
            )
        other = 1 - view["viewer"]
        if theirs := view["players"][other]["rack"]:
            yield Text(
                "   " + say("sitting_rack_of", who=wording.who(view, other), tiles=spell(theirs))
            )

    def _cells(self, colour: bool) -> list[list[Cell]]:
        position, hint = self.practice.position, self.practice.hint
        cells = [
            [
                Cell(
                    tile, position.bonuses[row][column], is_last=(row, column) in position.last_move
                )
                for column, tile in enumerate(line)
            ]
            for row, line in enumerate(position.board)
        ]
        if not colour:
            cells = [[_signed(cell) for cell in line] for line in cells]
        for row, column, tile in hint.move.placements if hint else ():
            cells[row][column] = Cell(tile if hint and hint.shows_word else "?", is_new=True)
        return cells


def _signed(cell: Cell) -> Cell:
    return Cell(_SIGNS.get(cell.bonus, EMPTY)) if cell.tile == EMPTY else cell


def show_game(practice: Practice, rack: tuple[str, ...] | None = None) -> None:
    view = game_json(practice)
    output.show(BoardView(practice, rack))
    if practice.ending:
        tell(wording.ending_lines(view), "bold")
        return
    tell(wording.reminders(view), "dim")
    if view["hint"]:
        tell([wording.hint_line(view), *view["hint"]["why"]], "green")


def tell(lines: Iterable[str], style: str = "") -> None:
    """Sentences, wrapped to the terminal."""
    if texts := [Text(printable(line), style) for line in lines]:
        output.show(*texts)


def show_games(games: list[Listing]) -> None:
    if not games:
        output.say(Message("games_none"))
        return
    table = Table(box=None, header_style="dim", pad_edge=False)
    for heading in ("name", "day", "score", "state", "owner"):
        table.add_column(say(f"games_{heading}"), overflow="fold")
    for game in games:
        state = "over" if game.over else "replaced" if game.replaced else "in_browser"
        day = time.strftime("%Y-%m-%d", time.localtime(game.saved))
        seats = wording.seats((seat.name, seat.role, seat.score) for seat in game.players)
        score = " · ".join(map(printable, seats))
        cells = game.name, day, score, Message(f"games_{state}"), game.owner
        table.add_row(*(Text(printable(cell)) for cell in cells))
    output.show(table)


def show_statistics(records: list[PlayerRecord]) -> None:
    if not records:
        output.say(Message("stats_none"))
        return
    table = Table(say("stats_player"), box=None, header_style="dim", pad_edge=False)
    for heading in ("games", "wins", "mean"):
        table.add_column(say(f"stats_{heading}"), justify="right")
    table.add_column(say("stats_best_word"))
    for record in records:
        best = f"{record.best_word}, {record.best_score}" if record.best_word else "-"
        name = printable(wording.called(record.name, record.role))
        cells = name, str(record.games), str(record.wins), f"{record.mean_score:.0f}", best
        table.add_row(*(Text(printable(cell)) for cell in cells))
    output.show(table)
