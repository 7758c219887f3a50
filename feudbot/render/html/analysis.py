"""An analysis as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from feudbot.render.html.svg import board_svg, score_chart
from feudbot.render.move_table import candidate_table
from feudbot.render.scene import board_cells, position_cells
from feudbot.render.sentences import advice
from feudbot.render.sentences import analysis as says
from feudbot.render.text import counted, printable
from feudbot.review.game_report import Analysis, GameReport, Gap, ReviewedTurn, Study
from feudbot.review.watermark import PAGE_HEAD
from feudbot.rules import Move, Position, spell

_TABLE_WIDTH = 110


def analysis_html(analysis: Analysis) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    count = len(analysis.games)
    titles = [says.title(number, game, count) for number, game in enumerate(analysis.games, 1)]
    parts = [
        PAGE_HEAD + '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Wordfeud analysis</title>\n<style>\n{style}</style>",
        "<main>\n<h1>Wordfeud analysis</h1>",
    ]
    if count > 1:
        parts += (f'<p><a href="#game-{at}">{_text(t)}</a></p>' for at, t in enumerate(titles, 1))
    parts += _lines(says.left_out(analysis), "faint")
    for number, (title, game) in enumerate(zip(titles, analysis.games, strict=True), 1):
        parts.append(f'<h2 id="game-{number}">{_text(title)}</h2>')
        parts += _lines(says.doubt_lines(game), "alarm")
        parts += _study(game, game.study) if game.study else _game(game, analysis.strategy)
    return "\n".join([*parts, "</main>\n</html>\n"])


def _text(text: str) -> str:
    return escape(printable(text))


def _lines(lines: Iterable[str], style: str = "") -> Iterator[str]:
    opening = f'<p class="{style}">' if style else "<p>"
    return (f"{opening}{_text(line)}</p>" for line in lines)


def _game(game: GameReport, strategy: str) -> Iterator[str]:
    yield from _figures(game)
    yield from _lines(game.notes, "alarm")
    if chart := score_chart(game):
        rings = " Rings mark your costliest turns." if game.costliest else ""
        yield '<div class="card"><p class="faint"><b class="me">Your score</b> and '
        yield f'<b class="opponent">the opponent\'s</b>, turn by turn.{rings}</p>{chart}</div>'
    yield "<h3>Turn by turn</h3>"
    yield from _table(game)
    yield from _lines([" ".join(says.key(game, strategy))], "faint")
    if game.costliest:
        yield "<h3>Your costliest turns</h3>"
    for at in game.costliest:
        yield from _lesson(at + 1, game.turns[at])
    yield from _other_turns(game)
    yield "<h3>The last board</h3>"
    yield _figure(game.position, None, "Yellow is the last move.")
    if game.shots:
        yield from _lines([says.order(game)], "faint")


def _figures(game: GameReport) -> Iterator[str]:
    figures = {"your score and the opponent's": says.score(game.position.scores)}
    if judged := game.judged:
        share = advice.percent(sum(judged) / len(judged))
        figures[f"best moves found, {sum(judged)} of {counted(len(judged), 'turn')}"] = share
        figures["points missed"] = str(game.missed)
    cards = (f"<div><b>{_text(figure)}</b> {_text(name)}</div>" for name, figure in figures.items())
    yield f'<div class="figures">{"".join(cards)}</div>'


def _table(game: GameReport) -> Iterator[str]:
    yield f'<div class="scroll" tabindex="0"><table>\n<tr>{_cells("th", says.TITLES)}</tr>'
    for event in says.timeline(game):
        if isinstance(event, Gap):
            line = _text(says.gap_line(event, game))
            yield f'<tr><td colspan="{len(says.TITLES)}">{line}</td></tr>'
        else:
            number, turn = event
            style = "mine" * (turn.player == "me") + " costly" * (number - 1 in game.costliest)
            yield f'<tr class="{style}">{_cells("td", says.row(number, turn))}</tr>'
    yield "</table></div>"


def _cells(tag: str, row: says.TurnRow) -> str:
    return "".join(
        f'<{tag} class="{name}{" right" * (name in says.NUMBERS)}">{_text(cell)}</{tag}>'
        for name, cell in row._asdict().items()
    )


def _lesson(number: int, turn: ReviewedTurn) -> Iterator[str]:
    if turn.verdict is None:
        return
    heading, *lines = says.lesson(number, turn)
    yield f'<section class="card"><h4>{_text(heading)}</h4>'
    yield from _lines(lines)
    yield '<div class="pair">'
    if turn.move:
        yield _figure(turn.position, turn.move, f"Played, from {spell(turn.position.rack)}")
    if turn.verdict.best.move != turn.move:
        yield _figure(turn.position, turn.verdict.best.move, "Best")
    yield "</div></section>"


def _other_turns(game: GameReport) -> Iterator[str]:
    others = [at for at, t in enumerate(game.turns) if t.verdict and at not in game.costliest]
    if others:
        yield f"<details><summary>Your other turns ({len(others)})</summary>"
        for at in others:
            yield from _lesson(at + 1, game.turns[at])
        yield "</details>"


def _figure(position: Position, move: Move | None, caption: str) -> str:
    label = advice.describe(position, move) if move else "The board"
    board = board_svg(position_cells(position, move), position.tiles, label)
    return f"<figure><figcaption>{_text(caption)}</figcaption>{board}</figure>"


def _study(game: GameReport, study: Study) -> Iterator[str]:
    position, report = game.position, study.report
    best = report.advice.candidates[0].move if report else None
    board = board_svg(board_cells(game.shots[0].reading, best), position.tiles, "The board")
    rack = _text(f"Rack: {spell(position.rack) or 'empty'}")
    yield f'<div class="card pair"><figure><figcaption>{rack}</figcaption>{board}</figure><div>'
    yield from _lines([advice.overview(position)], "faint")
    if report and best:
        yield f"<h4>{_text(advice.headline(position, best))}</h4>"
        yield from _lines(advice.reasons(report))
        if report.advice.endgame:
            yield from _lines(advice.endgame_lines(position, report.advice.endgame))
        yield from _lines(advice.warnings(report), "alarm")
    yield "<h3>The position</h3>"
    yield from _lines([advice.unseen_line(position), *says.study_lines(study)])
    yield "</div></div>"
    if report:
        table = candidate_table(position, report.advice.candidates, _TABLE_WIDTH)
        lines = _text("\n".join([table.heading, *table.rows]))
        yield f'<div class="scroll" tabindex="0"><pre>{lines}</pre></div>'
        yield from _lines([table.key, *report.notes], "faint")
