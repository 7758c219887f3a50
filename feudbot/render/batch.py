"""A batch's rows as JSON, as CSV and as a table, and what they add up to."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from feudbot.errors import FeudbotError
from feudbot.messages import Message, say, translate, translated
from feudbot.render.forms import report_json
from feudbot.render.json.advice import Json
from feudbot.render.move_table import UNSURE
from feudbot.render.text import figure, one_line

if TYPE_CHECKING:
    from feudbot.batch.job import Batch

BOM = "\ufeff"  # without it, Excel takes UTF-8 for the system's code page
EXACT = "none"
_OVER = "game over"  # in place of the best move
# A Danish Excel also starts a new cell after each semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@'＝＋－＠])""")
_WIDEST_NAME = 48


class Cells(NamedTuple):
    """The columns of the CSV. Scripts rely on them: add to the end, but change none."""

    file: str
    language: str = ""
    best_move: str = ""
    at: str = ""
    direction: str = ""
    points: str = ""
    expected_reply: str = ""
    doubts: str = ""
    unsure: str = ""
    mistakes: str = ""
    error: str = ""
    game_name: str = ""


def row_and_picture(batch: "Batch", drawn: bool, path: Path) -> tuple[Json, bytes | None]:
    """All that is slow about a file, for a worker to do."""
    found, mistakes = batch.advise_on(path)
    row: Json = {"file": str(path), "mistakes": mistakes}
    if isinstance(found, FeudbotError):
        return row | {"error": found.message, "code": found.code}, None
    if not drawn:
        return row | report_json(found), None
    from feudbot.render.picture import advice_picture

    return row | report_json(found), advice_picture(found)


def cells(row: Json) -> Cells:
    mistakes = "" if row["mistakes"] is None else " ".join(row["mistakes"]) or EXACT
    game = one_line(row.get("game_name") or "")
    if "error" in row:
        over, error = _OVER * (row.get("code") == "game_over"), one_line(row["error"])
        return Cells(
            one_line(row["file"]), best_move=over, mistakes=mistakes, error=error, game_name=game
        )
    best = row["candidates"][0]
    laid = best["word"] or " ".join([best["kind"], "".join(best["tiles"])]).strip()
    return Cells(
        one_line(row["file"]),
        row["position"]["language"],
        laid,
        best["at"] or "",
        best["direction"] or "",
        str(best["score"]),
        "" if best["expected_reply"] is None else f"{best['expected_reply']:.1f}",
        " ".join(doubt["message"] for doubt in row["doubts"]),
        " ".join(best["unsure"]),
        mistakes,
        game_name=game,
    )


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell as a formula."""
    return _FORMULA.sub(r"\1'", cell)


def csv_line(row: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, row))
    return line.getvalue()


CSV_HEAD = BOM + csv_line(Cells._fields)


class BatchTable:
    """Its widths are set beforehand, so that each row can be shown as soon as it is ready."""

    def __init__(self, names: Sequence[str], games: Sequence[str] = ()) -> None:
        """The first column is the game's name, if there are `games` with names."""
        titles = say("batch_titles").split(", ")
        names_width = min(_WIDEST_NAME, max(map(len, names), default=0))
        least = names_width, 0, 12, len(f"H15 {say('direction_across')}"), 6, 5, 0
        self._widths = list(map(max, least, map(len, titles)))
        self._game_width = max(map(len, [say("batch_game"), *games])) + 2 if games else 0
        self.heading = self._line(say("batch_game") if games else "", *titles)

    def _line(self, game: str, *texts: str) -> str:
        columns = zip(texts, "<<<<>><", self._widths, strict=False)
        line = "  ".join(f"{text:{align}{width}}" for text, align, width in columns)
        return (game.ljust(self._game_width) + line).rstrip()

    def line(self, row: Json) -> str:
        said = cells(translated(row))
        if said.error:
            return self._line(said.game_name, said.file, said.error)
        best, notice = row["candidates"][0], row["notice"]
        remarks = [notice and translate(notice["message"]), said.doubts]
        if unsure := best["unsure"]:
            remarks.append(say("may_reject", words=unsure))
        if misread := row["mistakes"]:
            parts = [part if part.isupper() else Message(f"misread_{part}") for part in misread]
            remarks.append(say("batch_misread", parts=parts))
        laid = best["word"] or say(f"batch_{best['kind']}", tiles="".join(best["tiles"]))
        return self._line(
            said.game_name,
            said.file,
            said.language,
            laid + UNSURE * bool(unsure),
            said.direction and f"{said.at:3} {say(f'direction_{said.direction}')}",
            said.points,
            said.expected_reply and figure(best["expected_reply"], ".1f"),
            " ".join(filter(None, remarks)),
        )


def counts(row: Cells) -> Counter[str]:
    """What the row adds to the totals."""
    is_wrong = row.mistakes not in ("", EXACT)
    return Counter(
        rows=1,
        errors=int(bool(row.error) and row.best_move != _OVER),
        finished=int(row.best_move == _OVER),
        doubted=int(bool(row.doubts)),
        labelled=int(bool(row.mistakes)),
        exact=int(row.mistakes == EXACT),
        silent=int(is_wrong and not row.doubts and not row.error),
    )


def totals(count: Counter[str], labels: bool) -> Iterator[str]:
    count = Counter(dict.fromkeys(counts(Cells("")), 0) | count)  # a sum drops its zeros
    advised = count["rows"] - count["errors"] - count["finished"]
    yield Message("batch_totals", advised=advised, **count)
    if count["finished"]:
        yield Message("batch_finished", count=count["finished"])
    if labelled := count["labelled"]:
        yield Message("batch_accuracy", percent=count["exact"] * 1000 // labelled / 10, **count)
    elif labels:
        yield Message("batch_no_labels")
