"""Boards and advice for a terminal. Colour only repeats what the characters say."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.messages import say, translate
from feudbot.render.move_table import UNSURE, report_table
from feudbot.render.scene import ALARM, FAINT, INK, TEXT, Cell, board_cells, rack_cells
from feudbot.render.sentences import advice
from feudbot.render.sentences.verdict import swap_line, verdict
from feudbot.render.text import one_line, printable
from feudbot.review.report import Report
from feudbot.rules import EMPTY, Move, spell
from feudbot.rules.reading import Reading
from feudbot.rules.text_board import COLUMNS, grid_lines
from feudbot.rules.typed import write_typed

_MARGIN = 3  # for the row numbers
_WIDEST_PROSE = 100
_NO_BREAK, _GLUE = "\xa0", "\ue000"  # rich breaks a line at the first, but not at the second
DOUBT = "bold magenta"
WARNING = "bold yellow"


@dataclass(frozen=True)
class ReportView:
    """This shows the board with the best move on it, and all that is said about it."""

    report: Report
    learn_command: str | None = None  # that adds the board's unknown words to the list
    parts: bool = False  # the table shows what each value is made of

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        report, width = self.report, options.max_width
        position, best = report.reading.position, report.advice.candidates[0]
        prose = partial(wrapped, console, width)
        yield from prose([advice.overview(position)], "dim")
        yield from prose(report.history)
        yield from _board(report.reading, best.move, width, has_colour(console))
        yield Text()
        if report.reading.doubts:
            yield from prose(advice.doubt_lines(report.reading), DOUBT)
            yield Text()
        yield from prose(filter(None, [report.reading.notice]), WARNING)
        yield from prose([translate(advice.headline(position, best.move)) + "."], "bold green")
        yield from prose(advice.reasons(report))
        if report.advice.endgame is not None:
            yield from prose(advice.endgame_lines(position, report.advice.endgame))
        yield from prose(advice.warnings(report), WARNING)
        yield from prose(filter(None, [report.caution]), WARNING)
        for mine in report.advice.yours:
            first, *rest = verdict(report, mine)
            yield Text()
            yield from prose([first], "bold")
            yield from prose(rest)
        table = report_table(report, width, self.parts)
        yield Text()
        yield Text(table.heading, "dim")
        yield from (_table_row(row, rank == 0) for rank, row in enumerate(table.rows))
        yield from prose(filter(None, [table.key, *advice.assumed_opponent(report)]), "dim")
        yield Text()
        yield from prose(swap_line(report))
        yield from prose([advice.unseen_line(position), *advice.holdings(report.advice)])
        yield from prose(report.side_notes, "cyan")
        yield from prose(advice.unknown_words(report, bool(self.learn_command)), "cyan")
        # Commands stay on one line, to be copied.
        if report.lacking_words and self.learn_command:
            yield Text(f"  {printable(self.learn_command)}", no_wrap=True, overflow="ignore")
        for offer in filter(None, [*advice.proven_words(report), report.hint]):
            yield Text(printable(offer), "dim", no_wrap=True, overflow="ignore")


@dataclass(frozen=True)
class ReadingView:
    """This shows a position's typed form in the board's colours, with doubts as comments."""

    reading: Reading

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        position = self.reading.position
        lines = [Text(line) for line in write_typed(position).splitlines()]
        first = grid_lines(position.board)[1]  # which the JSON for other rules does not have
        top = next((at for at, line in enumerate(lines) if line.plain == first), len(lines))
        for line, cells in zip(lines[top:], board_cells(self.reading), strict=False):
            at = len(line) - len(" ".join(spell([cell.tile]) for cell in cells))
            line.append(" ")
            for cell in cells:
                line.stylize(_style(cell), at, at := at + len(spell([cell.tile])) + 1)
        notes = filter(None, [self.reading.notice, *self.reading.notes])
        remarks = [Text(f"# {one_line(note)}", "cyan") for note in notes]
        remarks += [Text(f"# {one_line(line)}", DOUBT) for line in advice.doubt_lines(self.reading)]
        for line in [*lines, Text(), *remarks] if remarks else lines:
            line.no_wrap, line.overflow = True, "ignore"  # a wrapped line would not read back
            yield line


def wrapped(console: Console, width: int, lines: Iterable[str], style: str = "") -> Iterator[Text]:
    for line in lines:
        text = Text(printable(line).replace(_NO_BREAK, _GLUE), style)
        for part in text.wrap(console, min(width, _WIDEST_PROSE)):
            part.plain = part.plain.replace(_GLUE, _NO_BREAK)
            yield part


def has_colour(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def _board(reading: Reading, move: Move, width: int, colour: bool) -> Iterator[Text]:
    return board_lines(board_cells(reading, move), rack_cells(reading, move), width, colour)


def board_lines(
    cells: list[list[Cell]],
    rack: list[Cell],
    width: int,
    colour: bool,
    squares: Mapping[str, str] | None = None,
) -> Iterator[Text]:
    """Draw a board of any size, and the rack. `squares` has other colours for the bonuses."""
    letters = max(len(cell.tile) for row in [*cells, rack] for cell in row)
    is_roomy = _MARGIN + len(cells) * (letters + 2) <= width

    def line(label: str, row: list[Cell]) -> Text:
        drawn = [(_face(cell, letters, is_roomy, colour), _style(cell, squares)) for cell in row]
        return Text.assemble((label, "dim"), *drawn, no_wrap=True, overflow="ignore")

    names = COLUMNS[: len(cells)]
    heading = "".join(_face(Cell(name), letters, is_roomy, colour) for name in names)
    yield Text(" " * _MARGIN + heading, "dim", no_wrap=True, overflow="ignore")
    for number, row in enumerate(cells, 1):
        yield line(f"{number:2} ", row)
    yield Text()
    yield line(" " * _MARGIN + f"{say('rack_caption')} ", rack)


def _face(cell: Cell, letters: int, is_roomy: bool, colour: bool) -> str:
    """[A] is laid now (A* where room is short), and A? is in doubt."""
    right = "?" if cell.is_doubted else ("]" if is_roomy else "*") if cell.is_new else " "
    left = ("[" if cell.is_new else " ") if is_roomy else ""
    # Without colour, captions could not be told from tiles.
    is_caption = colour and cell.tile == EMPTY and cell.bonus != EMPTY and not cell.is_doubted
    face = cell.caption if is_caption else cell.tile + right
    return left + face.ljust(letters + 1)


def _style(cell: Cell, squares: Mapping[str, str] | None = None) -> str:
    background = ALARM if cell.is_doubted else cell.colour
    if cell.tile == EMPTY:
        background = squares[cell.bonus] if squares else background
        return f"{FAINT if cell.bonus == EMPTY else TEXT} on {background}"
    return f"{'underline ' if cell.tile.islower() else ''}{INK} on {background}"


def _table_row(row: str, is_best: bool) -> Text:
    text = Text(row, "bold" if is_best else "")
    text.highlight_regex(rf"\w+{re.escape(UNSURE)}", "yellow")
    return text
