"""An analysis as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain
from pathlib import Path

from feudbot.messages import INTERFACE_LANGUAGES, current_voice, say
from feudbot.render import outline
from feudbot.render.html.svg import board_svg, chance_chart, score_chart
from feudbot.render.move_table import candidate_table
from feudbot.render.scene import board_cells, position_cells
from feudbot.render.sentences import advice, course
from feudbot.render.sentences import analysis as says
from feudbot.render.sentences.moves import describe
from feudbot.render.text import printable
from feudbot.review.course import curve, ledger
from feudbot.review.game_report import Analysis, GameReport, Study
from feudbot.rules import spell

_HEAD = (
    '<!doctype html>\n<html lang="{}">\n<meta charset="utf-8">\n'
    '<meta name="generator" content="feudbot">\n'
)
_TABLE_WIDTH = 110
_ROW_CLASSES = {"opponent": "", "mine": "mine", "found": "mine", "costly": "mine costly"}


def analysis_html(analysis: Analysis) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    blocks, title = list(outline.blocks(analysis, in_full=True)), _text(say("report_title"))
    parts = [
        _HEAD.format(current_voice().language)
        + '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>\n{style}</style>\n<main>\n<h1>{title}</h1>",
    ]
    if len(games := [block for block in blocks if isinstance(block, outline.GameTitle)]) > 1:
        parts += (f'<p><a href="#game-{at}">{_text(text)}</a></p>' for at, text in games)
    parts += (part for block in blocks for part in _drawn(block))
    return "\n".join([*parts, "</main>\n</html>\n"])


def is_own_page(path: Path) -> bool:
    """Return whether feudbot wrote this page, or it is empty and so has nothing to lose."""
    heads = [_HEAD.format(language).encode() for language in INTERFACE_LANGUAGES]
    with path.open("rb") as file:
        return file.read(len(heads[0])) in (b"", *heads)


def _drawn(block: outline.Block) -> Iterator[str]:
    match block:
        case outline.GameTitle(number, text):
            yield f'<h2 id="game-{number}">{_text(text)}</h2>'
        case outline.Passage("heading", lines):
            yield from (f"<h3>{_text(line)}</h3>" for line in lines)
        case outline.Passage(tone, lines):
            yield from _lines(lines, "alarm" if tone == "alarm" else "faint")
        case outline.ScoreCard(game):
            yield from _score_card(game)
        case outline.Course(game):
            yield from _course(game)
        case outline.TurnTable():
            yield from _table(block)
        case outline.Diagram(caption, position, move):
            label = describe(position, move) if move else say("report_board")
            yield _figure(caption, board_svg(position_cells(position, move), position.tiles, label))
        case outline.TurnLesson(title, lines, diagrams):
            yield from (f'<section class="card"><h4>{_text(title)}</h4>', *_lines(lines))
            yield from ('<div class="pair">', *chain(*map(_drawn, diagrams)), "</div></section>")
        case outline.FoldedLessons(title, lessons):
            yield f"<details><summary>{_text(title)}</summary>"
            yield from (*chain(*map(_drawn, lessons)), "</details>")
        case outline.LonePosition(game, study):
            yield from _study(game, study)


def _text(text: str) -> str:
    return escape(printable(text))


def _lines(lines: Iterable[str], style: str = "") -> Iterator[str]:
    opening = f'<p class="{style}">' if style else "<p>"
    return (f"{opening}{_text(line)}</p>" for line in lines)


def _score_card(game: GameReport) -> Iterator[str]:
    cards = (f"<div><b>{_text(big)}</b> {_text(name)}</div>" for big, name in says.figures(game))
    yield f'<div class="figures">{"".join(cards)}</div>'


def _course(game: GameReport) -> Iterator[str]:
    note = list(_lines(filter(None, [course.curve_note(game)]), "faint"))
    if curve(game):
        yield f'<div class="card"><h4>{say("curve_title")}</h4>{chance_chart(game)}'
        yield from _lines(filter(None, [course.swing_line(game)]))
        if game.mistakes:
            yield from _lines([say("curve_rings")], "faint")
        yield from (*note, "</div>")
    else:
        yield from note
    if parts := ledger(game):
        yield f'<div class="card"><h4>{say("ledger_title")}</h4><table class="ledger">'
        for name, points in course.ledger_rows(parts):
            yield f'<tr><td>{_text(name)}</td><td class="right">{_text(points)}</td></tr>'
        yield from ("</table>", *_lines([say("ledger_key")], "faint"), "</div>")
    if chart := score_chart(game):
        mine = f'<b class="me">{say("chart_mine")}</b>'
        theirs = f'<b class="opponent">{say("chart_theirs")}</b>'
        key = say("chart_key_rings" if game.costliest else "chart_key", mine=mine, theirs=theirs)
        yield f'<div class="card"><p class="faint">{key}</p>{chart}</div>'


def _table(table: outline.TurnTable) -> Iterator[str]:
    yield f'<div class="scroll" tabindex="0"><table>\n<tr>{_cells("th", says.titles())}</tr>'
    for row in table.rows:
        if isinstance(row, str):
            yield f'<tr><td colspan="{len(says.TurnRow._fields)}">{_text(row)}</td></tr>'
        else:
            yield f'<tr class="{_ROW_CLASSES[row[1]]}">{_cells("td", row[0])}</tr>'
    yield "</table></div>"


def _cells(tag: str, row: says.TurnRow) -> str:
    return "".join(
        f'<{tag} class="{name}{" right" if name in says.NUMBERS else ""}">{_text(cell)}</{tag}>'
        for name, cell in row._asdict().items()
    )


def _figure(caption: str, board: str) -> str:
    return f"<figure><figcaption>{_text(caption)}</figcaption>{board}</figure>"


def _study(game: GameReport, study: Study) -> Iterator[str]:
    position, report = game.position, study.report
    best = report.advice.candidates[0].move if report else None
    board = board_svg(board_cells(game.shots[0].reading, best), position.tiles, say("report_board"))
    rack = say("report_rack" if position.rack else "report_no_rack", tiles=spell(position.rack))
    yield f'<div class="card pair">{_figure(rack, board)}<div>'
    yield from _lines([advice.overview(position)], "faint")
    if report and best:
        yield f"<h4>{_text(advice.headline(position, best))}</h4>"
        yield from _lines(advice.reasons(report))
        if report.advice.endgame:
            yield from _lines(advice.endgame_lines(position, report.advice.endgame))
        yield from _lines(advice.warnings(report), "alarm")
    yield f"<h3>{say('report_position')}</h3>"
    yield from _lines([advice.unseen_line(position), *says.study_lines(study)])
    yield "</div></div>"
    if report:
        table = candidate_table(position, report.advice.candidates, _TABLE_WIDTH)
        lines = _text("\n".join([table.heading, *table.rows]))
        yield f'<div class="scroll" tabindex="0"><pre>{lines}</pre></div>'
        yield from _lines([table.key, *report.notes], "faint")
