"""A batch's rows as CSV and as a table, and what they add up to."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from feudbot.render.json.advice import Json
from feudbot.render.move_table import UNSURE
from feudbot.render.text import counted, printable

BOM = "\ufeff"  # without it, Excel takes UTF-8 for the system's code page
EXACT = "none"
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


def cells(row: Json) -> Cells:
    mistakes = "" if row["mistakes"] is None else " ".join(row["mistakes"]) or EXACT
    if "error" in row:
        return Cells(one_line(row["file"]), mistakes=mistakes, error=one_line(row["error"]))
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
    )


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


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

    def __init__(self, names: Sequence[str]) -> None:
        self.width = max(len("File"), min(_WIDEST_NAME, max(map(len, names), default=0)))
        self.heading = self._line("File", "Lang", "Best move", "At", "Points", "Reply", "Doubts")

    def _line(self, *cells: str) -> str:
        return "{:{width}}  {:4}  {:12}  {:10}  {:>6}  {:>5}  {}".format(*cells, width=self.width)

    def line(self, row: Cells) -> str:
        misread = f"Differs from its label: {row.mistakes}." * (row.mistakes not in ("", EXACT))
        if row.error:
            return f"{row.file:{self.width}}  {row.error}"
        unsure = f"The app may reject {row.unsure.replace(' ', ' or ')}." * bool(row.unsure)
        return self._line(
            row.file,
            row.language,
            row.best_move + UNSURE * bool(row.unsure),
            f"{row.at:3} {row.direction}",
            row.points,
            row.expected_reply,
            " ".join(filter(None, (row.doubts, unsure, misread))),
        ).rstrip()


def counts(row: Cells) -> Counter[str]:
    """What the row adds to the totals."""
    is_wrong = row.mistakes not in ("", EXACT)
    return Counter(
        rows=1,
        errors=int(bool(row.error)),
        doubted=int(bool(row.doubts)),
        labelled=int(bool(row.mistakes)),
        exact=int(row.mistakes == EXACT),
        silent=int(is_wrong and not row.doubts and not row.error),
    )


def totals(count: Counter[str], labels: bool) -> Iterator[str]:
    yield (
        f"{counted(count['rows'], 'file')}: {count['rows'] - count['errors']:,} advised on, "
        f"{count['doubted']:,} of them with doubts, and {count['errors']:,} refused."
    )
    if labelled := count["labelled"]:
        yield (
            f"Accuracy: {count['exact']:,} of {labelled:,} labelled files read exactly "
            f"({count['exact'] * 1000 // labelled / 10}%). "
            f"Read wrong with no doubt raised: {count['silent']:,}."
        )
    elif labels:
        yield "There is no accuracy to report: no picture has a NAME.json beside it."
