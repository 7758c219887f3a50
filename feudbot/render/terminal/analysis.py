"""An analysis for a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.render import outline
from feudbot.render.scene import position_cells, tile_cells
from feudbot.render.sentences import advice
from feudbot.render.sentences import analysis as says
from feudbot.render.terminal.advice import ReportView, board_lines, has_colour, wrapped
from feudbot.review.game_report import Analysis
from feudbot.rules import Move, Position

_FIRST_TO_GO = ("rack", "score", "number", "missed")
_BOARD_WIDTH = 50
_TONES = {"faint": "dim", "alarm": "bold magenta", "summary": "bold", "aside": "cyan"}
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
                yield from [Text()] * 2 * (number > 1)
                yield from self._prose([text], "bold underline")
            case outline.Passage(tone, lines):
                yield from [Text()] * (tone in ("summary", "aside"))
                yield from self._prose(lines, _TONES[tone])
            case outline.TurnTable():
                yield from (Text(), *self._table(block))
            case outline.TurnLesson():
                yield from (Text(), *self._lesson(block))
            case outline.LonePosition(game, study):
                yield from [ReportView(study.report)] if study.report else self._bare(game.position)
                yield from (Text(), *self._prose(says.study_lines(study)))

    def _prose(self, lines: Iterable[str], style: str = "") -> Iterator[Text]:
        return wrapped(self.console, self.width, lines, style)

    def _bare(self, position: Position) -> Iterator[Text]:
        yield from self._prose([advice.overview(position)], "dim")
        yield from self._board(position, None)
        yield from self._prose([advice.unseen_line(position)])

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
