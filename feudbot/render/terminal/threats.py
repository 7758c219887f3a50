"""The threats through a square, for a terminal."""

from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.messages import Message
from feudbot.render.sentences import threats as says
from feudbot.render.terminal.advice import wrapped
from feudbot.review.squares import SquareReport
from feudbot.rules import square_name


@dataclass(frozen=True)
class ThreatsView:
    report: SquareReport

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        report, prose = self.report, partial(wrapped, console, options.max_width)
        yield Text()
        yield from prose([Message("threat_title", at=square_name(report.threat.square))], "bold")
        yield from prose([says.summary(report), *says.examples(report), *says.blocking(report)])
