"""Advice and readings as PNG pictures, upright like a phone's screen."""

import io
from collections.abc import Iterator

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from feudbot.messages import say, translate
from feudbot.render import canvas
from feudbot.render.canvas import gap, text
from feudbot.render.move_table import report_table
from feudbot.render.scene import (
    ALARM,
    BACKGROUND,
    FAINT,
    NEW_TILE,
    WARNING,
    board_cells,
    rack_cells,
)
from feudbot.render.sentences import advice as sentences
from feudbot.render.sentences.coaching import hints, try_lines, try_title
from feudbot.render.sentences.verdict import swap_line, verdict
from feudbot.review.report import Report
from feudbot.rules.reading import Reading
from feudbot.vision import headers

_MOST_ROWS = 10
_HEADLINE, _SMALL = 36, 18
_ABOVE, _BELOW = 0.45, 0.75  # how much of a screenshot to show around its board, in boards


def advice_picture(report: Report, *, shade: bool = False, parts: bool = False) -> bytes:
    """Return a PNG of the best move on the board. `shade` shows where the replies land."""
    return _png(canvas.stacked(_advice_strips(report, shade, parts)))


def coaching_picture(report: Report, hints_taken: int = 0) -> bytes:
    """Return a PNG of the position without its answer, and with the first move that I tried."""
    reading, advice, position = report.reading, report.advice, report.reading.position
    move = next((mine.move for mine in advice.yours), None)
    strips = [
        gap(28),
        text(filter(None, [reading.notice]), ALARM),
        text([say("coach_picture")], size=_HEADLINE),
        text([sentences.overview(position)], FAINT),
        text(sentences.doubt_lines(reading), ALARM),
        canvas.board(board_cells(reading, move), position.tiles, {}),
        canvas.rack(rack_cells(reading, move), position.tiles),
        *(text([try_title(report, mine), *try_lines(report, mine)]) for mine in advice.yours),
        text(hints(advice.candidates[0].move)[:hints_taken]),
        gap(12),
        text([sentences.unseen_line(position), *report.history, *report.side_notes], FAINT, _SMALL),
        gap(28),
    ]
    return _png(canvas.stacked(strips))


def reading_picture(reading: Reading, original: Image.Image | None = None) -> bytes:
    """Return a PNG of what was read, beside the screenshot if there is one."""
    position = reading.position
    top = canvas.stacked(
        [
            gap(28),
            text([say("picture_as_read")], size=_HEADLINE),
            text([sentences.overview(position)], FAINT),
        ]
    )
    page = canvas.stacked(
        [
            top,
            canvas.board(board_cells(reading), position.tiles, {}),
            canvas.rack(rack_cells(reading), position.tiles),
            text(sentences.doubt_lines(reading), ALARM),
            text(filter(None, [reading.notice, *reading.notes]), FAINT),
            gap(28),
        ]
    )
    if original is None:
        return _png(page)
    left, upper, right, lower = reading.board_box
    for _ in range(reading.quarter_turns):
        left, upper, right, lower = upper, original.width - right, lower, original.width - left
        original = original.transpose(Image.Transpose.ROTATE_90)
    return _png(_beside(original, (left, upper, right, lower), page, top.height + canvas.MARGIN))


def _advice_strips(report: Report, shade: bool, parts: bool) -> Iterator[Image.Image]:
    reading, advice = report.reading, report.advice
    position, best = reading.position, advice.candidates[0]
    landings = dict(best.landings) if shade else {}
    yield gap(28)
    yield text(filter(None, [reading.notice]), ALARM)
    headline = translate(sentences.headline(position, best.move))
    yield text([headline], NEW_TILE, canvas.size_to_fit(headline, _HEADLINE))
    yield text([sentences.overview(position)], FAINT)
    yield text(sentences.doubt_lines(reading), ALARM)
    yield canvas.board(board_cells(reading, best.move), position.tiles, landings)
    yield canvas.rack(rack_cells(reading, best.move), position.tiles)
    if landings:
        yield text([say("picture_shading")], canvas.SHADE)
    yield text(sentences.reasons(report))
    if advice.endgame is not None:
        yield text(sentences.endgame_lines(position, advice.endgame))
    yield text(sentences.warnings(report), WARNING)
    for mine in advice.yours:
        yield gap()
        yield text(verdict(report, mine))
    yield gap()
    across = canvas.characters_across(_SMALL)
    table = report_table(report, across, parts, _MOST_ROWS)
    lines = "\n".join([table.heading, *table.rows]).splitlines()
    size = canvas.size_to_fit(max(lines, key=len), canvas.TEXT_SIZE)
    yield text([table.heading], FAINT, size)
    yield text(table.rows[:1], NEW_TILE, size)
    yield text(table.rows[1:], size=size)
    yield gap(12)
    notes = [table.key, *sentences.assumed_opponent(report), *swap_line(report)]
    notes += [sentences.unseen_line(position), *report.notes]
    yield text(notes, FAINT, _SMALL)
    yield gap(28)


def _beside(
    original: Image.Image, box: tuple[int, int, int, int], page: Image.Image, board_top: int
) -> Image.Image:
    """`board_top` is where the drawn board starts on `page`."""
    left, top, right, bottom = box
    side = right - left
    above = min(max(top, 0), round(_ABOVE * side))
    end = min(original.height, bottom + round(_BELOW * side))
    # In landscape the rack may lie beside the board.
    is_wide = original.width > original.height and end - bottom < 0.15 * side
    start, stop = (0, original.width) if is_wide else (left, right)
    scale = canvas.BOARD / side
    shot = original.crop((max(start, left - side), top - above, min(stop, right + side), end))
    shot = shot.resize((round(shot.width * scale), round(shot.height * scale)))
    lift = round(above * scale) - board_top
    height = max(shot.height + max(0, -lift), page.height + max(0, lift))
    both = Image.new("RGB", (canvas.MARGIN + shot.width + page.width, height), BACKGROUND)
    both.paste(shot, (canvas.MARGIN, max(0, -lift)))
    both.paste(page, (canvas.MARGIN + shot.width, max(0, lift)))
    return both


def _png(picture: Image.Image) -> bytes:
    file, info = io.BytesIO(), PngInfo()
    info.add_text(*headers.WATERMARK)
    picture.save(file, "PNG", pnginfo=info, compress_level=3)
    return file.getvalue()
