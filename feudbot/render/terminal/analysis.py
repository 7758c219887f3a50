"""An analysis for a terminal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.render.scene import position_cells, tile_cells
from feudbot.render.sentences import advice
from feudbot.render.sentences import analysis as says
from feudbot.render.terminal.advice import ReportView, board_lines, has_colour
from feudbot.render.text import printable
from feudbot.review.game_report import Analysis, GameReport, Gap, ReviewedTurn, Study
from feudbot.rules import Move, Position

_WIDEST_PROSE = 100
_FIRST_TO_GO = ("rack", "score", "number", "missed")
_BOARD_WIDTH = 50
_ALARM = "bold magenta"


@dataclass(frozen=True)
class AnalysisView:
    analysis: Analysis

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        page, games = _Page(console, options.max_width), self.analysis.games
        for number, game in enumerate(games, 1):
            yield from [Text()] * 2 * (number > 1)
            yield from page.prose([says.title(number, game, len(games))], "bold underline")
            if game.study and game.study.report:
                yield ReportView(game.study.report)
            else:
                yield from page.prose(says.doubt_lines(game), _ALARM)
            if game.study:
                yield from page.study(game.position, game.study)
            else:
                yield from page.game(game, self.analysis.strategy)
        if left_out := list(says.left_out(self.analysis)):
            yield Text()
            yield from page.prose(left_out, "cyan")


@dataclass(frozen=True)
class _Page:
    console: Console
    width: int

    def prose(self, lines: Iterable[str], style: str = "") -> Iterator[Text]:
        for line in lines:
            text = Text(printable(line), style)
            yield from text.wrap(self.console, min(self.width, _WIDEST_PROSE))

    def study(self, position: Position, study: Study) -> Iterator[Text]:
        if study.report is None:
            yield from self.prose([advice.overview(position)], "dim")
            yield from self._board(position, None)
            yield from self.prose([advice.unseen_line(position)])
        yield Text()
        yield from self.prose(says.study_lines(study))

    def game(self, game: GameReport, strategy: str) -> Iterator[Text]:
        yield from self.prose([says.order(game)] if game.shots else [], "dim")
        yield Text()
        yield from self._table(game)
        yield from self.prose(filter(None, [" ".join(says.key(game, strategy))]), "dim")
        yield from self.prose(game.notes, _ALARM)
        for at in game.costliest:
            yield Text()
            yield from self._lesson(at + 1, game.turns[at])
        yield Text()
        yield from self.prose(says.summary(game), "bold")

    def _table(self, game: GameReport) -> Iterator[Text]:
        rows = [says.row(number, turn) for number, turn in enumerate(game.turns, 1)]
        columns = zip(says.TurnRow._fields, zip(says.TITLES, *rows, strict=True), strict=True)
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

        yield line(says.TITLES, "dim")
        for event in says.timeline(game):
            if isinstance(event, Gap):
                yield from self.prose([says.gap_line(event, game)], "cyan")
            else:
                yield line(rows[event[0] - 1], _style(event[1], event[0] - 1 in game.costliest))

    def _lesson(self, number: int, turn: ReviewedTurn) -> Iterator[Text]:
        heading, *lines = says.lesson(number, turn)
        yield from self.prose([heading], "bold yellow")
        yield from self.prose(lines)
        boards = {"Best": turn.verdict.best.move if turn.verdict else None}
        if self.width >= 2 * _BOARD_WIDTH + 4:
            boards = {"Played": turn.move} | boards
        drawn = [[Text(name, "dim"), *self._board(turn.position, m)] for name, m in boards.items()]
        side = max(len(line) for line in drawn[0]) + 4
        for *left, right in zip(*drawn, strict=True):
            padded = (part for line in left for part in (line, " " * (side - len(line))))
            yield Text.assemble(*padded, right, no_wrap=True, overflow="ignore")

    def _board(self, position: Position, move: Move | None) -> Iterator[Text]:
        cells, rack = position_cells(position, move), tile_cells(position.rack, move)
        return board_lines(cells, rack, self.width, has_colour(self.console))


def _style(turn: ReviewedTurn, is_costly: bool) -> str:
    if turn.player == "opponent":
        return "dim"
    if turn.verdict and turn.verdict.found_best:
        return "green"
    return "bold yellow" if is_costly else ""
