"""Moves as lines of text in columns, made to fit a width."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from feudbot.messages import say, translate
from feudbot.render.sentences.advice import ordered_by
from feudbot.render.sentences.moves import as_laid
from feudbot.render.text import figure
from feudbot.review.report import Report
from feudbot.rules import Move, Position, spell, square_name
from feudbot.strategy.advice import Candidate, order_of

UNSURE = "!"
CLOSE = "~"
_PARTS = ("kept", "reply", "later")
_FIGURES = {"net", "lead", "win"}
_EXPLAINED = (*_PARTS, "net", "lead", "win", "close")


class Column(NamedTuple):
    name: str
    cells: list[str]
    align: str = "<"

    @property
    def title(self) -> str:
        return say(f"column_{self.name}")

    @property
    def width(self) -> int:
        return max(map(len, [self.title, *self.cells]))


class MoveTable(NamedTuple):
    heading: str
    rows: list[str]  # one for each move; it has a second line where the width forced one
    key: str  # what the columns and marks mean


def candidate_table(
    position: Position,
    ranked: Sequence[Candidate],
    width: int,
    *,
    parts: bool = False,
    unranked: Sequence[Candidate] = (),
) -> MoveTable:
    """Tabulate moves, without the columns that are empty or do not fit.

    `parts` asks for all that the values are made of. The `unranked` follow without a number.
    """
    candidates = [*ranked, *(replace(c, close_to_next=None) for c in unranked)]
    made = [(candidate.move, candidate.unsure) for candidate in candidates]
    *moves, others = _move_columns(position, made)
    ranks = [str(rank) for rank in range(1, len(ranked) + 1)] + [""] * len(unranked)
    every = (Column("rank", ranks, ">"), *moves, *_figure_columns(position, candidates, parts))
    wanted = [column for column in every if any(column.cells)]
    # The other words take no more room than their title: where they need more, they go below.
    if any(others.cells):
        wanted.append(Column("others", [""] * len(made)))
    columns, gap = _fitted(wanted, width, _key_column(position, ranked), parts)
    heading, *rows = _lines(columns, gap)
    start = heading.find(others.title)
    for at, words in enumerate(others.cells):
        if 0 < start <= width - len(words):
            rows[at] = (rows[at].ljust(start) + words).rstrip()
        elif words:
            rows[at] += f"\n    + {words}"
    key = [translate(ordered_by(position, ranked)), *_key(columns, candidates)]
    return MoveTable(heading, rows, " ".join(key))


def report_table(report: Report, width: int, parts: bool, most: int | None = None) -> MoveTable:
    """Tabulate the advice and my own moves, and with `parts` every move that is mentioned."""
    advice = report.advice
    ranked = advice.candidates[:most]
    also = (advice.top_scorer, advice.best_swap) if parts else ()
    spoken_of = {c.move: c for c in (*advice.yours, *also) if c}
    others = sorted((c for c in spoken_of.values() if c not in ranked), key=lambda c: -c.value)
    return candidate_table(report.reading.position, ranked, width, parts=parts, unranked=others)


def move_lines(position: Position, moves: Sequence[tuple[Move, tuple[str, ...]]]) -> list[str]:
    """Return a heading and a line for each move. Each is given with its unsure words."""
    *columns, others = _move_columns(position, moves)
    kept = Column("keeps", [spell(position.leave_of(move)) for move, _ in moves])
    return _lines([*columns, kept, others], 2)


def marked(word: str, is_unsure: bool) -> str:
    """Return the word, with the mark after it if it is unsure."""
    return word + UNSURE if is_unsure else word


def _move_columns(position: Position, made: Sequence[tuple[Move, tuple[str, ...]]]) -> list[Column]:
    moves = [move for move, _ in made]
    words = [marked(translate(as_laid(position, m)), m.word in unsure) for m, unsure in made]
    others = [" ".join(marked(w, w in unsure) for w in move.words[1:]) for move, unsure in made]
    return [
        Column("word", words),
        Column("at", [_place(move) for move in moves]),
        Column("points", [str(move.score) for move in moves], ">"),
        Column("others", others),
    ]


def _place(move: Move) -> str:
    return f"{square_name(move.start):3} {say(f'direction_{move.direction}')}" if move.start else ""


def _figure_columns(
    position: Position, candidates: Sequence[Candidate], parts: bool
) -> Iterator[Column]:
    """Points and the parts beside them add up to Net: all of the parts are shown, or none."""
    shown = [candidate.parts.rounded() for candidate in candidates]
    filled = [name for name in _PARTS if any(getattr(row, name) for row in shown)]
    leads = [candidate.final_lead(position) for candidate in candidates]
    has_lead = leads[0] is not None
    if parts or (len(filled) == 1 and not has_lead):
        yield from (
            Column(name, [_number(getattr(p, name)) for p in shown], ">") for name in filled
        )
    if filled and (parts or not has_lead):
        yield Column("net", [_number(sum(row)) for row in shown], ">")
    yield Column("lead", list(map(_number, leads)), ">")
    chances = [c.win_chance for c in candidates]
    yield Column("win", ["" if chance is None else figure(chance, "%") for chance in chances], ">")
    yield Column("close", [CLOSE if c.close_to_next else "" for c in candidates])
    yield Column("keeps", [spell(c.kept) or "-" for c in candidates])


def _number(value: float | None) -> str:
    return "" if value is None else figure(value, "+z.1f")


def _key_column(position: Position, ranked: Sequence[Candidate]) -> str:
    if order_of(ranked) == "win_chance":
        return "win"
    return "net" if ranked[0].final_lead(position) is None else "lead"


def _fitted(columns: list[Column], width: int, key: str, parts: bool) -> tuple[list[Column], int]:
    """The columns that fit, and the gap between them. The one that orders the rows stays."""
    spare = {"lead", "win"} - {key}
    # Parts that were asked for stay as long as they can.
    last = (spare, set(_PARTS)) if parts else (set(_PARTS), spare)
    for names in ({"others"}, {"rank"}, {"keeps"}, *last, _FIGURES - {key}):
        for gap in (2, 1):
            if sum(column.width + gap for column in columns) - gap <= width:
                return columns, gap
        columns = [column for column in columns if column.name not in names]
    return columns, 1


def _lines(columns: list[Column], gap: int) -> list[str]:
    layout = (" " * gap).join(f"{{:{column.align}{column.width}}}" for column in columns)
    rows = zip(*([column.title, *column.cells] for column in columns), strict=True)
    return [layout.format(*row).rstrip() for row in rows]


def _key(columns: list[Column], candidates: Sequence[Candidate]) -> Iterator[str]:
    shown = {column.name for column in columns}
    yield from (say(f"key_{name}", mark=CLOSE) for name in _EXPLAINED if name in shown)
    if any(candidate.unsure for candidate in candidates):
        yield say("key_unsure", mark=UNSURE)
    if any(tile.islower() for c in candidates for _, _, tile in c.move.placements):
        yield say("key_blank")
