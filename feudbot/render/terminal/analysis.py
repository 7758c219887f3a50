"""An analysis for a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.messages import Message, translate
from feudbot.render import outline
from feudbot.render.scene import position_cells, tile_cells
from feudbot.render.sentences import advice, course
from feudbot.render.sentences import analysis as says
from feudbot.render.terminal.advice import ReportView, board_lines, has_colour, wrapped
from feudbot.review.course import ChancePoint, curve, ledger
from feudbot.review.game_report import Analysis, GameReport
from feudbot.rules import Move, Position

_FIRST_TO_GO = ("grade", "rack", "score", "number")  # each mistake's title has its grade too
_BOARD_WIDTH = 50
_BARS, _PLAIN_BARS = "▁▂▃▄▅▆▇█", "0123456789"
_TONES = {"faint": "dim", "alarm": "bold magenta", "summary": "bold", "remark": "cyan"}
_EMPHASES = {"opponent": "dim", "mine": "", "found": "green", "costly": "bold yellow"}


@dataclass(frozen=True)
class AnalysisView:
    analysis: Analysis

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for block in outline.blocks(self.analysis, in_full=False):
            yield from _Page(console, options.max_width).drawn(block)


@dataclass(frozen=True)
class _Page:
    console: Console
    width: int

    def drawn(self, block: outline.Block) -> RenderResult:
        match block:
            case outline.GameTitle(number, text):
                if number > 1:
                    yield from (Text(), Text())
                yield from self._prose([text], "bold underline")
            case outline.Passage(tone, lines):
                if tone in ("summary", "remark"):
                    yield Text()
                yield from self._prose(lines, _TONES[tone])
            case outline.TurnTable():
                yield from (Text(), *self._table(block))
            case outline.TurnLesson():
                yield from (Text(), *self._lesson(block))
            case outline.Course(game):
                yield from self._course(game)
            case outline.LonePosition(game, study):
                yield from [ReportView(study.report)] if study.report else self._bare(game.position)
                yield from (Text(), *self._prose(says.study_lines(study)))

    def _prose(self, lines: Iterable[str], style: str = "") -> Iterator[Text]:
        return wrapped(self.console, self.width, lines, style)

    def _bare(self, position: Position) -> Iterator[Text]:
        yield from self._prose([advice.overview(position)], "dim")
        yield from self._board(position, None)
        yield from self._prose([advice.unseen_line(position)])

    def _course(self, game: GameReport) -> Iterator[Text]:
        if points := curve(game):
            bars = _bars(points, _BARS if self.console.encoding.startswith("utf") else _PLAIN_BARS)
            line = Message("curve_line", first=points[0].chance, bars=bars, last=points[-1].chance)
            yield from (Text(), *self._prose(filter(None, [line, course.swing_line(game)])))
        yield from self._prose(filter(None, [course.curve_note(game)]), "dim")
        if parts := ledger(game):
            yield Text()
            for name, figure in course.ledger_rows(parts):
                yield Text(f"{translate(figure):>5}  {translate(name)}")
            yield from self._prose([Message("ledger_key")], "dim")

    def _table(self, table: outline.TurnTable) -> Iterator[Text]:
        rows = [says.titles(), *(row[0] for row in table.rows if not isinstance(row, str))]
        columns = zip(says.TurnRow._fields, zip(*rows, strict=True), strict=True)
        widths = {name: max(map(len, cells)) for name, cells in columns}
        for name in _FIRST_TO_GO:
            if sum(widths.values()) + len(widths) > self.width:
                del widths[name]
        gap = "  " if sum(widths.values()) + 2 * len(widths) <= self.width else " "

        def line(row: says.TurnRow, style: str) -> Text:
            cells = (
                f"{getattr(row, name):{'>' if name in says.NUMBERS else '<'}{width}}"
                for name, width in widths.items()
            )
            return Text(gap.join(cells), style, no_wrap=True, overflow="ignore")

        yield line(rows[0], "dim")
        for row in table.rows:
            if isinstance(row, str):
                yield from self._prose([row], "cyan")
            else:
                yield line(row[0], _EMPHASES[row[1]])

    def _lesson(self, lesson: outline.TurnLesson) -> Iterator[Text]:
        yield from self._prose([lesson.title], "bold yellow")
        yield from self._prose(lesson.lines)
        shown = lesson.diagrams if self.width >= 2 * _BOARD_WIDTH + 4 else lesson.diagrams[-1:]
        drawn = [[Text(d.caption, "dim"), *self._board(d.position, d.move)] for d in shown]
        side = max(len(line) for line in drawn[0]) + 4
        for *left, right in zip(*drawn, strict=True):
            padded = (part for line in left for part in (line, " " * (side - len(line))))
            yield Text.assemble(*padded, right, no_wrap=True, overflow="ignore")

    def _board(self, position: Position, move: Move | None) -> Iterator[Text]:
        cells, rack = position_cells(position, move), tile_cells(position.rack, move)
        return board_lines(cells, rack, self.width, has_colour(self.console))


def _bars(points: list[ChancePoint], heights: str) -> str:
    """A character for each turn, and a dot where the chance is not known."""
    bars = {p.step: heights[min(int(p.chance * len(heights)), len(heights) - 1)] for p in points}
    return "".join(bars.get(step, ".") for step in range(points[0].step, points[-1].step + 1))
