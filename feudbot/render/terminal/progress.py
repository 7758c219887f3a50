"""My progress for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.messages import Message, say
from feudbot.render.json.progress import ProgressJson, WeekJson
from feudbot.render.terminal.advice import wrapped

_MOST_WEEKS = 12
_CHART = 30  # characters


@dataclass(frozen=True)
class ProgressView:
    figures: ProgressJson

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        figures, prose = self.figures, partial(wrapped, console, options.max_width)
        yield from prose([figures["headline"]["message"]], "bold")
        yield from prose(filter(None, [figures["trend_text"], figures["sevens"]["text"]]))
        if len(weeks := figures["weeks"][-_MOST_WEEKS:]) > 1:
            yield from (Text(), *prose([Message("progress_weeks")], "dim"), *_chart(weeks))
        for title, rows in (
            (Message("progress_kinds"), figures["kinds"]),
            (Message("progress_opponents"), figures["opponents"]),
        ):
            if rows:
                yield from (Text(), *prose([title], "dim"))
                yield from prose(
                    Message("named_figures", name=r["name"], figures=r["text"]) for r in rows
                )
        if figures["work_on_text"]:
            yield from (Text(), *prose([figures["work_on_text"]], "bold"))


def _chart(weeks: Sequence[WeekJson]) -> Iterator[Text]:
    """Draw each week's mean as a ring on a line, which is its interval."""
    means = [(week["cost_per_turn"] or 0, week["margin"] or 0) for week in weeks]
    scale = (_CHART - 1) / max(1, *(mean + margin for mean, margin in means))
    for week, (mean, margin) in zip(weeks, means, strict=True):
        low, at, high = (round(max(0, x) * scale) for x in (mean - margin, mean, mean + margin))
        line = f"{' ' * low}{'-' * (at - low)}o{'-' * (high - at)}"
        row = say(
            "week_row", week=week["week"], line=f"{line:{_CHART}}", points=mean, turns=week["turns"]
        )
        yield Text(row, no_wrap=True, overflow="ignore")
