"""The terminal's view of a position whose answer is hidden."""

from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.render.scene import board_cells, rack_cells
from feudbot.render.sentences import advice
from feudbot.render.sentences.coaching import try_lines, try_title
from feudbot.render.terminal.advice import DOUBT, WARNING, board_lines, has_colour, wrapped
from feudbot.review.report import Report
from feudbot.strategy.advice import Candidate


@dataclass(frozen=True)
class CoachingView:
    """This shows the board, with my first move on it if I have tried any."""

    report: Report

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        report, reading, width = self.report, self.report.reading, options.max_width
        prose = partial(wrapped, console, width)
        move = next((mine.move for mine in report.advice.yours), None)
        yield from prose([advice.overview(reading.position)], "dim")
        yield from prose(report.history)
        cells = board_cells(reading, move), rack_cells(reading, move)
        yield from board_lines(*cells, width, has_colour(console))
        yield Text()
        yield from prose(advice.doubt_lines(reading), DOUBT)
        yield from prose(filter(None, [reading.notice]), WARNING)
        yield from prose([advice.unseen_line(reading.position)])
        yield from prose(report.side_notes, "cyan")
        for mine in report.advice.yours:
            yield from (Text(), TryView(report, mine))


@dataclass(frozen=True)
class TryView:
    report: Report
    mine: Candidate

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        prose = partial(wrapped, console, options.max_width)
        yield from prose([try_title(self.report, self.mine)], "bold")
        yield from prose(try_lines(self.report, self.mine))
