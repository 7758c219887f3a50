"""Boards and the charts of a game, as SVG to put in a page."""

from collections.abc import Iterator
from html import escape
from itertools import pairwise
from typing import NamedTuple

from feudbot.games.record import Gap, Scores
from feudbot.messages import say, translate
from feudbot.render.scene import ALARM, BACKGROUND, FAINT, INK, TEXT, Cell
from feudbot.review.course import curve, swing
from feudbot.review.game_report import GameReport
from feudbot.rules import EMPTY, TileSet
from feudbot.rules.text_board import COLUMNS

_CELL, _MARGIN = 20, 16
_WIDTH, _HEIGHT = 700, 280
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 16, 14, 34


def board_svg(cells: list[list[Cell]], tiles: TileSet, label: str) -> str:
    side, label = _MARGIN + len(cells) * _CELL + 4, translate(label)
    parts = [f'<g fill="{FAINT}" font-size="8">']
    for at in range(len(cells)):
        middle = _MARGIN + at * _CELL + _CELL // 2
        parts.append(_text(middle, 11, COLUMNS[at]) + _text(8, middle + 3, str(at + 1)))
    parts.append(f'</g><g fill="{INK}" font-size="12">')
    for row, line in enumerate(cells):
        for column, cell in enumerate(line):
            parts.extend(_square(cell, tiles, _MARGIN + column * _CELL, _MARGIN + row * _CELL))
    return (
        f'<svg class="board" role="img" aria-label="{escape(label)}" viewBox="0 0 {side} {side}">'
        f'<rect width="{side}" height="{side}" fill="{BACKGROUND}"/>{"".join(parts)}</g></svg>'
    )


def _square(cell: Cell, tiles: TileSet, x: int, y: int) -> Iterator[str]:
    """A blank has a ring in place of its points."""
    edge = f' stroke="{ALARM}" stroke-width="2"' if cell.is_doubted else ""
    yield f'<rect x="{x}" y="{y}" width="19" height="19" rx="2" fill="{cell.colour}"{edge}/>'
    if cell.tile == EMPTY:
        if cell.bonus != EMPTY:
            yield _text(x + 9.5, y + 12, cell.caption, f'fill="{TEXT}" font-size="7"')
        return
    size = 'font-size="9"' if len(cell.tile) > 1 else ""
    if cell.tile.islower():
        yield f'<circle cx="{x + 9.5}" cy="{y + 9.5}" r="8" fill="none" stroke="{INK}"/>'
        yield _text(x + 9.5, y + 14, cell.tile.upper(), size)
    else:
        yield _text(x + 8.5, y + 15, cell.tile, size)
        yield _text(x + 15.5, y + 6, str(tiles.value(cell.tile)), 'font-size="5"')


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}"{attributes and " "}{attributes}>{escape(text)}</text>'


def chance_chart(game: GameReport) -> str:
    """Chart my chance to win, dotted where it is not known. The swing is the thick stretch."""
    points = curve(game)
    swung = swing(points)

    def x(step: int) -> float:
        return round(_LEFT + 20 + (_WIDTH - _LEFT - 20 - _RIGHT) * step / points[-1].step, 1)

    def y(chance: float) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - chance), 1)

    parts = []
    for level in (0, 0.5, 1):
        parts.append(f'<line x1="{x(0)}" x2="{_WIDTH}" y1="{y(level)}" y2="{y(level)}"/>')
        parts.append(_text(x(0) - 6, y(level) + 4, say("share", share=level), 'text-anchor="end"'))
    for a, b in pairwise(points):
        style = "me" if b.joined else "me gap"
        if swung and swung.after == b:
            style += " swing"
        line = f"M{x(a.step)} {y(a.chance)}L{x(b.step)} {y(b.chance)}"
        parts.append(f'<path class="{style}" d="{line}"/>')
    for point in (point for point in points if point.joined):
        across, turn = x(point.step), point.after_turn
        if turn % 5 == 0 or len(points) < 15:
            parts.append(_text(across, _HEIGHT - 6, str(turn), 'text-anchor="middle"'))
        if turn - 1 in game.mistakes:
            parts.append(f'<circle class="costly" cx="{across}" cy="{y(point.chance)}" r="5"/>')
    return (
        f'<svg class="chart chance" role="img" aria-label="{say("curve_title")}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(parts)}</svg>'
    )


class _Point(NamedTuple):
    step: int
    scores: Scores
    turn: int | None  # its number; None at the start and after a gap


def score_chart(game: GameReport) -> str:
    """Chart both scores by turn, dotted across gaps. It is empty if too few are known."""
    points = list(_points(game))
    if len(points) < 3:
        return ""
    scores = [score for point in points for score in point.scores]
    pitch = next(p for p in (25, 50, 100, 200, 10**3, 10**4, 10**5) if max(scores) <= 6 * p)
    low, high = min(0, *scores), max(pitch, *scores)

    def x(point: _Point) -> float:
        return round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * point.step / points[-1].step, 1)

    def y(score: int) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (high - score) / (high - low), 1)

    parts = []
    for level in range(0, high + 1, pitch):
        parts.append(f'<line x1="{_LEFT}" x2="{_WIDTH}" y1="{y(level)}" y2="{y(level)}"/>')
        parts.append(_text(_LEFT - 6, y(level) + 4, str(level), 'text-anchor="end"'))
    for point in points:
        if point.turn and (point.turn % 5 == 0 or len(points) < 15):
            parts.append(_text(x(point), _HEIGHT - 6, str(point.turn), 'text-anchor="middle"'))
    for side, player in ((1, "opponent"), (0, "me")):
        for a, b in pairwise(points):
            gap = "" if b.turn and b.step == a.step + 1 else " gap"
            line = f"M{x(a)} {y(a.scores[side])}L{x(b)} {y(b.scores[side])}"
            parts.append(f'<path class="{player}{gap}" d="{line}"/>')
    for point in points:
        if point.turn and point.turn - 1 in game.costliest:
            parts.append(
                f'<circle class="costly" cx="{x(point)}" cy="{y(point.scores[0])}" r="5"/>'
            )
    return (
        f'<svg class="chart" role="img" aria-label="{say("chart_label")}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(parts)}</svg>'
    )


def _points(game: GameReport) -> Iterator[_Point]:
    yield _Point(0, (0, 0), None)
    for step, event in enumerate(game.timeline(), 1):
        number, step_taken = (None, event) if isinstance(event, Gap) else event
        if step_taken.scores:
            yield _Point(step, step_taken.scores, number)
